"""A race on real sockets, through two web processes, one of which is killed."""

import asyncio
import json
import os
import signal
from contextlib import ExitStack, suppress

import psycopg
import pytest
import redis
from websockets import ConnectionClosed

from benchmarks.crowd import open_socket, seat_crowd
from benchmarks.racers import Racer
from tests.site import Site, wait_for

pytestmark = pytest.mark.lengthy
HALFWAY = 1000
# Of the racer in the first tab, which the second hears of too.
FOULS = ("cooldown", "blocked", "out_of_range")
BAD_INPUTS = [
    ({"type": "jump", "turn": 10**6}, "too_early"),
    ({"type": "jump", "turn": 0, "seat": 1}, "malformed"),
    ({"type": "cast", "turn": 0, "slot": 0, "target": 9}, "malformed"),
    ({"type": "away", "turn": 0}, "malformed"),
]


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.05)


async def refusal_of(socket, message):
    await socket.send(json.dumps(message))
    while (code := json.loads(await socket.recv()).get("code")) is None or code in FOULS:
        pass
    return code


async def misbehave(port, seat):
    """From a second tab, and as a spectator."""
    tab, spectator = [await open_socket(port, f"/ws/race/{seat.room}/", each) for each in (seat.session, "")]
    while json.loads(await tab.recv())["status"] != "playing":
        pass
    for message, code in BAD_INPUTS:
        assert await refusal_of(tab, message) == code
    assert await refusal_of(spectator, {"type": "jump", "turn": 0}) == "not_playing"
    with suppress(ConnectionClosed):
        for _ in range(100):
            await tab.send(json.dumps({"type": "jump", "turn": 10**6}))
    with suppress(ConnectionClosed):
        async for _ in tab:
            pass
    assert tab.close_code == 4429
    return spectator  # It reads no more.


async def freeze_redis(url, racers):
    """For longer than a lost connection has to come back. The race stands still meanwhile."""
    with redis.Redis.from_url(url) as server:
        pid, turn = server.info()["process_id"], racers[0].state["turn"]
    os.kill(pid, signal.SIGSTOP)
    try:
        await asyncio.sleep(20)
    finally:
        os.kill(pid, signal.SIGCONT)
    assert racers[0].state["turn"] < turn + 200


def test_a_race_outlives_a_frozen_redis_and_the_death_of_its_process(tmp_path, postgres_url, redis_url):
    shared = {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url, "FIF_DATA_DIR": str(tmp_path / "data")}
    with ExitStack() as stack:
        doomed, heir = (stack.enter_context(Site(tmp_path / name, **shared)) for name in ("one", "two"))
        database = stack.enter_context(psycopg.connect(postgres_url, autocommit=True))
        database.execute("update engine_heartbeat set longest_gap_s = 600")
        seats = seat_crowd(doomed, 3, size=3, duration_s=180, game_key="race")
        racers = [Racer(seat.room, seat.session) for seat in seats]

        async def race():
            flights = [asyncio.create_task(each.fly(doomed.port)) for each in racers]
            await until(lambda: all(each.state.get("turn", 0) > 210 for each in racers))
            # The first process holds the race by now. One player goes over to the second.
            flights[2].cancel()
            flights[2] = asyncio.create_task(racers[2].fly(heir.port))
            silent = await misbehave(heir.port, seats[2])
            await freeze_redis(redis_url, racers)
            await until(lambda: racers[2].state["turn"] >= HALFWAY)
            doomed.stop(signal.SIGKILL)
            lost = await asyncio.gather(*flights[:2], return_exceptions=True)
            assert all(isinstance(each, ConnectionClosed) for each in lost)
            await asyncio.gather(*(each.fly(heir.port) for each in racers[:2]), flights[2])
            silent.transport.abort()

        asyncio.run(asyncio.wait_for(race(), 300))
        [text] = wait_for(lambda: database.execute("select text from engine_record").fetchone(), "the record")
        (tmp_path / "record.json").write_text(text)
        assert heir.fif("verify", str(tmp_path / "record.json")).returncode == 0
        [(pauses,)] = database.execute("select pauses from engine_game").fetchall()
    record = json.loads(text)
    assert [player["result"]["ending"] for player in record["players"]] == ["finished"] * 3
    assert racers[0].state["wizards"] == racers[1].state["wizards"] == racers[2].state["wizards"]
    # It stood still at the last chunk, and everyone flew on by hand from there.
    paused_ms = next(at_ms for at_ms, _ in pauses if at_ms > 50 * HALFWAY - 3000)
    assert {move.get("seat") for move in record["moves"] if move["at_ms"] > paused_ms} == {None, 0, 1, 2}
    assert "Traceback" not in doomed.output + heir.output
