"""Many players in staked matches on one web process, each moving once a second.

Linux only: it reads /proc.
"""

import asyncio
import gc
import os
import sys
import tempfile
import time
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from statistics import median, quantiles
from typing import Any

from benchmarks.browsing import Browsers
from benchmarks.crowd import Player, Seat, listen, open_socket, seat_crowd
from chaos.stack import WORKER, descendants
from tests import servers
from tests.site import Site, wait_for

SETTLING_S = 5
CONNECTING_AT_ONCE = 20
# Painted cards take a minute to make, and depend only on the secret key.
CARDS = Path(tempfile.gettempdir()) / f"fif-bench-cards-{os.getuid()}"


@dataclass(frozen=True)
class Load:
    players: int = 500
    seconds: int = 30
    seats: int = 2  # in one more room, if more than two
    spectators: int = 0  # of that room
    newcomers: int = 0  # a second, at a site that is full
    browsing: bool = False
    servers: bool = False  # PostgreSQL, Redis and Celery


@dataclass(frozen=True)
class Sample:
    waits_ms: list[float]
    cpu_s: float
    other_cpu_s: float  # of the node, the painters, PostgreSQL, Redis and Celery
    memory_kb: int

    @property
    def cpu_us(self) -> float:
        return 1e6 * self.cpu_s / len(self.waits_ms)

    @property
    def p99_ms(self) -> float:
        return round(quantiles(self.waits_ms, n=100)[98], 1)


def measure(load: Load) -> dict[str, float]:
    with _site(load) as site:
        idle_kb = _memory_kb(site.process.pid)
        large = load.seats if load.seats > 2 else 0
        seats = seat_crowd(site, load.players - large) + (
            seat_crowd(site, large, size=large) if large else []
        )
        samples, answers = asyncio.run(_play(site, seats, load))
    echo = _echo(load.players)
    whole = Sample(
        [wait for each in samples for wait in each.waits_ms],
        sum(each.cpu_s for each in samples),
        sum(each.other_cpu_s for each in samples),
        samples[-1].memory_kb,
    )
    return {
        "players": len(seats),
        "moves": len(whole.waits_ms),
        "median_ms": round(median(whole.waits_ms), 1),
        "p99_ms": whole.p99_ms,
        "cpu_us_per_move": round(whole.cpu_us),
        "cpu_us_first_third": round(samples[0].cpu_us),
        "cpu_us_last_third": round(samples[-1].cpu_us),
        "other_cpu_us_per_move": round(1e6 * whole.other_cpu_s / len(whole.waits_ms)),
        "echo_cpu_us": round(echo.cpu_us),
        "echo_p99_ms": echo.p99_ms,
        "cpu_ratio": round(whole.cpu_us / echo.cpu_us, 2),
        "idle_mb": round(idle_kb / 1000),
        "kb_per_player_first_third": round((samples[0].memory_kb - idle_kb) / len(seats)),
        "kb_per_player_second_third": round((samples[1].memory_kb - idle_kb) / len(seats)),
        "kb_per_player": round((whole.memory_kb - idle_kb) / len(seats)),
        **answers,
    }


@contextmanager
def _site(load: Load) -> Iterator[Site]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        CARDS.mkdir(exist_ok=True)
        (folder / "data").mkdir()
        (folder / "data/cards").symlink_to(CARDS)
        environment = {
            "FIF_PAINT_AHEAD": "1",
            "FIF_SECRET_KEY": "benchmark",
            "FIF_MOST_LIVE_RUNS": str(load.players),
        }
        if load.servers:
            environment["DATABASE_URL"] = stack.enter_context(servers.postgres())
            environment["REDIS_URL"] = stack.enter_context(servers.redis(folder))
        site = Site(folder, arguments=["--no-timers"] * load.servers, **environment)
        site.fif("pictures", "paint").check_returncode()
        stack.enter_context(site)
        for role in (WORKER.split(), ["beat"]) if load.servers else ():
            celery = [sys.executable, "-m", "celery", "-A", "fifsite", *role]
            stack.enter_context(servers.running(celery, env=site.environment, cwd=folder))
        yield site


