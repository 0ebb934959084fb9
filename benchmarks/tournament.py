"""A knockout of 30 s matches whose players are all present, with spectators on its page."""

import asyncio
import time
from contextlib import suppress
from statistics import median
from uuid import UUID

from benchmarks import playing, stage
from benchmarks.browser import Browser, Busy, Network
from benchmarks.cpu import cpu_s, p99
from benchmarks.crowd import Seat, seat_crowd
from benchmarks.playing import Timings
from tests.site import Site

NEWCOMER_EVERY = 10  # has no file cached
ARRIVALS_PER_S = 15
EVENT = "tournaments_event WHERE tickets > 0"  # Every site also has a free daily race.


def measure(
    players: int = 256, spectators: int = 200, seconds: int = 1800, servers: bool = False
) -> dict[str, float]:
    """From the start to the final's end, or for `seconds` if that is sooner."""
    with stage.running_site(with_servers=servers, with_anvil=True) as site:
        start_in_s = 5 + (players + spectators) // ARRIVALS_PER_S
        seats = seat_crowd(site, players, size=0, duration_s=30, tickets="bought", event_in_s=start_in_s)
        figures = stage.run_clients(_run(site, seats, spectators, seconds))
        assert "Traceback" not in site.output, site.output
        return figures


async def _run(site: Site, seats: list[Seat], spectators: int, seconds: int) -> dict[str, float]:
    network, timings, pid = Network(site.port), Timings(), site.process.pid
    page = f"/tournaments/{UUID(str(stage.query(site, f'SELECT id FROM {EVENT}')[0][0]))}/"
    sessions = [seat.session for seat in seats] + [""] * spectators
    browsers = [Browser(network, each, is_new=not n % NEWCOMER_EVERY) for n, each in enumerate(sessions)]

    async def until_status(*statuses: str) -> None:
        while stage.query(site, f"SELECT status FROM {EVENT}")[0][0] not in statuses:  # noqa: ASYNC110
            await asyncio.sleep(1)

    async with network.tasks as tasks:
        visits = []
        for browser in browsers:
            visits.append(tasks.create_task(_take_part(site, browser, page, timings)))
            await asyncio.sleep(1 / ARRIVALS_PER_S)
        await until_status("running")
        before_s, began = cpu_s(pid), time.monotonic()
        with suppress(TimeoutError):
            await asyncio.wait_for(until_status("finished", "cancelled"), seconds)
        used_s, took_s = cpu_s(pid) - before_s, time.monotonic() - began
        for visit in visits:
            visit.cancel()
        await asyncio.gather(*(browser.close() for browser in browsers))
    return {
        "players": len(seats),
        "spectators": spectators,
        "seconds": round(took_s),
        "matches": stage.count(site, "rooms_room WHERE status = 'finished'"),
        "absent": stage.count(site, "tournaments_slot WHERE outcome = 'absent'"),
        "requests": network.counts["requests"],
        "refused": network.counts["503"] + network.counts["failed"],
        "slowest_page_s": round(max(network.waits_s), 1),
        "median_ms": round(median(timings.waits_ms), 1),
        "p99_ms": p99(timings.waits_ms),
        "first_deals_apart_p99_ms": p99(timings.gaps_ms),
        "cpu_percent": round(100 * used_s / took_s),
    }


async def _take_part(site: Site, browser: Browser, page: str, timings: Timings) -> None:
    """Between matches, and once they are out, players wait on the tournament's page."""
    played: set[str] = set()

    def calls() -> list[str]:
        return [each for each in browser.calls if each not in played]

    async def go(path: str) -> None:
        while True:
            with suppress(Busy):
                return await browser.open(path)
            await playing.think(browser)

    while True:
        if not calls():
            await go(page)
        await browser.until(calls)
        played.add(room := calls()[0])
        await playing.think(browser)
        await go(room)
        await playing.get_ready(browser)
        await playing.play(site, browser, timings)
        await playing.think(browser)
