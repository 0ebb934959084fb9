"""Whole staked races of nine connected players on one web process; and who wins races of equal bots."""

import asyncio
import json
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from uuid import UUID

from benchmarks.cpu import cpu_s, p99
from benchmarks.crowd import listen, seat_crowd
from benchmarks.racers import Racer
from benchmarks.stage import count, query, run_clients, running_site
from race.rules.course import LANES
from race.rules.state import TICK_MS
from tests.site import Site, wait_for

ROOT = Path(__file__).parents[1]
ARRIVING_S, LONGEST_S = 10, 240


def measure(players: int = 20 * LANES, servers: bool = False) -> dict[str, float]:
    """A tick's lateness is from when it was due until a player has its snapshot."""
    races = max(1, players // LANES)
    with running_site(with_servers=servers) as site:
        seats = seat_crowd(site, races * LANES, size=LANES, duration_s=180, game_key="race")
        racers, before_s = [Racer(seat.room, seat.session) for seat in seats], cpu_s(site.process.pid)
        run_clients(_race(site, racers))
        used_s = cpu_s(site.process.pid) - before_s
        wait_for(lambda: count(site, "engine_record") == races, "the records")
        games = query(site, "SELECT uid, started_at, CAST(pauses AS text) FROM engine_game")
    clocks = {UUID(str(uid)): (_epoch_s(at), json.loads(pauses)) for uid, at, pauses in games}
    late_ms = [
        1000 * (at - _due_s(*clocks[UUID(racer.room)], turn * TICK_MS))
        for racer in racers
        for turn, at, _ in racer.snapshots
    ]
    spans_s = [racer.snapshots[-1][1] - racer.snapshots[0][1] for racer in racers]
    rates = [sum(size for *_, size in racer.snapshots) / s for racer, s in zip(racers, spans_s, strict=True)]
    return {
        "races": races,
        "median_ms": round(median(late_ms), 1),
        "p99_ms": p99(late_ms),
        "kb_per_player_s": round(max(rates) / 1000, 1),
        "inputs_per_player_s": round(sum(racer.inputs for racer in racers) / sum(spans_s), 2),
        "cpu_percent": round(100 * used_s / max(spans_s)),
        "pauses": sum(len(pauses) for _, pauses in clocks.values()),
    }


def balance() -> dict[str, float]:
    return _simulate("balance.mjs")


def equipment() -> dict[str, float]:
    return _simulate("equipment.mjs")


def _simulate(script: str) -> dict[str, float]:
    node = ["node", "--import", (ROOT / "tests/scripts/static.mjs").as_uri()]
    figures: dict[str, float] = json.loads(subprocess.check_output([*node, ROOT / "benchmarks" / script]))
    return figures


async def _race(site: Site, racers: list[Racer]) -> None:
    """The races begin one after another. Each player also has the socket of their page, as in a browser."""
    rooms = list(dict.fromkeys(each.room for each in racers))

    async def join(racer: Racer) -> None:
        await asyncio.sleep(ARRIVING_S * rooms.index(racer.room) / len(rooms))
        page = await listen(site.port, racer.room, racer.session)
        await racer.fly(site.port)
        page.cancel()

    async with asyncio.timeout(LONGEST_S):
        await asyncio.gather(*map(join, racers))


def _due_s(start_s: float, pauses: list[list[int]], at_ms: int) -> float:
    delay_ms = max((delayed_ms for paused_ms, delayed_ms in pauses if paused_ms < at_ms), default=0)
    return start_s + (at_ms + delay_ms) / 1000


def _epoch_s(at: datetime | str) -> float:
    return (at if isinstance(at, datetime) else datetime.fromisoformat(at).replace(tzinfo=UTC)).timestamp()
