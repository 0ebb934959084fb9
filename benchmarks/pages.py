"""The web process's CPU for one request, from the players of a duel that has just been settled."""

import asyncio
import time

from benchmarks import playing, stage
from benchmarks.browser import FILES_OF_A_PAGE, Browser, Network
from benchmarks.churn import TERMS
from benchmarks.cpu import cpu_s
from benchmarks.crowd import Seat, seat_crowd
from tests.site import Site

EACH_S = 3
OPEN_ROOMS = 10


def measure(servers: bool = False) -> dict[str, float]:
    with stage.running_site(with_servers=servers, with_anvil=True) as site:
        hosts = seat_crowd(site, OPEN_ROOMS, size=0, tickets="bought")
        return asyncio.run(_run(site, seat_crowd(site, 2, duration_s=30, tickets="bought"), hosts))


async def _run(site: Site, seats: list[Seat], hosts: list[Seat]) -> dict[str, float]:
    network, pid, room = Network(site.port), site.process.pid, f"/rooms/{seats[0].room}/"
    browsers = [Browser(network, seat.session, is_new=False) for seat in seats + hosts]
    figures = {}
    async with network.tasks:
        for each in browsers[:2]:
            await each.open(room)
        await asyncio.gather(*(playing.play(site, each, playing.Timings()) for each in browsers[:2]))
        for each in browsers[2:]:
            await each.open("/duel/")
            await each.open("/duel/", TERMS | {"wait_s": 600, "once": each.field("once")})
        await browsers[2].open(f"{browsers[2].path}leave/", {"leave": 1})
        await browsers[2].open("/duel/")  # As on any site with a crowd, someone has the lobby open.
        winner, loser = await _winner_and_loser(browsers[:2], room)
        before_s = cpu_s(pid)
        await asyncio.sleep(EACH_S)
        idle_share = (cpu_s(pid) - before_s) / EACH_S
        script = next(each for each in FILES_OF_A_PAGE.findall(loser.html) if each.endswith("site.js"))
        paths = {"livez": "/livez", "static": script, "home": "/", "lobby": "/duel/", "result": room}
        for name, path in (paths | {"winners_result": room}).items():
            player = winner if name == "winners_result" else loser
            await player.request(path)
            count, before_s, began = 0, cpu_s(pid), time.monotonic()
            while time.monotonic() < began + EACH_S:
                await player.request(path)
                count += 1
            used_s = cpu_s(pid) - before_s - idle_share * (time.monotonic() - began)
            figures[f"{name}_cpu_ms"] = round(1000 * used_s / count, 1)
        await asyncio.gather(*(browser.close() for browser in browsers))
    return figures | {"idle_cpu_percent": round(100 * idle_share, 1)}


async def _winner_and_loser(pair: list[Browser], room: str) -> list[Browser]:
    """Once the prize can be claimed. From then on, the winner's page asks the chain whether it has been."""
    async with asyncio.timeout(60):
        while True:
            for order in (pair, pair[::-1]):
                if "Claim in your wallet" in (await order[0].request(room))[1]:
                    return order
            await asyncio.sleep(1)
