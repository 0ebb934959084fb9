"""The time that a match's socket gives, and what an outage does to it."""

import asyncio
import json
from pathlib import Path
from tempfile import mkdtemp
from threading import Event

import pytest

from engine.models import Game, Record
from engine.outages import heartbeat, jumps, pausing
from fifsite.games import GAMES
from game.pictures import cards, gallery
from game.pictures.variants import render_variant
from ops.verifying import modes
from tests.rooms.sockets import client_of, do, hear_until, with_sockets

pytestmark = pytest.mark.django_db(transaction=True)
SYNC, SHUFFLE = {"type": "sync"}, {"type": "shuffle", "turn": 0}
PAUSED = {"type": "state", "status": "waiting", "starts_in_ms": 15_000, "paused": True}


def test_each_state_says_when_the_match_ends(chainless_hall):
    hall = chainless_hall
    _, first, _ = hall.duel(duration_s=30, tickets=5)
    client = client_of(hall.players[0])

    async def scenario(connect):
        board = await connect(client, f"/ws/room/{first.pk}/")
        assert (await board.hear())["ends_in_ms"] == 30_000
        await do(hall.wait, seconds=2.5)
        assert (await board.say(SHUFFLE))["ends_in_ms"] == 27_500
        await do(hall.bank.stay_up, seconds=28)
        last = await board.say(SYNC)
        assert (last["status"], last["ends_in_ms"]) == ("over", 0)

    with_sockets(hall.clock, scenario)


def test_a_short_outage_hides_both_boards_refuses_moves_and_takes_no_time(chainless_hall):
    hall = chainless_hall
    room, *runs = hall.duel()
    hall.wait(seconds=3)
    clients = [client_of(player) for player in hall.players[:2]]

    async def scenario(connect):
        early = await connect(clients[0], f"/ws/room/{runs[0].pk}/")
        before = await early.hear()
        assert (before["remaining_ms"], before["ends_in_ms"]) == (1000 * before["clock_s"] - 3000, 177_000)

        hall.clock.move(seconds=60)
        assert (await early.say(SHUFFLE))["code"] == "not_started"
        assert await early.hear() == PAUSED
        await do(heartbeat.beat_now)
        assert await early.hear() == PAUSED
        await do(hall.wait, seconds=5)
        late = await connect(clients[1], f"/ws/room/{runs[1].pk}/")
        assert await late.hear() == PAUSED | {"starts_in_ms": 10_000}
        for board in (early, late):
            await board.socket.send_json_to(SHUFFLE)
            assert (await hear_until(board, lambda said: "code" in said))["code"] == "not_started"
            assert await board.hear() == PAUSED | {"starts_in_ms": 10_000}

        assert await do(hall.wait, room, 10) == "playing"
        for board in (early, late):
            assert await board.say(SYNC) == before
            assert (await board.say(SHUFFLE))["shuffles"] == 1

    with_sockets(hall.clock, scenario)
    assert [run.moves.get().at_ms for run in runs] == [3000, 3000]


def test_a_board_is_paused_while_the_site_is_still_down(chainless_hall):
    hall = chainless_hall
    _, first, _ = hall.duel()
    client = client_of(hall.players[0])
    hall.clock.move(seconds=6)

    async def scenario(connect):
        assert await (await connect(client, f"/ws/room/{first.pk}/")).hear() == PAUSED

    with_sockets(hall.clock, scenario)


@pytest.mark.parametrize("jump_s", [-60, 2])
def test_a_jump_of_the_clock_refuses_moves_at_once_and_takes_no_time(chainless_hall, set_clock, jump_s):
    hall = chainless_hall
    _, first, _ = hall.duel()
    hall.wait(seconds=3)
    client = client_of(hall.players[0])

    async def scenario(connect):
        board = await connect(client, f"/ws/room/{first.pk}/")
        before = await board.hear()
        set_clock(jump_s)
        assert (await board.say(SHUFFLE))["code"] == "not_started"
        assert await board.hear() == PAUSED
        for _ in range(2):
            await do(heartbeat.beat_now)
            hall.clock.move(seconds=jumps.SETTLE_S * (jump_s < 0))
        await do(hall.wait, seconds=15 - jumps.SETTLE_S * (jump_s < 0))
        await board.socket.send_json_to(SYNC)
        assert await hear_until(board, lambda said: said["status"] == "playing") == before

    with_sockets(hall.clock, scenario)


@pytest.fixture
def painter(monkeypatch, settings, tmp_path):
    """`stall` loses all cards, and none is painted until `is_free` is set. It begins stalled."""

    def paint(*card):
        paint.is_asked.set()
        assert paint.is_free.wait(30)
        return render_variant(*card)

    def stall():
        paint.is_asked, paint.is_free = Event(), Event()
        settings.DATA_DIR, empty = Path(mkdtemp(dir=tmp_path)), cards.CardCache(2**20)
        monkeypatch.setattr(empty, "prepare", lambda guesses: None)
        for module in (cards, gallery):
            monkeypatch.setattr(module, "cache", empty)

    paint.stall = stall
    stall()
    monkeypatch.setattr(cards, "render_variant", paint)
    yield paint
    paint.is_free.set()


