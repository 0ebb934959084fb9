"""Free games through their pages, on a site that has a real chain's settings and no chain."""

import json
from uuid import UUID

import pytest
from django.test import Client

from engine import contests, record_format
from engine.models import Heartbeat, Record, Run
from engine.outages.heartbeat import beat
from engine.rules import Move
from engine.runs import log
from engine.runs.starting import LEAD, start_run
from game.rules import one_twin
from players.models import Player
from rooms.models import Room
from tests.clock import work
from tests.factories import PlayerFactory
from tests.fairplay.test_verify import in_browser_code, in_python  # noqa: F401
from tests.rooms.conftest import open_boards
from wallet.models import Attestation, Stake


class Park:
    def __init__(self, clock):
        self.clock = clock
        beat(now=clock.now)

    def account(self, name):
        client = Client()
        client.player = PlayerFactory(username=name)
        client.force_login(client.player)
        return client

    def player_of(self, client):
        return getattr(client, "player", None) or Player.objects.get(guest=client.session["guest"])

    def room_at(self, answer):
        return Room.objects.get(pk=answer.url.split("/")[2])

    def host(self, client, game=None):
        return self.room_at(client.post("/friendly/", {"game": game} if game else {}))

    def join(self, client, room):
        return client.post(f"/rooms/{room.pk}/", {"once": UUID(int=1), "player_bytes": "ab" * 16})

    def press(self, client, room, button, **fields):
        return client.post(f"/rooms/{room.pk}/{button}/", fields, follow=True)

    def started(self, host, *friends, game=None):
        """The room and its runs, as play begins."""
        room = self.host(host, game)
        for friend in friends:
            self.join(friend, room)
        self.press(host, room, "start")
        return room, *self.begin(room)

    def begin(self, room):
        open_boards(room, self.clock.now)
        self.wait(5)
        room.refresh_from_db()
        return list(room.game.runs.order_by("seat"))

    def alone(self, answer):
        """The run that a Play button has led to, as play begins."""
        return start_run(run_id=answer.url.split("/")[2], player_bytes=b"r" * 16, now=self.clock.now - LEAD)

    def wait(self, seconds=2):
        self.clock.move(seconds=seconds)
        Heartbeat.objects.update(last_at=self.clock.now)
        work(self.clock)

    def twins(self, run):
        state = log.read(run).state
        return dict(zip(("top", "bottom"), one_twin.twin_slots(state.seed, state.deal), strict=True))

    def move(self, run, kind="drop", after_s=2):
        self.wait(after_s)
        run = Run.objects.get(pk=run.pk)
        seat = run.seat if run.game.game_type.is_shared else None
        move = Move(
            kind, run.game.elapsed_ms(self.clock.now), self.twins(run) if kind == "drop" else {}, seat
        )
        assert log.append(run, log.read(run), [move])
        contests.wake(run.contest, at=self.clock.now)

    def win(self, winner, *losers):
        self.move(winner)
        for run in losers:
            self.move(run, "quit")
        self.wait()


@pytest.fixture
def park(db, clock, settings, _install_pictures):
    settings.CHAIN_URL = "http://127.0.0.1:9"
    _install_pictures()
    yield Park(clock)
    assert not Stake.objects.exists()
    assert not Attestation.objects.exists()


@pytest.fixture
def verified(in_browser_code):  # noqa: F811
    """The record of a game, which both verifiers must accept."""

    def check(game):
        record = json.loads(Record.objects.get(game=game).text)
        assert [in_python(record)] == in_browser_code([record]) == [record_format.sha256(record)]
        return record

    return check
