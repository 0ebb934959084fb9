import json
from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import pytest
from django.db import transaction

from engine.models import Heartbeat, Prize, Record
from engine.outages.heartbeat import beat
from fifsite.games import GAMES
from game import rules
from ops.verifying import modes
from players.models import Player
from rooms import refereeing, starting
from rooms.models import Room
from tests.clock import work
from tests.game.playing import find, store
from tests.rooms.conftest import open_boards
from tournaments import creating, gifts, subscribing, swiss, verifying
from tournaments.models import Event
from wallet.amounts import UNIT
from wallet.audit import check_ledger
from wallet.ledger import books
from wallet.models import Account, Kind, Reason, Stake, Wallet
from wallet.purse import purse_of

ABSENT = None


class Arena:
    """Events on the real ledger and in real rooms. Tickets are booked as if bought, so no chain is needed.

    A player is named by their seed, as in `players[0]`, "p1".
    """

    def __init__(self, clock):
        self.clock, self.players, self.bought_units = clock, [], 0
        beat(now=clock.now)

    def player(self, tickets=20):
        number = len(self.players) + 1
        player = Player.objects.create(username=f"p{number}", adult_since=self.clock.now)
        Wallet.objects.create(player=player, address=f"0x{number:040}")
        self.players.append(player)
        self.buy(player, tickets)
        return player

    @transaction.atomic
    def buy(self, player, tickets):
        purse = books.Name(Kind.TICKETS, player.wallet.address)
        move = books.Posting(str(uuid4()), books.TICKET_SUPPLY, purse, tickets * UNIT, Reason.BOUGHT)
        books.post(move, now=self.clock.now)
        self.bought_units += tickets * UNIT

    def create(self, starts_s=(60,), **terms):
        event = Event(**{"id": uuid4(), "title": "Cup", "places": 8, "wait_s": 30, "duration_s": 30} | terms)
        if event.format == "swiss":
            event.rounds = event.rounds or min(3, swiss.most_rounds(event.places))
        if event.format == "arena":
            event.arena_s = event.arena_s or 300
        starts = [self.clock.now + timedelta(seconds=each) for each in starts_s]
        return creating.create_event(event, starts, now=self.clock.now)

    def subscribe(self, event, player, **options):
        return subscribing.subscribe(event_id=event.pk, player=player, now=self.clock.now, **options)

    def add_prize(self, event, player, tickets, **options):
        options = {"once": uuid4(), "now": self.clock.now} | options
        return gifts.add(event_id=event.pk, player=player, tickets=tickets, **options)

    def pause(self, event, player, is_paused=True):
        subscribing.set_paused(event_id=event.pk, player=player, is_paused=is_paused, now=self.clock.now)

    def started(self, purses, **terms):
        """With a player for each purse, or with so many who have 20 tickets."""
        purses = [20] * purses if isinstance(purses, int) else purses
        event = self.create(**terms)
        for tickets in purses:
            self.subscribe(event, self.player(tickets))
        self.wait(60)
        event.refresh_from_db()
        return event

    def stay_up(self, seconds):
        self.clock.move(seconds=seconds)
        Heartbeat.objects.update(last_at=self.clock.now)

    def wait(self, seconds=0):
        """Then the steps of rooms and events run until none is due."""
        self.stay_up(seconds)
        self._step_rooms()
        work(self.clock, "room", "event")

    def _step_rooms(self):
        work(self.clock, "room")
        for room in Room.objects.exclude(boards_by=None):
            open_boards(room, self.clock.now)

    @property
    def rooms(self):
        return list(Room.objects.filter(ended_at=None).order_by("game").prefetch_related("seats__player"))

    @property
    def called(self):
        return [[int(seat.player.username[1:]) for seat in room.seats.all()] for room in self.rooms]

    def ready(self, room, player):
        starting.get_ready(room_id=room.pk, player=player, player_bytes=None, now=self.clock.now)
        open_boards(room, self.clock.now)

    def play(self, finds=lambda seed: 0):
        """Every room that is called. Each player makes `finds(seed)` finds, 2 s apart, or is ABSENT."""
        rooms, plan = self.rooms, {}
        for room in rooms:
            for seat in room.seats.all():
                plan[seat.player_id] = finds(int(seat.player.username[1:]))
                if seat.is_unpaid:
                    plan[seat.player_id] = ABSENT
                if plan[seat.player_id] is not ABSENT:
                    self.ready(room, seat.player)
        self._find_and_quit(plan)
        if ABSENT in plan.values():
            self.stay_up(30)
            self._step_rooms()
            self._find_and_quit(plan)
        self.wait(15)
        assert not set(rooms) & set(self.rooms)

    def _find_and_quit(self, plan):
        """In each room that has started, and whose logs are empty."""
        for room in Room.objects.filter(status=Room.Status.PLAYING, event__gt="").select_related("game"):
            for run in room.game.runs.filter(moves=None):
                state, moves = run.first_state(), []
                for number in range(plan[run.player_id]):
                    moves.append(find(state, 2000 * (number + 1)))
                    state = rules.apply(state, moves[-1])
                store(run, *moves, rules.Move(rules.MoveKind.QUIT, 8000))
            refereeing.poke(room, now=self.clock.now)

    def play_out(self, event, finds=lambda seed: 0):
        for _ in range(100):
            event.refresh_from_db()
            if event.ended_at:
                return event
            self.play(finds) if self.rooms else self.wait(60)
        raise AssertionError("The event does not end.")

    @property
    def tickets(self):
        return [purse_of(player).tickets_units / UNIT for player in self.players]

    @property
    def prizes(self):
        return [(prize.player.username, prize.units / UNIT) for prize in Prize.objects.order_by("pk")]

    def assert_all_accounted_for(self):
        """Each ticket is back with a player, or has become a prize."""
        assert not Stake.objects.filter(spent_units=None).exists()
        assert not Account.objects.filter(kind__in=[Kind.POT, Kind.ESCROW, Kind.FEES], balance__gt=0).exists()
        free = sum(Account.objects.filter(kind=Kind.TICKETS).values_list("balance", flat=True))
        assert free + sum(Prize.objects.values_list("units", flat=True)) == self.bought_units


def verified(stored):
    """What `fif verify` says of an event's record."""
    with TemporaryDirectory() as folder:
        for uid, text in Record.objects.exclude(game=None).values_list("game__uid", "text"):
            Path(folder, f"{uid}.json").write_text(text)
        return verifying.verify(json.loads(stored.text), Path(folder), partial(modes.verify, packages=GAMES))


@pytest.fixture
def arena(db, clock, _install_pictures, caplog):
    _install_pictures()
    yield Arena(clock)
    assert not any(record.exc_info for record in caplog.get_records("call"))
    assert [breach for check in check_ledger() for breach in check.breaches] == []
