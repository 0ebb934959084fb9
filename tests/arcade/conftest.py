from random import Random
from uuid import uuid4

import pytest

from engine import entropy
from engine.models import Game
from engine.outages.heartbeat import beat
from engine.rules import Move
from engine.runs import log
from engine.runs.starting import LEAD, start_run
from game.potato import hosting
from game.potato.adapter import from_log
from game.potato.models import Table
from game.potato.plugin import GAME as POTATO
from game.rules import KEY
from rooms import joining
from rounds import days, plays
from tests.arcade.moves import drop
from tests.clock import work
from tests.contracts.economy import KEYS
from tests.money import Bank
from tests.rooms.conftest import open_boards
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
        return days.current(KEY, now=self.now)

    def wait(self, seconds=2, *, boards_connect=True):
        self.bank.stay_up(seconds=seconds)
        work(self.clock)
        if boards_connect:
            for table in Table.objects.exclude(boards_by=None):
                open_boards(table, self.now)

    def go_down(self, seconds):
        self.clock.move(seconds=seconds)
        beat(now=self.now)
        self.wait(0)

    def wait_until(self, instant):
        self.wait((instant - self.now).total_seconds())

    def buy_plays(self, player, tickets=1):
        return days.buy(
            game_key=KEY,
            number=self.today.number,
            player=self.players[player],
            tickets=tickets,
            once=uuid4(),
            now=self.now,
        )

    def begin_play(self, player):
        run = plays.begin(game_key=KEY, player=self.players[player], run_id=uuid4(), now=self.now)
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
        return hosting.host(table_id=uuid4(), player=self.players[0], now=self.now, **terms)

    def buy_hands(self, table, player):
        return joining.join_room(room_id=table.pk, player=self.players[player], now=self.now)

    def lit_table(self, hands=(1, 1), **terms):
        """At the instant when the first potato lands. Unequal hands make a table of version 1."""
        table = self.host(hands=hands[0], **terms)
        if len(set(hands)) > 1:
            released = table.game.terms | {"hands": None, "is_ordered": False}
            Game.objects.filter(pk=table.game_id).update(terms=released)
        for player, count in enumerate(hands):
            Table.objects.filter(pk=table.pk).update(tickets=count * table.hand_tickets)
            self.buy_hands(table, player)
        self.wait(60)
        self.wait(5)
        return Table.objects.get(pk=table.pk)

    def moves(self, table):
        return from_log(log.moves_of(table.game.runs.first()))

    def state(self, table):
        folded = log.read(table.game.runs.first()).state
        return folded.terms, folded.state

    def throw(self, table, **changes):
        """Store the holder's drop now, as their socket would. Return the state after it."""
        table.game.refresh_from_db()
        stored = log.read(table.game.runs.first())
        move = drop(stored.state.terms, stored.state.state, table.game.elapsed_ms(self.now), **changes)
        return self.store(table, stored, move).state.state

    def store(self, table, stored, move):
        """None if the log has grown since `stored` was read."""
        args = {name: value for name in ("top", "bottom", "to") if (value := getattr(move, name)) is not None}
        logged = POTATO.complete(stored.state, Move(move.kind.value, move.at_ms, args, move.seat))
        return log.append(table.game.runs.get(seat=move.seat), stored, [logged])

    def burn(self, table):
        """Until the explosion has been stored, and the table closed if it was the last."""
        table.game.refresh_from_db()
        self.wait_until(table.game.instant(self.state(table)[1].explodes_ms) + log.GRACE)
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
