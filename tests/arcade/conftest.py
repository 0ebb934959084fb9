from random import Random
from uuid import uuid4

import pytest

from arcade import tasks
from rounds import plays
from rounds import days
from arcade.models import Seat, Table
from arcade.potato import countdown, log, minting, playing
from game.potato import rules
from engine import entropy
from engine.runs.starting import LEAD
from engine.runs.starting import start_run
from tests.arcade.moves import drop
from tests.clock import is_called
from tests.contracts.economy import KEYS
from tests.money import Bank
from tests.tournaments.conftest import arena  # noqa: F401
from wallet.amounts import format_units
from wallet.purse import purse_of


class Unchained(Bank):
    def __init__(self, clock):
        self.clock = clock


class Arcade:
    """Three players with ten tickets each."""

    def __init__(self, bank, players):
        self.bank, self.clock = bank, bank.clock
        self.players = players

    @property
    def now(self):
        return self.clock.now

    @property
    def tickets(self):
        return [format_units(purse_of(player).tickets_units) for player in self.players]

    @property
    def today(self):
        return days.current(now=self.now)

    def wait(self, seconds=2, *, boards_connect=True):
        self.bank.stay_up(seconds=seconds)
        if is_called("arcade.tasks.run_games", self.bank.clock):
            tasks.run_due(now=self.now)
        if boards_connect:
            for seat in Seat.objects.filter(table__boards_by__isnull=False):
                countdown.board_connected(table_id=seat.table_id, player_id=seat.player_id, now=self.now)

    def wait_until(self, instant):
        self.wait((instant - self.now).total_seconds())

    def buy_plays(self, player, tickets=1):
        return days.buy(
            number=self.today.number, player=self.players[player], tickets=tickets, once=uuid4(), now=self.now
        )

    def begin_play(self, player):
        run = plays.begin(player=self.players[player], run_id=uuid4(), now=self.now)
        return start_run(run_id=run.pk, player_bytes=bytes(16), now=self.now - LEAD)

    def play(self, player, finds=1):
        """Each find takes 2 s: one scores 8,050 and two 17,100."""
        run = self.begin_play(player)
        for _ in range(finds):
            self.bank.stay_up(seconds=2)
            self.bank.move(run, "find")
        self.bank.move(run, "quit")
        self.wait()
        return run

    def host(self, **terms):
        terms = {"tickets": 2, "minting_s": 60} | terms
        return minting.host(table_id=uuid4(), player=self.players[0], now=self.now, **terms)

    def buy_hands(self, table, player, hands=None):
        return minting.buy_hands(
            table_id=table.pk, player=self.players[player], hands=hands, once=uuid4(), now=self.now
        )

    def lit_table(self, hands=(1, 1), **terms):
        """At the instant when the first potato lands. Unequal hands make a table of version 1."""
        table = self.host(hands=hands[0], **terms)
        if len(set(hands)) > 1:
            Table.objects.filter(pk=table.pk).update(hands=None, is_ordered=False)
        for player, count in enumerate(hands):
            self.buy_hands(table, player, count)
        self.wait(60)
        self.wait(5)
        return log.tables().get(pk=table.pk)

    def state(self, table):
        terms = log.terms_of(table)
        return terms, rules.replay(terms, log.moves_of(table))

    def throw(self, table, **changes):
        return playing.play(table_id=table.pk, move=drop(*self.state(table), 0, **changes), now=self.now)

    def burn(self, table):
        self.wait_until(table.game.instant(self.state(table)[1].explodes_ms))
        table.refresh_from_db()


@pytest.fixture(autouse=True)
def _same_games_each_time(monkeypatch, request):
    monkeypatch.setattr(entropy, "source", Random(request.node.name))


@pytest.fixture
def arcade(arena):  # noqa: F811
    """On the real ledger, with tickets that are booked as if bought."""
    return Arcade(Unchained(arena.clock), [arena.player(10) for _ in range(3)])


@pytest.fixture
def arcade_on_chain(bank):
    return Arcade(bank, [bank.player(key, 10) for key in (KEYS.first, KEYS.second, KEYS.third)])
