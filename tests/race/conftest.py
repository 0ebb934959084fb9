from random import Random
from uuid import uuid4

import pytest

from engine import entropy
from engine.models import Mode, Run
from engine.runs import log
from engine.ticks import chunks
from rooms import joining, opening
from rooms.models import Room
from tests.clock import work
from tests.free.conftest import in_browser_code, park, verified  # noqa: F401
from tests.race.track import flown
from tests.rooms.conftest import open_boards
from tests.tournaments.conftest import arena  # noqa: F401


class Paddock:
    """Staked races on the real ledger. The test stands in for the web process that would tick them."""

    def __init__(self, site):
        self.site, self.clock = site, site.clock

    def open(self, size, tickets=2):
        mode = Mode.DUEL if size == 2 else Mode.MULTIPLAYER
        room = Room(
            id=uuid4(), game_key="race", mode=mode, size=size, tickets=tickets, duration_s=180, wait_s=60
        )
        return opening.open_room(room, creator=self.site.player(), now=self.clock.now)

    def room(self, size):
        room = self.open(size)
        for _ in range(size - 1):
            joining.join_room(room_id=room.pk, player=self.site.player(), now=self.clock.now)
        return self.start(room)

    def start(self, room):
        for seat in room.seats.filter(run=None):
            self.site.ready(room, seat.player)
        open_boards(room, self.clock.now)
        self.site.stay_up(0.4)
        room.refresh_from_db()
        return room

    def run(self, room):
        return Run.objects.select_related("game").get(game=room.game_id, seat=0)

    def race(self, room, **options):
        """Stores a whole race of people who fly well, lets it close, and returns its last state."""
        held, stored = chunks.take(self.run(room))
        moves, final = flown(stored.state, dict.fromkeys(range(len(held.run_ids)), 3), **options)
        self.site.stay_up(final.at_ms / 1000)
        self.held = chunks.store(held, moves, final.at_ms, pause=False, wake=True)
        return final

    def wait(self, seconds, room=None):
        self.site.stay_up(seconds)
        work(self.clock)
        if room:
            room.refresh_from_db()
        return room and room.status

    def state(self, room):
        return log.read(self.run(room)).state


@pytest.fixture
def paddock(arena, monkeypatch):  # noqa: F811
    monkeypatch.setattr(entropy, "source", Random(0))
    return Paddock(arena)