async def _play(site: Site, seats: list[Seat], load: Load) -> tuple[list[Sample], dict[str, int]]:
    players, door = [Player(seat) for seat in seats], asyncio.Semaphore(CONNECTING_AT_ONCE)

    async def enter(player: Player) -> "asyncio.Task[None]":
        async with door:
            await player.sit(site.port)
            return await listen(site.port, player.seat.room, player.seat.session)

    async def move(number: int) -> float:
        player = players[number]
        assert player.state["status"] == "playing", "A game ended under the load."
        chosen, began = player.best_move(), time.perf_counter()
        await player.move(chosen)
        return time.perf_counter() - began

    listeners = await asyncio.gather(*map(enter, players))
    listeners += [await listen(site.port, seats[-1].room) for _ in range(load.spectators)]
    browsers = Browsers(site.url)
    async with browsers.http, asyncio.TaskGroup() as group:
        requests = [group.create_task(each) for each in await _requests(browsers, seats, load)]
        samples = await _each_second(move, len(players), site.process.pid, [load.seconds / 3] * 3)
        for task in listeners + requests:
            task.cancel()
    await asyncio.gather(*(player.socket.close() for player in players), *listeners, return_exceptions=True)
    return samples, browsers.answers


async def _requests(browsers: Browsers, seats: list[Seat], load: Load) -> list[Coroutine[Any, Any, None]]:
    requests, chance = [browsers.keep_knocking(load.newcomers)] if load.newcomers else [], Random(1)
    if load.browsing:
        room = seats[-1].room
        for viewers in (seats, [replace(seats[-1], session="")] * load.spectators):
            polls = await browsers.polls_of(f"/rooms/{room}/", viewers[-1].session) if viewers else {}
            requests += [
                browsers.keep_polling(source.replace(room, viewer.room), every_s, viewer.session, chance)
                for viewer in viewers
                for source, every_s in polls.items()
            ]
    return requests


def _echo(count: int) -> Sample:
    port = servers.free_port()

    async def play(pid: int) -> Sample:
        sockets = [await open_socket(port, "/") for _ in range(count)]

        async def move(number: int) -> float:
            began = time.perf_counter()
            await sockets[number].send('{"type": "shuffle", "turn": 100}')
            await sockets[number].recv()
            return time.perf_counter() - began

        (sample,) = await _each_second(move, count, pid, [10])
        await asyncio.gather(*(socket.close() for socket in sockets))
        return sample

    daphne = [
        sys.executable,
        "-m",
        "daphne",
        "-v",
        "0",
        "-b",
        "127.0.0.1",
        "-p",
        str(port),
        "benchmarks.echo:application",
    ]
    with servers.running(daphne, cwd=Path(__file__).parents[1]) as server:
        wait_for(lambda: servers.accepts(port), "the echo server")
        return asyncio.run(play(server.pid))


async def _each_second(
    move: Callable[[int], Awaitable[float]], count: int, pid: int, spans_s: list[float]
) -> list[Sample]:
    """The players' moves are spread evenly over each second. The first few seconds are not counted."""
    waits_ms: list[float] = []
    others = [each for each in descendants(os.getpid()) if each != pid]
    gc.disable()  # A pause of this process would pass for the server's.

    async def keep_moving(number: int) -> None:
        due = began + number / count
        while True:
            await asyncio.sleep(due - time.monotonic())
            wait_s = await move(number)
            waits_ms.append(1000 * wait_s)
            due = max(due + 1, time.monotonic() + 0.3)  # Two shuffles must be 250 ms apart.

    began, samples = time.monotonic(), []
    async with asyncio.TaskGroup() as group:
        movers = [group.create_task(keep_moving(number)) for number in range(count)]
        await asyncio.sleep(SETTLING_S)
        for span_s in spans_s:
            waits_ms, cpu_before_s, other_before_s = [], _cpu_s(pid), _total_cpu_s(others)
            await asyncio.sleep(span_s)
            samples.append(
                Sample(
                    waits_ms[:],
                    _cpu_s(pid) - cpu_before_s,
                    _total_cpu_s(others) - other_before_s,
                    _memory_kb(pid),
                )
            )
        for mover in movers:
            mover.cancel()
    gc.enable()
    return samples


def _cpu_s(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _total_cpu_s(pids: list[int]) -> float:
    total = 0.0
    for pid in pids:
        with suppress(OSError):  # PostgreSQL's workers come and go.
            total += _cpu_s(pid)
    return total


def _memory_kb(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") // 1000
