"""A site on anvil that has the collection's contracts."""

from functools import cache
from random import Random
from uuid import uuid4

import pytest
from django.db import transaction
from eth_account import Account

from engine import entropy, games
from race.collection import owning, summoning, vouchers
from race.collection.blueprint import DEFAULTS
from race.models import Wizard
from rooms import matching
from tests.clock import work
from tests.contracts.economy import KEYS
from tests.fairplay.test_verify import in_browser_code  # noqa: F401
from tests.race.conftest import Paddock
from tests.rooms.conftest import open_boards
from wallet import mw
from wallet.amounts import UNIT
from wallet.extensions import following, installing
from wallet.extensions.blueprints import BLUEPRINTS
from wallet.models import Reason

SIGNER = Account.from_key(b"s" * 32)
OPTIONS = DEFAULTS | {"signer": SIGNER.address, "site": "https://play.example.com"}
ADA, BEN, CAT = COLLECTORS = KEYS.first, KEYS.second, KEYS.third


def add_collection(economy, folder, **options):
    blueprint, record = BLUEPRINTS["collection"], folder / "collection.json"
    return installing.deploy(economy.deployment, blueprint, KEYS.deployer, OPTIONS | options, record)


class Cove:
    def __init__(self, bank):
        self.bank, self.clock, self.economy = bank, bank.clock, bank.economy
        self.installed = installing.find(bank.deployment, "collection")
        for role, contract in self.installed.contracts.items():
            setattr(self, role, contract.functions)
        self.players = {key: bank.player(key) for key in COLLECTORS}

    def index(self):
        self.bank.index()
        following.catch_up(self.bank.deployment, now=self.clock.now)

    def send(self, call, key):
        self.economy.send(call, key)
        self.index()

    def wizard(self, key=ADA, kind=0):
        self.send(self.wizards.mint(kind), key)
        return Wizard.objects.latest("pk")

    @transaction.atomic
    def give(self, key, amount):
        mw.move(
            str(uuid4()),
            mw.SUPPLY,
            mw.purse(key.address),
            amount * UNIT,
            Reason.MW_EARNED,
            now=self.clock.now,
        )

    def balance(self, key):
        return mw.balance(key.address) / UNIT

    def summon(self, key=ADA, wanted="broom"):
        """At no cost to the player."""
        self.give(key, 10)
        fields = {"draw_id": summoning.next_draw(key.address).pk, "player_bytes": b"b" * 16}
        return summoning.summon(address=key.address, wanted=wanted, now=self.clock.now, **fields)

    def voucher(self, key=ADA, *, amount=0, item=None):
        return vouchers.issue(
            self.installed, key.address, units=amount * UNIT, item_id=item and item.pk, now=self.clock.now
        )

    def redeem(self, voucher, key=ADA):
        self.send(vouchers.redeeming(self.installed, voucher), key)
        return voucher.pk

    def pass_deadlines(self):
        self.bank.stay_up(minutes=31)
        chain_now = max(int(self.clock.now.timestamp()), self.economy.now() + 31 * 60)
        self.economy.rpc("evm_setNextBlockTimestamp", chain_now)
        self.economy.rpc("evm_mine")

    def equip(self, wizard, slot, item, key=ADA):
        owning.equip(address=key.address, token_id=wizard.token_id, slot=slot, item_id=item and item.pk)

    def stay_up(self, seconds):
        self.bank.stay_up(seconds=seconds)

    def queue(self, player):
        return matching.find_room(player, games.get("race"), player_bytes=None, now=self.clock.now)

    def start(self, *players):
        """A matched race, whose other lanes bots fill."""
        (room,) = {self.queue(self.players.get(each, each)) for each in players}
        self.stay_up(20)
        work(self.clock, "room bots", "room")
        open_boards(room, self.clock.now)
        self.stay_up(0.4)
        room.refresh_from_db()
        return room

    def finish(self, room, **options):
        """The people fly as hard bots do. Returns the last state."""
        final = Paddock(self).race(room, **options)
        self.stay_up(2)
        work(self.clock, "room")
        room.refresh_from_db()
        assert room.status == "finished"
        return final


@pytest.fixture(scope="session")
def _collection_once(anvil_chain, _deployed_once, tmp_path_factory):
    """Each collector has 100 tokens, which the wizards' contract may take."""

    @cache
    def deployed(version):
        economy, _ = _deployed_once(anvil_chain, batch_delay_s=0, version=version, daily_cap_units=10**12)
        launcher = add_collection(economy, tmp_path_factory.mktemp("collection"))
        wizards = installing.at(economy.deployment, "collection", launcher)["wizards"]
        for key in COLLECTORS:
            economy.give_tokens(key, 100 * UNIT)
            economy.send(economy.token.approve(wizards.address, 100 * UNIT), key)
        return launcher

    return deployed


@pytest.fixture
def open_cove(open_bank, _collection_once, settings, monkeypatch):
    def opened(version=2):
        monkeypatch.setattr(entropy, "source", Random(0))
        settings.EXTENSIONS, settings.SIGNER_KEY = {"collection": _collection_once(version)}, SIGNER.key.hex()
        bank = open_bank(version=version, daily_cap_units=10**12)
        installing.bind_named(bank.deployment)
        return Cove(bank)

    return opened


@pytest.fixture
def cove(open_cove):
    """The audit must pass when the test is over."""
    cove = open_cove()
    yield cove
    cove.index()
    cove.bank.assert_audit_passes()


def fresh(*rows):
    for row in rows:
        row.refresh_from_db()
    return rows[0]
