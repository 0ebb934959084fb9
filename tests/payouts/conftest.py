"""Contests of every format on the real ledger, with staff who act through the admin's pages."""

from random import Random
from uuid import uuid4

import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from engine import contests, entropy
from engine.fairplay.models import Hold
from engine.outages.heartbeat import beat
from engine.runs import log
from game import rules
from game.highscore.table import table
from game.rules.bot import Habits
from players.models import Player
from pools import betting
from rooms import joining, opening
from rooms.models import Room
from tests.arcade.conftest import Arcade, Unchained
from tests.clock import work
from tests.game.playing import moves_until, store
from tests.tournaments.conftest import arena  # noqa: F401
from wallet.amounts import UNIT
from wallet.ledger import books
from wallet.models import Kind


def script(level=24):
    return Habits(100, 0, 0, 0, last_level=level)


def person(level=12):
    return Habits(1500, 0.35, 0.05, 0.03, last_level=level)


class Ground:
    def __init__(self, arena):  # noqa: F811
        self.arena, self.clock, self.bank = arena, arena.clock, Unchained(arena.clock)
        self.referee = self.make_staff(Player.objects.create(username="referee"))
        standing = table()
        standing.opening_mark = 10_000  # Two finds beat it.
        standing.save()

    def make_staff(self, player):
        player.is_staff = True
        player.save()
        player.user_permissions.set(Permission.objects.filter(codename__startswith="change_"))
        return player

    def wait(self, seconds=2):
        self.arena.stay_up(seconds)
        for _ in range(2):
            self.arena.wait()
            work(self.clock)

    def go_down(self, seconds):
        self.clock.move(seconds=seconds)
        beat(now=self.clock.now)

    def visit(self, player, path, form=None):
        browser = Client()
        browser.force_login(player)
        return (browser.get(path) if form is None else browser.post(path, form, follow=True)).text

    def decide(self, status, hold=None, *, by=None):
        hold = hold or Hold.objects.get(status="held")
        form = {"status": status, "why": "I watched the replay.", "confirmed": "yes"}
        return self.visit(by or self.referee, f"/admin/fairplay/hold/{hold.pk}/change/", form)

    def act(self, rows, action, pk, *, by=None, confirmed="yes"):
        form = {"action": action, "_selected_action": pk, "confirmed": confirmed}
        return self.visit(by or self.referee, f"/admin/{rows}/", form)

    def write(self, run, skill, until_ms=10**7):
        store(run, *moves_until(log.read(run).state, skill, run.player.username, until_ms))
        contests.wake(run.contest, at=self.clock.now)  # As its socket does when the run stops.

    def quit(self, run, at_ms):
        store(run, rules.Move(rules.MoveKind.QUIT, at_ms))
        contests.wake(run.contest, at=self.clock.now)

    def open_room(self, players, **terms):
        mode = "duel" if len(players) < 3 else "multiplayer"
        terms = {"mode": mode, "size": len(players), "tickets": 1, "duration_s": 60, "wait_s": 60} | terms
        room = opening.open_room(Room(id=uuid4(), **terms), creator=players[0], now=self.clock.now)
        for player in players[1:]:
            joining.join_room(room_id=room.pk, player=player, now=self.clock.now)
        return room

    def begin(self, room):
        """Everyone gets ready. Returns the runs by their players' names."""
        for seat in room.seats.all():
            self.arena.ready(room, seat.player)
        room.refresh_from_db()
        return {run.player.username: run for run in room.game.runs.all()}

    def play(self, rooms=None, **skills):
        """Those whom `skills` does not name make one find."""
        for room in rooms or self.arena.rooms:
            for name, run in self.begin(room).items():
                self.write(run, skills.get(name, person(9)))
        self.wait(70)

    def duel(self, first, second):
        room = self.open_room([self.arena.player(10), self.arena.player(10)])
        self.play(
            [room],
            **dict(zip((seat.player.username for seat in room.seats.all()), (first, second), strict=True)),
        )
        return room

    def high_score(self, player, skill, tickets=1):
        run = self.bank.start(player, tickets)
        self.write(run, skill)
        self.wait(60)
        run.entry.refresh_from_db()
        return run.entry

    def daily(self, skills):
        """Each buys one ticket, and plays once."""
        arcade = Arcade(self.bank, [self.arena.player(10) for _ in skills])
        for number, skill in enumerate(skills):
            arcade.buy_plays(number)
            self.write(arcade.begin_play(number), skill, 59_000)
        self.wait(65)
        return arcade

    def bet(self, room, name, tickets, player=None):
        seat = room.seats.get(player__username=name)
        player = player or self.arena.player(10)
        return betting.back(
            room_id=room.pk, player=player, seat_id=seat.pk, amount=tickets, once=uuid4(), now=self.clock.now
        )

    @property
    def paid(self):
        """The rewards that may go to the chain, by name."""
        held = {hold.prize.player: hold.prize.units for hold in Hold.objects.filter(prize__status="held")}
        units = {
            player.username: books.balance(books.Name(Kind.REWARDS, player.wallet.address))
            - held.get(player, 0)
            for player in self.arena.players
        }
        return {name: each / UNIT for name, each in units.items() if each}


@pytest.fixture
def ground(arena, monkeypatch, request):  # noqa: F811
    monkeypatch.setattr(entropy, "source", Random(request.node.name))
    return Ground(arena)
