"""The time that a match's socket gives, and what an outage does to it."""

import pytest

from engine.outages import heartbeat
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
