"""A site with money in it, in the test's own process: anvil, the real bridge, and players with tickets."""

import hashlib
from contextlib import ExitStack
from functools import cache
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.utils import timezone

from engine import contests
from engine.models import Heartbeat
from engine.outages.heartbeat import beat
from engine.runs import log
from engine.runs.starting import LEAD, start_run
from game import rules
from game.highscore.entering import enter
from game.highscore.table import table
from game.pictures.editions import install_builtin
from game.pictures.models import Bank as PictureBank
from game.pictures.models import Edition, Picture
from ops import overdue
from ops.audit import as_text, run_audit
from tests.clock import work
from tests.contracts.economy import KEYS, Economy
from tests.factories import PlayerFactory
from tests.game.playing import find, pairs, store
from tests.site import wait_for
from wallet.amounts import UNIT
from wallet.binding import site_chain, site_deployment
from wallet.bridge import indexer, settling
from wallet.ledger import books
from wallet.linking import link
from wallet.models import Binding, Bridge, Kind


class Bank:
    def __init__(self, economy, clock):
        self.economy, self.clock = economy, clock
        self.deployment = site_deployment()

    def player(self, key=KEYS.first, tickets=0):
        player = PlayerFactory(adult_since=self.clock.now)
        link(player=player, address=key.address, now=self.clock.now)
        if tickets:
            self.economy.give_tickets(key, tickets * UNIT)
            self.index()
        return player

    def units(self, key, kind=Kind.TICKETS):
        return books.balance(books.Name(kind, key.address))

    def let_mine(self):
        """Anvil answers before it has mined. The practice node does not, and knows neither method."""
        ask = self.economy.chain.web3.provider.make_request
        if ask("anvil_getAutomine", []).get("result"):
            wait_for(lambda: ask("txpool_status", [])["result"]["pending"] == "0x0", "anvil to mine")

    def index(self):
        self.let_mine()
        indexer.catch_up(self.deployment, now=self.clock.now)

    def settle(self, rounds=2):
        for _ in range(rounds):
            self.index()
            settling.settle(self.deployment, now=self.clock.now)
        self.index()

    def stay_up(self, **span):
        """Time passes while the site is up, and its indexer keeps up with the chain."""
        self.clock.move(**span)
        Bridge.objects.exclude(caught_up_at=None).update(caught_up_at=self.clock.now)
        Heartbeat.objects.update(last_at=self.clock.now)

    def start(self, player, tickets=1):
        secret = hashlib.sha256(player.username.encode()).digest()
        run = enter(player=player, tickets=tickets, run_id=uuid4(), now=self.clock.now, secret=secret)
        return start_run(run_id=run.pk, player_bytes=bytes(16), now=self.clock.now - LEAD)

    def move(self, run, kind):
        """Now: a "quit", or a "find", which up to level 11 is always there."""
        stored, now_ms = log.read(run), run.game.elapsed_ms(self.clock.now)
        state = rules.advance(stored.state, now_ms)
        assert kind == "quit" or pairs(state, twins=True)
        move = find(state, now_ms) if kind == "find" else rules.Move(rules.MoveKind.QUIT, now_ms)
        store(run, move)
        if kind == "quit":  # Its socket would see that, and wake the step.
            contests.wake(run.contest, at=self.clock.now)

    def judge(self):
        self.stay_up(seconds=2)
        work(self.clock, "highscore")

    def play(self, player, *, finds=0, tickets=1):
        """A whole run, judged. Each find takes 2 s: one scores 8,050, two 17,100 and three 27,150."""
        run = self.start(player, tickets)
        for _ in range(finds):
            self.stay_up(seconds=2)
            self.move(run, "find")
        self.move(run, "quit")
        self.judge()
        run.entry.refresh_from_db()
        return run.entry

    def assert_audit_passes(self):
        # A test's clock jumps past timers that the test does not run.
        checks = [check for check in run_audit(self.deployment) if check.name != overdue.NAME]
        assert all(check.ok for check in checks), as_text(checks)


@pytest.fixture(scope="session")
def _deployed_once(tmp_path_factory):
    """The economy of a chain and a set of parameters, and a place to keep its binding."""

    @cache
    def deployed(chain, *, version=2, **parameters):
        deploy = Economy.deploy if version == 2 else Economy.deploy_version_1
        return deploy(chain, tmp_path_factory.mktemp("deployment"), **parameters), {}

    return deployed


@pytest.fixture(scope="session")
def _install_pictures():
    """`install_builtin`, whose rows are copied back in later tests, which is quicker."""
    tables = {}

    def install():
        if PictureBank.objects.exists():
            install_builtin()
            return
        with transaction.atomic(), connection.cursor() as cursor:
            for name, rows in tables.items():
                cursor.executemany(f"INSERT INTO {name} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
            if not tables:
                install_builtin()
                for model in (PictureBank, Picture, Edition):
                    cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                    tables[model._meta.db_table] = cursor.fetchall()

    return install


@pytest.fixture
def open_bank(db, settings, anvil_chain, clock, _deployed_once, _install_pictures):
    """Call it once, with deployment parameters. The session's anvil is put back after the test.

    The opening mark is 10,000, so two finds beat it and one does not.
    """

    def opened(chain=anvil_chain, *, confirmations=0, **parameters):
        economy, binding = _deployed_once(chain, **({"batch_delay_s": 0} | parameters))
        if chain is anvil_chain:
            afterwards.enter_context(economy.restored())
        settings.CHAIN_URL, settings.DEPLOYMENT = f"http://{chain.host}", economy.deployment.launcher
        settings.OPERATOR_KEY, settings.SETTLE_EVERY_S = KEYS.operator.key.hex(), 0
        settings.CONFIRMATIONS = confirmations
        if binding:
            Binding.objects.create(**binding)
        else:
            with site_chain():
                binding |= Binding.objects.values().get()
        _install_pictures()
        standing = table()
        standing.opening_mark = 10_000
        standing.save()
        beat(now=timezone.now())
        return Bank(economy, clock)

    with ExitStack() as afterwards:
        yield opened


@pytest.fixture
def bank(open_bank):
    """The audit must pass when the test is over."""
    bank = open_bank()
    yield bank
    bank.index()
    bank.assert_audit_passes()
