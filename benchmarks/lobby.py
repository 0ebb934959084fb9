"""Many open lobby pages, while a room is opened every second and lapses 30 s later."""

import asyncio
import time
from statistics import median
from uuid import uuid4

from benchmarks import stage
from benchmarks.browser import Browser, Network
from benchmarks.churn import TERMS
from benchmarks.cpu import cpu_s
from benchmarks.crowd import Seat, seat_crowd
from tests.site import Site

OPENING_AT_ONCE = 4
NEWCOMER_EVERY = 50  # has no file cached
LOGGED_IN_EVERY = 4
SHOWN_WITHIN_S = 20
# Until as many rooms lapse as open.
SETTLING_S = 32


def measure(spectators: int = 1000, seconds: int = 30, servers: bool = False) -> dict[str, float]:
    with stage.running_site(with_servers=servers, with_anvil=True) as site:
        hosts = SETTLING_S + seconds
        seats = seat_crowd(site, hosts + spectators // LOGGED_IN_EVERY, size=0, tickets="bought")
        return stage.run_clients(_run(site, seats[:hosts], seats[hosts:], spectators))


async def _run(site: Site, hosts: list[Seat], members: list[Seat], count: int) -> dict[str, float]:
    network, pid, door = Network(site.port), site.process.pid, asyncio.Semaphore(OPENING_AT_ONCE)
    sessions = [seat.session for seat in members] + [""] * (count - len(members))
    pages = [Browser(network, each, is_new=not n % NEWCOMER_EVERY) for n, each in enumerate(sessions)]

    async def enter(page: Browser) -> None:
        async with door:
            await page.open("/duel/")
            await page.until(lambda: page.heard)

    async def open_room(seat: Seat) -> float:
        """How long it took, from the press of the button until the last page showed the room."""
        host, room = Browser(network, seat.session, is_new=False), str(uuid4())
        await host.open("/duel/")
        began = time.monotonic()
        async with asyncio.timeout(SHOWN_WITHIN_S):
            await asyncio.gather(host.open("/duel/", TERMS | {"once": room}), shown_everywhere(room))
        took_s = time.monotonic() - began
        await host.close()
        return 1000 * took_s

    async def shown_everywhere(room: str) -> None:
        for page in pages:
            await page.until(lambda: room in page.shared)  # noqa: B023

    async with network.tasks as tasks:
        await asyncio.gather(*map(enter, pages))
        openings = []
        for number, seat in enumerate(hosts):
            if number == SETTLING_S:
                before_s, began = cpu_s(pid), time.monotonic()
                network.counts.clear()
            openings.append(tasks.create_task(open_room(seat)))
            await asyncio.sleep(1)
        used_s, took_s = cpu_s(pid) - before_s, time.monotonic() - began
        delays_ms = (await asyncio.gather(*openings))[SETTLING_S:]
        await asyncio.gather(*(page.close() for page in pages))
    return {
        "pages": count,
        "cpu_percent": round(100 * used_s / took_s),
        "on_every_page_median_ms": round(median(delays_ms)),
        "on_every_page_slowest_ms": round(max(delays_ms)),
        "requests": network.counts["requests"],
        "refused": network.counts["503"] + network.counts["failed"],
    }