def test_a_late_deal_hides_both_boards_and_takes_no_time(chainless_hall, painter):
    hall = chainless_hall
    room, *runs = hall.duel(duration_s=30, tickets=5)
    hall.wait(seconds=3)
    clients = [client_of(player) for player in hall.players[:2]]
    paused = PAUSED | {"starts_in_ms": 3000}

    async def scenario(connect):
        painter.is_free.set()
        boards = [
            await connect(client, f"/ws/room/{run.pk}/") for client, run in zip(clients, runs, strict=True)
        ]
        before = [await board.hear() for board in boards]
        painter.stall()
        await boards[0].socket.send_json_to(SHUFFLE)
        assert await asyncio.to_thread(painter.is_asked.wait, 30)
        await do(hall.bank.stay_up, seconds=0.8)
        assert [await board.hear() for board in boards] == [paused, paused]

        await do(hall.bank.stay_up, seconds=2.5)
        await boards[0].socket.send_json_to(SYNC)
        assert await boards[1].hear() == paused
        await boards[1].socket.send_json_to(SHUFFLE)
        assert (await hear_until(boards[1], lambda said: "code" in said))["code"] == "not_started"

        painter.is_free.set()
        await do(hall.bank.stay_up, seconds=3)
        for board, earlier in zip(boards, before, strict=True):
            await board.socket.send_json_to(SYNC)
            state = await hear_until(board, lambda said: said["status"] == "playing")
            assert (state["remaining_ms"], state["ends_in_ms"]) == (earlier["remaining_ms"], 27_000)

    with_sockets(hall.clock, scenario)
    assert hall.wait(room, 30) == "finished"
    assert modes.verify(json.loads(Record.objects.get().text), GAMES)


def test_a_new_socket_gains_no_pause_for_a_deal_that_its_player_may_have_seen(chainless_hall, painter):
    hall = chainless_hall
    room, first, _ = hall.duel()
    hall.wait(seconds=3)
    client = client_of(hall.players[0])

    async def scenario(connect):
        board = await connect(client, f"/ws/room/{first.pk}/")
        assert await asyncio.to_thread(painter.is_asked.wait, 30)
        await do(hall.bank.stay_up, seconds=2)
        await asyncio.sleep(0.2)
        painter.is_free.set()
        assert (await board.hear())["status"] == "playing"

    with_sockets(hall.clock, scenario)
    assert Game.objects.get(uid=room.pk).pauses == []


def test_a_socket_finds_a_pause_whose_broadcast_was_lost(chainless_hall, monkeypatch):
    hall = chainless_hall
    _, first, _ = hall.duel()
    hall.wait(seconds=3)
    client = client_of(hall.players[0])
    monkeypatch.setattr(pausing.log, "announce_clock", lambda run: None)

    async def scenario(connect):
        board = await connect(client, f"/ws/room/{first.pk}/")
        await board.hear()
        await do(pausing.wait_for_deal, first.game_id, owed_ms=3000)
        await do(heartbeat.listen)
        assert (await board.say(SHUFFLE))["code"] == "not_started"

    with_sockets(hall.clock, scenario)


def test_the_deal_after_an_outage_is_painted_during_its_pause(chainless_hall, painter):
    hall = chainless_hall
    _, first, _ = hall.duel()
    hall.go_down(20)
    client = client_of(hall.players[0])

    async def scenario(connect):
        assert await (await connect(client, f"/ws/room/{first.pk}/")).hear() == PAUSED
        assert await asyncio.to_thread(painter.is_asked.wait, 30)

    with_sockets(hall.clock, scenario)


def test_the_first_deals_wait_for_no_database_thread(chainless_hall, monkeypatch):
    hall = chainless_hall
    _, *runs = hall.duel()
    hall.clock.move(seconds=-0.2)
    clients = [client_of(player) for player in hall.players[:2]]

    async def scenario(connect):
        boards = [await connect(clients[seat], f"/ws/room/{runs[seat].pk}/") for seat in range(2)]
        assert [(await board.hear())["starts_in_ms"] for board in boards] == [200, 200]
        for module in ("consumer", "live"):
            monkeypatch.setattr(f"engine.sockets.{module}.in_database", None)
        hall.clock.move(seconds=0.2)
        first, second = [await hear_until(board, lambda said: "images" in said) for board in boards]
        assert (first, first["ends_in_ms"]) == (second, 180_000)

    with_sockets(hall.clock, scenario)
