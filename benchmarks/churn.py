"""Players in 30 s duels who start again at once, through the lobby and the room's pages."""

import asyncio
import time
from statistics import median
from typing import Any

from benchmarks import playing, stage
from benchmarks.browser import Browser, Busy, Network
from benchmarks.cpu import cpu_s, p99
from benchmarks.crowd import Seat, seat_crowd
from benchmarks.playing import Timings
from tests.site import Site

TERMS = {"tickets": 1, "duration_s": 30, "wait_s": 30}
MOVES_ALONE_S = 10
# About a duel with its pages. The first duels end spread over this, and so do all later ones.
CYCLE_S = 42
NEWCOMERS = 0.1  # the share of duels whose players have no file cached
TRY_AGAIN_S = 10
FINISHED = "rooms_room WHERE status = 'finished'"


def measure(players: int = 300, seconds: int = 60, servers: bool = False) -> dict[str, float]:
    with stage.running_site(with_servers=servers, with_anvil=True) as site:
        seats = seat_crowd(site, players // 2 * 2, tickets="bought")
        figures = stage.run_clients(Churn(site).run(seats, seconds))
        audit = site.fif("audit")
        assert audit.returncode == 0, audit.stdout + audit.stderr
        assert "Traceback" not in site.output, site.output
        return figures


class Churn:
    def __init__(self, site: Site) -> None:
        self.site, self.network, self.timings = site, Network(site.port), Timings()

    async def run(self, seats: list[Seat], seconds: int) -> dict[str, float]:
        """All begin in long duels, in which the cost of a move is measured."""
        network, timings, pid = self.network, self.timings, self.site.process.pid
        browsers = [Browser(network, seat.session, is_new=False) for seat in seats]
        quits = [asyncio.Event() for _ in seats[::2]]
        async with network.tasks as tasks:
            pairs = []
            for number, event in enumerate(quits):
                pair = browsers[2 * number : 2 * number + 2]
                await asyncio.gather(*(each.open(f"/rooms/{seats[2 * number].room}/") for each in pair))
                pairs.append(tasks.create_task(self._keep_playing(*pair, quits=event)))
            while sum(map(len, timings.first_deals.values())) < len(seats):  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            await asyncio.sleep(2)
            timings.waits_ms, before_s = [], cpu_s(pid)
            await asyncio.sleep(MOVES_ALONE_S)
            move_s = (cpu_s(pid) - before_s) / len(timings.waits_ms)
            for event in quits:
                event.set()
                await asyncio.sleep(CYCLE_S / len(quits))
            await self._until_finished(len(quits) + 1)
            figures = await self._watch(seconds, move_s)
            for task in pairs:
                task.cancel()
            await asyncio.gather(*(browser.close() for browser in browsers))
        return {"players": len(seats)} | figures

    async def _until_finished(self, duels: int) -> None:
        while stage.count(self.site, FINISHED) < duels:  # noqa: ASYNC110
            await asyncio.sleep(0.5)

    async def _watch(self, seconds: int, move_s: float) -> dict[str, float]:
        site, timings, counts = self.site, self.timings, self.network.counts
        tables = FINISHED, "wallet_batch WHERE status = 'released'"
        before = [stage.count(site, rows) for rows in tables]
        timings.waits_ms, before_s, began = [], cpu_s(site.process.pid), time.monotonic()
        timings.first_deals.clear()
        counts.clear()
        await asyncio.sleep(seconds)
        await self._until_finished(before[0] + 1)
        used_s, took_s = cpu_s(site.process.pid) - before_s, time.monotonic() - began
        duels, batches = (stage.count(site, rows) - was for rows, was in zip(tables, before, strict=True))
        return {
            "duels": duels,
            "moves": len(timings.waits_ms),
            "median_ms": round(median(timings.waits_ms), 1),
            "p99_ms": p99(timings.waits_ms),
            "first_deals_apart_p99_ms": p99(timings.gaps_ms),
            "cpu_percent": round(100 * used_s / took_s),
            "cpu_us_per_move": round(1e6 * move_s),
            "cpu_ms_per_duel": round(1000 * (used_s - move_s * len(timings.waits_ms)) / duels),
            **{
                f"{name}_per_duel": round(counts[name] / duels, 1)
                for name in ("requests", "files", "sockets")
            },
            "batches": batches,
            "refused": counts["refused"] + counts["503"] + counts["failed"],
            "refused_in_words": counts["refused"],
        }

    async def _keep_playing(self, host: Browser, guest: Browser, *, quits: asyncio.Event) -> None:
        await asyncio.gather(*(playing.play(self.site, each, self.timings, quits) for each in (host, guest)))
        while True:
            for each in (host, guest):
                each.cached = set() if self.network.chance.random() < NEWCOMERS else None
            await playing.think(host)
            await asyncio.gather(self._insist(host, "/duel/"), self._insist(guest, "/duel/"))
            await self._pay(host, TERMS)
            await playing.think(guest)
            await self._insist(guest, host.path)
            if await self._pay(guest, {"player_bytes": "c" * 32}):
                await asyncio.gather(self._play(host), self._play(guest))

    async def _play(self, browser: Browser) -> None:
        await playing.get_ready(browser)
        await playing.play(self.site, browser, self.timings)

    async def _pay(self, browser: Browser, fields: dict[str, Any]) -> bool:
        """Return False if the page has no form any more."""
        while 'name="once"' in browser.html:
            once = browser.field("once")
            await playing.think(browser)
            await self._insist(browser, browser.path, fields | {"once": once})
            if 'data-stage="seated"' in browser.html:
                return True
            self.network.counts["refused"] += 1
            await asyncio.sleep(TRY_AGAIN_S)
        return False

    async def _insist(self, browser: Browser, path: str, form: dict[str, object] | None = None) -> None:
        while True:
            try:
                return await browser.open(path, form)
            except Busy:
                await asyncio.sleep(TRY_AGAIN_S)
