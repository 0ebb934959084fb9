"""A match waits for its boards, and no deadline is held against a player whom the site delays."""

import asyncio
from datetime import timedelta

import pytest
from channels.testing import HttpCommunicator

from engine.outages.heartbeat import beat
from game.pictures.gallery import Gallery
from game.pictures.models import Picture
from ops import turns
from ops.pages import Pages
from players import delays
from rooms import closing, starting
from rooms.models import Room
from tests.rooms.sockets import client_of, do, hear_until, with_sockets
from tests.tournaments.conftest import arena  # noqa: F401

commits = pytest.mark.django_db(transaction=True)
READY = {"type": "ready", "bytes": "ab" * 16}


def ready_without_boards(hall):
    room = hall.open()
    hall.join(room, 1)
    clients = [client_of(player) for player in hall.players[:2]]
    for client in clients:
        client.post(f"/rooms/{room.pk}/ready/")
    return room, clients, [f"/ws/room/{run.pk}/" for run in hall.runs(room)]


def starts_in_s(room, hall):
    return (Room.objects.get(pk=room.pk).game.started_at - hall.clock.now).total_seconds()


def is_countdown(state):
    return "waits_for_boards" not in state


def delay(player, clock):
    delays.note(client_of(player).session.session_key, now=clock.now)


@commits
def test_the_countdown_begins_for_both_when_the_later_board_connects(chainless_hall):
    hall = chainless_hall
    _, clients, paths = ready_without_boards(hall)

    async def scenario(connect):
        early = await connect(clients[0], paths[0])
        waiting = {"type": "state", "status": "waiting", "starts_in_ms": 25_000, "waits_for_boards": True}
        assert await early.hear() == waiting
        await do(hall.wait, seconds=12)
        assert (await early.say({"type": "shuffle", "turn": 0}))["code"] == "not_started"
        late = await connect(clients[1], paths[1])
        for tab in (early, late):
            countdown = await hear_until(tab, is_countdown)
            assert countdown == {"type": "state", "status": "waiting", "starts_in_ms": 5000}
        await do(hall.wait, seconds=5)
        for tab in (early, late):
            await tab.socket.send_json_to({"type": "sync"})
            dealt = await hear_until(tab, lambda state: state["status"] == "playing")
            assert (len(dealt["images"]), dealt["remaining_ms"]) == (12, 1000 * dealt["clock_s"])

    with_sockets(hall.clock, scenario)


@commits
def test_with_hotlinked_photos_a_board_counts_once_it_has_loaded_them(chainless_hall, monkeypatch):
    hall = chainless_hall
    monkeypatch.setattr(Gallery, "is_hotlinked", True)
    monkeypatch.setattr(Picture, "hotlink", property(lambda each: f"/{each.pk}.jpg", lambda *stored: None))
    room, clients, paths = ready_without_boards(hall)

    async def scenario(connect):
        tabs = [await connect(*each) for each in zip(clients, paths, strict=True)]
        first, second = [(await tab.hear())["coming"] for tab in tabs]
        assert (first, len(first)) == (sorted(second), 8)
        assert not is_countdown(await tabs[0].say(READY))
        assert await do(starts_in_s, room, hall) == 25
        await tabs[1].socket.send_json_to(READY)
        assert (await hear_until(tabs[0], is_countdown))["starts_in_ms"] == 5000

    with_sockets(hall.clock, scenario)


def test_after_20_seconds_it_counts_down_without_the_missing_boards(chainless_hall):
    hall = chainless_hall
    room, _, _ = ready_without_boards(hall)
    hall.wait(room, 19)
    assert room.boards_by is not None
    hall.wait(room, 2)
    assert (room.boards_by, starts_in_s(room, hall)) == (None, 5)
    assert hall.wait(room, 200) == "finished"


def test_an_outage_during_the_wait_starts_the_wait_again_and_voids_nothing(chainless_hall):
    hall = chainless_hall
    room, _, _ = ready_without_boards(hall)
    hall.clock.move(seconds=90)
    beat(now=hall.clock.now)
    assert (hall.wait(room, 0), starts_in_s(room, hall)) == ("playing", 25)
    assert [hall.wait(room, seconds) for seconds in (21, 200)] == ["playing", "finished"]


