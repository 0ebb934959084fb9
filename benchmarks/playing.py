"""A person in a match of the picture game, from Ready to the result."""

import asyncio
import re
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from benchmarks import stage
from benchmarks.browser import Browser
from benchmarks.crowd import Player, Seat
from tests.site import Site

# As in session.js.
RESULT_AFTER_S, VERDICT_WITHIN_S = 0.9, 3.5
# A move a second on average, at a pace that the fair play check takes for a person's.
SIGMA = 0.35
MU = -(SIGMA**2) / 2
MIN_THOUGHT_S = 0.45


@dataclass
class Timings:
    waits_ms: list[float] = field(default_factory=list)
    first_deals: dict[str, list[float]] = field(
        default_factory=lambda: defaultdict(list)
    )  # by the room's page
    seeds: dict[str, str] = field(default_factory=dict)

    @property
    def gaps_ms(self) -> list[float]:
        """Between the first deals of a match."""
        return [1000 * (max(times) - min(times)) for times in self.first_deals.values() if len(times) > 1]


async def think(browser: Browser) -> None:
    await asyncio.sleep(max(MIN_THOUGHT_S, browser.network.chance.lognormvariate(MU, SIGMA)))


def is_waiting(browser: Browser) -> bool:
    return 'data-stage="waiting"' in browser.html


async def get_ready(browser: Browser) -> None:
    """Returns when the room has moved on, to its board or because it has lapsed."""
    await browser.until(
        lambda: not is_waiting(browser) or (browser.heard and 'data-phase="full' in browser.shared)
    )
    if is_waiting(browser):
        await think(browser)
        room = browser.path.split("/")[2]
        await browser.send({"type": "ready", "room": room, "bytes": uuid4().hex})
    await browser.until(lambda: not is_waiting(browser))


async def play(site: Site, browser: Browser, timings: Timings, quits: asyncio.Event | None = None) -> None:
    """Plays the board that the browser shows, if any, and stays until the match is over."""
    if found := re.search(r'data-socket="/ws/room/([^/]+)/"', browser.html):
        if browser.path not in timings.seeds:
            sql = f"SELECT seed FROM engine_game WHERE uid = '{UUID(browser.path.split('/')[2]).hex}'"
            timings.seeds[browser.path] = bytes((await asyncio.to_thread(stage.query, site, sql))[0][0]).hex()
        player = Player(Seat(browser.session, run=found[1], seed=timings.seeds[browser.path]))
        await player.sit(site.port)
        browser.network.counts["sockets"] += 1
        timings.first_deals[browser.path].append(time.monotonic())
        try:
            await _move_until_over(browser, player, timings, quits)
        finally:
            player.socket.transport.close()
        browser.is_resting = True
        await asyncio.sleep(RESULT_AFTER_S)
        with suppress(TimeoutError):
            async with asyncio.timeout(VERDICT_WITHIN_S - RESULT_AFTER_S):
                await browser.until(
                    lambda: any(each.get("status", "playing") != "playing" for each in browser.heard)
                )
        browser.move_on()
    await browser.until(
        lambda: 'id="board"' not in browser.html and 'data-stage="watching"' not in browser.html
    )


async def _move_until_over(
    browser: Browser, player: Player, timings: Timings, quits: asyncio.Event | None
) -> None:
    chance = browser.network.chance
    while player.state["status"] != "over":
        with suppress(TimeoutError):
            async with asyncio.timeout(max(MIN_THOUGHT_S, chance.lognormvariate(MU, SIGMA))):
                while (await player.hear()).get("status") != "over":
                    pass
        if player.state["status"] != "playing":
            continue
        move, began = player.best_move(), time.perf_counter()
        if quits and quits.is_set():
            await player.move({"type": "quit"})
        elif await player.move(move if chance.random() > 0.1 else {"type": "shuffle", "turn": move["turn"]}):
            timings.waits_ms.append(1000 * (time.perf_counter() - began))
