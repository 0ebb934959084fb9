from uuid import uuid4

import pytest
from django.db import transaction

from engine.models import Mode
from engine.outages.heartbeat import beat
from rooms import countdown, joining, opening, refereeing, starting
from rooms.models import Room
from tests.clock import work
from tests.contracts.economy import KEYS
from tests.money import Bank
from wallet.amounts import UNIT, format_units
from wallet.audit import check_ledger
from wallet.ledger import books
from wallet.models import Kind, Reason
from wallet.purse import purse_of


def open_boards(room, now):
    """If the match waits for its boards, they all connect."""
    for seat in room.seats.filter(room__boards_by__isnull=False):
        countdown.board_connected(room_id=room.pk, player_id=seat.player_id, now=now)


class BookedBank(Bank):
    """Its tickets are booked as if bought, so it needs no chain."""

    def __init__(self, clock):
        self.clock = clock

    @transaction.atomic
    def player(self, key, tickets):
        player, purse = super().player(key), books.Name(Kind.TICKETS, key.address)
        bought = books.Posting(key.address, books.TICKET_SUPPLY, purse, tickets * UNIT, Reason.BOUGHT)
        books.post(bought, now=self.clock.now)
        return player


class Hall:
    """Rooms on the bank's clock, and three players with five tickets each."""

    def __init__(self, bank):
        self.bank, self.clock = bank, bank.clock
        self.players = [bank.player(key, 5) for key in (KEYS.first, KEYS.second, KEYS.third)]

    @property
    def tickets(self):
        return [format_units(purse_of(player).tickets_units) for player in self.players]

    def open(self, creator=0, **terms):
        mode = Mode.MULTIPLAYER if "size" in terms else Mode.DUEL
        room = Room(**{"id": uuid4(), "mode": mode, "tickets": 1, "duration_s": 180, "wait_s": 300} | terms)
        return opening.open_room(room, creator=self.players[creator], now=self.clock.now)

    def join(self, room, player):
        seat = joining.join_room(room_id=room.pk, player=self.players[player], now=self.clock.now)
        open_boards(room, self.clock.now)
        return seat

    def ready(self, room, player):
        own_bytes = bytes([player + 1] * 16)
        starting.get_ready(
            room_id=room.pk, player=self.players[player], player_bytes=own_bytes, now=self.clock.now
        )
        open_boards(room, self.clock.now)

    def duel(self, **terms):
        """The room and its two runs, at the instant when play begins."""
        room = self.open(**terms)
        self.join(room, 1)
        self.ready(room, 0)
        self.ready(room, 1)
        self.bank.stay_up(seconds=5)
        return room, *self.runs(room)

    def runs(self, room):
        room.refresh_from_db()
        return [seat.run for seat in room.seats.all()]

    def move(self, run, kind, after_s=2):
        self.bank.stay_up(seconds=after_s)
        self.bank.move(run, kind)
        if kind == "quit":
            refereeing.poke(Room.objects.get(pk=run.game.uid), now=self.clock.now)

    def wait(self, room=None, seconds=1):
        """The room's status after the steps that are due by then."""
        self.bank.stay_up(seconds=seconds)
        work(self.clock, "queue", "room")
        if room:
            room.refresh_from_db()
            return room.status
        return None

    def go_down(self, seconds):
        self.clock.move(seconds=seconds)
        work(self.clock, "room")  # A worker may outlive the web processes.
        beat(now=self.clock.now)

    def finished_duel(self, **terms):
        room, first, second = self.duel(**terms)
        self.move(first, "find")
        self.move(second, "quit")
        assert self.wait(room) == "finished"
        return room


@pytest.fixture
def hall(bank, caplog):
    yield Hall(bank)
    assert not [record for record in caplog.get_records("call") if record.exc_info]


@pytest.fixture
def chainless_hall(db, clock, _install_pictures, caplog):
    _install_pictures()
    beat(now=clock.now)
    yield Hall(BookedBank(clock))
    assert not [record for record in caplog.get_records("call") if record.exc_info]
    assert [breach for check in check_ledger() for breach in check.breaches] == []