def test_a_match_that_is_stopped_during_the_wait_returns_the_stakes(chainless_hall):
    hall = chainless_hall
    room, clients, _ = ready_without_boards(hall)
    closing.close_if_over(room_id=room.pk, now=hall.clock.now, abort="staff")
    assert (hall.wait(room, 30), hall.tickets) == ("void", ["5", "5", "5"])
    assert "This game is void" in clients[0].get(room.get_absolute_url()).text


@commits
def test_the_call_and_ready_travel_on_the_socket(chainless_hall):
    hall = chainless_hall
    room = hall.open()
    ready, clients = READY | {"room": str(room.pk)}, [client_of(player) for player in hall.players]

    async def scenario(connect):
        host, guest, stranger, visitor = tabs = [
            await connect(each, "/ws/live/") for each in (*clients, None)
        ]
        for tab in tabs:
            await tab.hear()
        await do(hall.join, room, 1)
        call = (await hear_until(host, lambda news: "call" in news))["call"]
        assert (call["page"], "Get ready" in call["text"]) == (room.get_absolute_url(), True)
        for tab in (stranger, visitor):
            assert "no seat" in (await tab.say(ready))["message"]
        assert (await visitor.say(ready | {"bytes": "zz"}))["code"] == "malformed"
        for tab in (host, guest):
            await tab.socket.send_json_to(ready)
            await hear_until(tab, lambda answer: answer == {"type": "ready", "room": str(room.pk)})
        assert (await hear_until(host, lambda news: "call" in news))["call"]["starts_at"]

    with_sockets(hall.clock, scenario)
    assert [bytes(run.player_bytes) for run in hall.runs(room)] == [b"\xab" * 16] * 2


@commits
def test_a_player_whose_request_is_refused_gets_more_time_and_can_still_get_ready(
    chainless_hall, monkeypatch
):
    hall = chainless_hall
    room = hall.open(wait_s=30)
    hall.join(room, 1)
    hall.ready(room, 0)
    hall.wait(room, 29)
    cookie = f"sessionid={client_of(hall.players[1]).session.session_key}".encode()
    monkeypatch.setattr(turns, "MAX_WAIT_S", 0.05)

    async def scenario(connect):
        site = Pages()
        site.lanes.games = turns.Lane("games", threads=0)
        asked = HttpCommunicator(site, "GET", room.get_absolute_url(), headers=[(b"cookie", cookie)])
        assert (await asked.get_response(20))["status"] == 503
        async with asyncio.timeout(20):
            while not delays.excused_until([hall.players[1].pk], now=hall.clock.now):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    with_sockets(hall.clock, scenario)
    assert hall.wait(room, 20) == "full"
    hall.ready(room, 1)
    assert hall.wait(room) == "playing"


def test_in_a_tournament_only_a_delayed_players_match_waits(arena):  # noqa: F811
    arena.started(4)
    for player in arena.players[:2]:
        arena.ready(next(room for room in arena.rooms if room.seats.filter(player=player)), player)
    arena.wait(25)
    delay(arena.players[3], arena.clock)
    arena.wait(10)
    assert arena.called == [[1, 4]]
    arena.wait(25)
    assert arena.called == [[1, 2]]


def test_delays_hold_a_room_for_ten_minutes_at_most_and_then_cost_no_fee(chainless_hall):
    hall = chainless_hall
    room = hall.open(wait_s=30)
    hall.join(room, 1)
    deadline = hall.clock.now + timedelta(seconds=30 + starting.MAX_EXTENSION_S)
    while hall.wait(room, 25) == "full":
        delay(hall.players[1], hall.clock)
    assert (room.ended_at, hall.tickets) == (deadline, ["4.918", "5", "5"])


def test_while_the_site_is_behind_nobody_is_absent_from_a_tournament(arena):  # noqa: F811
    arena.started(4)
    first_round = arena.called
    for _ in range(4):
        delays.note_everyone(now=arena.clock.now)
        arena.wait(25)
    assert arena.called == first_round
    arena.wait(10)
    assert arena.called != first_round


def test_while_the_site_is_behind_a_match_waits_for_its_boards_but_not_for_ever(chainless_hall):
    hall = chainless_hall
    room, _, _ = ready_without_boards(hall)
    waits = 0
    while Room.objects.get(pk=room.pk).boards_by:
        delays.note_everyone(now=hall.clock.now)
        hall.wait(room, 21)
        waits += 1
    assert (waits, starts_in_s(room, hall)) == (1 + starting.MAX_EXTENSION_S // 20, 5)
