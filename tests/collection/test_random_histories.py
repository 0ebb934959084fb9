"""Seeded histories of everything that collectors can do, with reorganisations and crashes in between."""

from collections import Counter
from contextlib import suppress
from io import StringIO
from random import Random
from unittest import mock

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db.models import Sum

from core.refusals import Refusal
from race.collection import market, summoning, upgrading, vouchers
from race.collection.blueprint import Collection
from race.models import Depositor, Flight, Item, Voucher, Wizard
from rooms import closing
from rooms.models import Stop
from tests.collection.conftest import COLLECTORS
from wallet import binding
from wallet.amounts import UNIT
from wallet.chain.client import Reverted
from wallet.models import Account, Bridge

CONFIRMATIONS = 2
ON_THE_SITE = [
    "summon",
    "summon",
    "upgrade",
    "upgrade",
    "equip",
    "offer",
    "buy",
    "ask_to_mint",
    "ask_to_withdraw",
]
ON_THE_CHAIN = [
    "mint_wizard",
    "send_wizard",
    "redeem",
    "redeem",
    "send_item",
    "hand_back",
    "deposit",
    "send_mw",
]
RARE = ["race", "expire", "restart", "shallow_fork", "deep_fork"]


class Crash(Exception):
    pass


class History:
    """Each action picks what it acts on from everything there is, so that many are refused."""

    def __init__(self, cove, seed):
        self.cove, self.chance, self.done = cove, Random(seed), Counter()
        self.send, self.room = cove.economy.send, None
        self.given_units = self.spent_units = self.summoned = self.burnt = 0
        for key in COLLECTORS:
            cove.give(key, 300)
            self.given_units += 300 * UNIT

    def act(self, names):
        name, key = self.chance.choice(names), self.chance.choice(COLLECTORS)
        with suppress(Refusal, Reverted, IndexError):
            getattr(self, name)(key)
            self.done[name] += 1

    def pick(self, rows, **usually):
        fitting = rows.filter(**usually) if self.chance.random() < 0.85 else rows
        return self.chance.choice(list(fitting.order_by("pk")))

    def item(self, key, **usually):
        return self.pick(Item.objects.all(), owner=key.address, **usually)

    def other(self):
        return self.chance.choice(COLLECTORS).address

    def token(self, key):
        return self.pick(Voucher.objects.exclude(item=None), status="used", item__owner=key.address).pk

    def summon(self, key):
        wanted, draw = self.chance.choice(["broom", "spell"]), summoning.next_draw(key.address)
        summoning.summon(
            address=key.address, wanted=wanted, draw_id=draw.pk, player_bytes=None, now=self.cove.clock.now
        )
        self.summoned, self.spent_units = self.summoned + 1, self.spent_units + 10 * UNIT

    def upgrade(self, key):
        item = self.item(key, place="site")
        fuel = self.item(key, place="site", wizard=None, is_spell=item.is_spell)
        upgrading.upgrade(
            address=key.address, item_id=item.pk, level=item.level, fuel_id=fuel.pk, now=self.cove.clock.now
        )
        self.burnt, self.spent_units = self.burnt + 1, self.spent_units + 5 * item.level**2 * UNIT

    def equip(self, key):
        wizard, item = self.pick(Wizard.objects.exclude(token_id=None), owner=key.address), self.item(key)
        self.cove.equip(
            wizard, self.chance.randint(1, 2) * item.is_spell, self.chance.choice([item, item, None]), key
        )

    def offer(self, key):
        market.offer(
            address=key.address,
            item_id=self.item(key, wizard=None).pk,
            price_units=self.chance.randint(0, 5) * UNIT,
        )

    def buy(self, key):
        item = self.pick(Item.objects.all(), price_units__gt=0)
        market.buy(
            address=key.address, item_id=item.pk, price_units=item.price_units, now=self.cove.clock.now
        )

    def ask_to_mint(self, key):
        self.cove.voucher(key, item=self.item(key, place="site"))

    def ask_to_withdraw(self, key):
        self.cove.voucher(key, amount=self.chance.randint(1, 30))

    def mint_wizard(self, key):
        self.send(self.cove.wizards.mint(self.chance.randrange(5)), key)

    def send_wizard(self, key):
        wizard = self.pick(Wizard.objects.exclude(token_id=None), owner=key.address)
        self.send(self.cove.wizards.transferFrom(key.address, self.other(), wizard.token_id), key)

    def redeem(self, key):
        voucher = self.pick(Voucher.objects.all(), status="open")
        key = next(each for each in COLLECTORS if each.address == voucher.address)
        self.send(vouchers.redeeming(self.cove.installed, voucher), key)

    def send_item(self, key):
        self.send(self.cove.items.transferFrom(key.address, self.other(), self.token(key)), key)

    def hand_back(self, key):
        self.send(self.cove.items.handBack(self.token(key)), key)

    def deposit(self, key):
        self.send(self.cove.mw.deposit(self.chance.randint(1, 5) * UNIT), key)

    def send_mw(self, key):
        self.send(self.cove.mw.transfer(self.other(), self.chance.randint(1, 5) * UNIT), key)

    def race(self, key):
        """Starts one, or ends the one that is on."""
        if self.room is None:
            self.room = self.cove.start(key)
            return
        room, self.room = self.room, None
        if self.chance.random() < 0.3:
            closing.close_if_over(room_id=room.pk, now=self.cove.clock.now, abort=Stop.STAFF)
        else:
            self.cove.finish(room)

    def expire(self, key):
        if self.room is None:
            self.cove.pass_deadlines()
            self.confirm()
            vouchers.return_unused(now=self.cove.clock.now)

    def restart(self, key):
        """The process dies after it has applied some logs, and before it commits."""

        def dying(*arguments, **options):
            apply(*arguments, **options)
            raise Crash

        apply = Collection.apply
        self.act(ON_THE_CHAIN)
        with mock.patch.object(Collection, "apply", dying), suppress(Crash):
            self.confirm()
        cache.clear()
        binding.check_once.cache_clear()

    def shallow_fork(self, key):
        self.confirm()
        with self.cove.economy.restored():
            for _ in range(CONFIRMATIONS):
                self.act(ON_THE_CHAIN)
            self.cove.index()
        self.confirm()
        assert not Bridge.get_solo().halted

    def deep_fork(self, key):
        with self.cove.economy.restored():
            for _ in range(5):
                self.act(ON_THE_CHAIN)
            self.confirm()
            self.confirm()
            for _ in range(3):
                self.act(ON_THE_SITE)
        self.cove.economy.wait(7)
        self.act(ON_THE_CHAIN)
        self.cove.economy.rpc("anvil_mine", 12)
        self.cove.index()
        with pytest.raises(Refusal):
            self.summon(key)
        call_command("reconcile", "--apply", stdout=StringIO())

    def confirm(self):
        self.cove.economy.rpc("anvil_mine", CONFIRMATIONS)
        self.cove.index()

    def check(self):
        self.confirm()
        cove = self.cove
        cove.bank.assert_audit_passes()
        on_site = Account.objects.filter(kind__in=["mw", "mw_held"]).aggregate(all=Sum("balance"))["all"]
        earned = sum(each.won_units for each in Flight.objects.filter(status="done"))
        owed = Depositor.objects.aggregate(all=Sum("owed_units", default=0))["all"]
        in_wallets = sum(cove.economy.balances(cove.mw, *COLLECTORS))
        assert on_site + in_wallets - owed == self.given_units + earned - self.spent_units
        items = Item.objects.exclude(place="burnt")
        assert items.count() == 3 * Wizard.objects.count() + self.summoned - self.burnt
        assert len({item.look for item in items}) == items.count()
        minted = [items.filter(owner=key.address, place="chain").count() for key in COLLECTORS]
        assert minted == cove.economy.balances(cove.items, *COLLECTORS)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.lengthy) for seed in (1, 2))])
def test_every_item_exists_once_and_mw_adds_up(cove, settings, seed):
    settings.CONFIRMATIONS = CONFIRMATIONS
    history = History(cove, seed)
    for rare in history.chance.sample(RARE * 2, 2 * len(RARE)):
        for _ in range(5):
            for names in (ON_THE_SITE, ON_THE_SITE, ON_THE_CHAIN):
                history.act(names)
            cove.index()
        history.act([rare])
        history.check()
    assert len(history.done) >= len({*ON_THE_SITE, *ON_THE_CHAIN, *RARE}) - 2, history.done
