"""Many players in staked matches on one web process, each moving once a second.

Linux only: it reads /proc.
"""

import asyncio
import os
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from benchmarks.browser import Browser, Busy, Network
from benchmarks.cpu import cpu_s, memory_kb, p99, total_cpu_s
from benchmarks.crowd import Player, Seat, listen, open_socket, seat_crowd
from benchmarks.stage import run_clients, running_site
from chaos.stack import descendants
from tests import servers
from tests.site import Site, wait_for

SETTLING_S = 5
CONNECTING_AT_ONCE = 20


@dataclass(frozen=True)
class Load:
    players: int
    seconds: int
    seats: int  # in one more room, if more than two
    spectators: int  # of that room
    newcomers: int  # a second, at a site that is full
    browsing: bool
    servers: bool  # PostgreSQL, Redis and Celery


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
        return p99(self.waits_ms)


def measure(
    players: int = 500,
    seconds: int = 30,
    seats: int = 2,
    spectators: int = 0,
    newcomers: int = 0,
    browsing: bool = False,
    servers: bool = False,
) -> dict[str, float]:
    return _measure(Load(players, seconds, seats, spectators, newcomers, browsing, servers))


def _measure(load: Load) -> dict[str, float]:
    with running_site(max_runs=load.players, with_servers=load.servers) as site:
        idle_kb = memory_kb(site.process.pid)
        large = load.seats if load.seats > 2 else 0
        seats = seat_crowd(site, load.players - large) + (
            seat_crowd(site, large, size=large) if large else []
        )
        samples, answers = run_clients(_play(site, seats, load))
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


async def _play(site: Site, seats: list[Seat], load: Load) -> tuple[list[Sample], dict[str, int]]:
    players, door = [Player(seat) for seat in seats], asyncio.Semaphore(CONNECTING_AT_ONCE)
    network, browsers, tasks = Network(site.port), list[Browser](), list[asyncio.Task[None]]()

    async def watch(room: str, session: str = "") -> None:
        if load.browsing:
            browsers.append(browser := Browser(network, session, is_new=False))
            await browser.open(f"/rooms/{room}/")
        else:
            tasks.append(await listen(site.port, room, session))

    async def enter(player: Player) -> None:
        async with door:
            await player.sit(site.port)
            await watch(player.seat.room, player.seat.session)

    async def move(number: int) -> float:
        player = players[number]
        assert player.state["status"] == "playing", "A game ended under the load."
        chosen, began = player.best_move(), time.perf_counter()
        await player.move(chosen)
        return time.perf_counter() - began

    async with network.tasks:
        await asyncio.gather(*map(enter, players))
        for _ in range(load.spectators):
            await watch(seats[-1].room)
        if load.newcomers:
            tasks.append(asyncio.create_task(_keep_knocking(network, load.newcomers)))
        network.counts.clear()
        samples = await _each_second(move, len(players), site.process.pid, [load.seconds / 3] * 3)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*(browser.close() for browser in browsers))
    await asyncio.gather(*(player.socket.close() for player in players), *tasks, return_exceptions=True)
    return samples, network.counts


async def _keep_knocking(network: Network, per_s: int) -> None:
    """New visitors who press "Play Solo"."""

    async def knock() -> None:
        visitor, is_refused = Browser(network), True
        try:
            with suppress(Busy):
                is_refused = (await visitor.request("/solo/", {"play": 1}))[0] == "/solo/"
            network.counts["newcomers_refused" if is_refused else "newcomers_not_refused"] += 1
        finally:
            await visitor.close()

    async with asyncio.TaskGroup() as group:
        while True:
            group.create_task(knock())
            await asyncio.sleep(1 / per_s)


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
        return run_clients(play(server.pid))


async def _each_second(
    move: Callable[[int], Awaitable[float]], count: int, pid: int, spans_s: list[float]
) -> list[Sample]:
    """The players' moves are spread evenly over each second. The first few seconds are not counted."""
    waits_ms: list[float] = []
    others = [each for each in descendants(os.getpid()) if each != pid]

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
            waits_ms, cpu_before_s, other_before_s = [], cpu_s(pid), total_cpu_s(others)
            await asyncio.sleep(span_s)
            samples.append(
                Sample(
                    waits_ms[:],
                    cpu_s(pid) - cpu_before_s,
                    total_cpu_s(others) - other_before_s,
                    memory_kb(pid),
                )
            )
        for mover in movers:
            mover.cancel()
    return samples
