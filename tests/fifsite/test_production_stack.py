"""Two web processes on PostgreSQL and Redis, with the deadlines left to a real Celery worker."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from benchmarks.crowd import Player, open_socket, seat_crowd
from tests.guest import Guest, hear, say
from tests.servers import running
from tests.site import Site, wait_for

CELERY = [sys.executable, "-m", "celery", "-A", "fifsite"]
WORKER = [*CELERY, "worker", "--pool", "threads", "--concurrency", "2"]
POOL = 6
IDLE_S = 80


def sql(url, statement):
    with psycopg.connect(url) as database:
        cursor = database.execute(statement)
        return cursor.fetchall() if cursor.description else None


def share_a_run_between_processes(one, two):
    guest = Guest(one)
    with guest.connect(one) as first:
        hear(first)
        with guest.connect(two) as second:
            hear(second)
            assert say(first, type="ping") == say(second, type="ping") == {"type": "pong"}
            assert say(first, type="shuffle", turn=0)["images"] == hear(second)["images"]
    return guest


async def play_a_duel_across_processes(seats, one, two):
    winner, loser = map(Player, seats)
    await asyncio.gather(winner.sit(one.port), loser.sit(two.port))
    async with await open_socket(two.port, f"/ws/live/?topic=room.{seats[0].room}") as spectator:
        await spectator.recv()
        while not await winner.move(winner.best_move()):
            pass
        while winner.state["score"] not in [
            line["score"] for line in json.loads(await spectator.recv()).get("standings", [])
        ]:
            pass
    assert await loser.move({"type": "quit"})
    await asyncio.gather(winner.socket.close(), loser.socket.close())


async def connections_while_500_connect(site, session, url):
    async def connected():
        socket = await open_socket(site.port, "/ws/live/", session)
        assert json.loads(await socket.recv()) == {"type": "listening"}
        return socket

    crowd, most = asyncio.gather(*(connected() for _ in range(500))), 0
    while not crowd.done():
        [(now,)] = await asyncio.to_thread(
            sql, url, "select count(*) from pg_stat_activity where application_name = 'one'"
        )
        most = max(most, now)
        await asyncio.sleep(0.2)
    await asyncio.gather(*(socket.close() for socket in await crowd))
    return most


@pytest.mark.lengthy
def test_games_span_processes_and_a_killed_worker_leaves_nothing_undone(tmp_path, postgres_url, redis_url):
    shared = {
        "DATABASE_URL": postgres_url,
        "REDIS_URL": redis_url,
        "FIF_DATA_DIR": str(tmp_path / "data"),
        "FIF_DATABASE_POOL": str(POOL),
    }
    with (
        Site(tmp_path / "one", arguments=["--no-timers"], PGAPPNAME="one", **shared) as one,
        Site(tmp_path / "two", arguments=["--no-timers"], **shared) as two,
        connect(f"ws://127.0.0.1:{one.port}/ws/live/", proxy=None) as idle,
    ):
        sql(postgres_url, "update engine_heartbeat set longest_gap_s = 600")
        idle_since = time.monotonic()
        celery = {"env": two.environment, "cwd": tmp_path}
        guest = share_a_run_between_processes(one, two)
        seats = seat_crowd(two, 2, tickets="bought")
        with running([*CELERY, "beat"], **celery):
            with running(WORKER, stop_with=signal.SIGKILL, **celery):
                # One task burns the tickets of the house's opening pot, and another books that.
                wait_for(
                    lambda: sql(postgres_url, "select 1 from wallet_batch where status = 'released'"),
                    "a batch",
                )
            asyncio.run(asyncio.wait_for(play_a_duel_across_processes(seats, one, two), 90))
            sql(
                postgres_url,
                "update engine_game set started_at = started_at - interval '1 hour' where mode = 'solo'",
            )
            sql(
                postgres_url,
                "update core_deadline set due_at = due_at - interval '1 hour' where kind = 'solo'",
            )
            room = f"{one.url}/rooms/{seats[0].room}/"
            assert "Out of lives" not in guest.http.get(guest.page).text
            assert sql(postgres_url, "select status from rooms_room") == [("playing",)]

            with running(WORKER, **celery):
                wait_for(
                    lambda: "Out of lives" in guest.http.get(guest.page).text, "the worker to end the run"
                )
                wait_for(
                    lambda: sql(postgres_url, "select units from wallet_reward") == [(20_000_000,)],
                    "the verdict",
                )
        assert "You win by" in httpx.get(room, cookies={"sessionid": seats[0].session}, trust_env=False).text
        audit = two.fif("audit")
        assert audit.returncode == 0, audit.stdout + audit.stderr
        assert 0 < asyncio.run(connections_while_500_connect(one, seats[0].session, postgres_url)) <= POOL

        # The core Redis layer would have dropped this socket after 5 s.
        time.sleep(max(0, idle_since + IDLE_S - time.monotonic()))
        idle.send('{"type": "ping"}')
        while json.loads(idle.recv(30)) != {"type": "pong"}:
            pass
    assert "Traceback" not in one.output + two.output


@pytest.mark.lengthy
def test_the_tests_marked_for_postgresql_pass_on_it(postgres_url):
    finished = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-m", "postgresql", "-p", "no:cacheprovider"],
        env=os.environ | {"DATABASE_URL": postgres_url},
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert finished.returncode == 0, finished.stdout[-5000:]
