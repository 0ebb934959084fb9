"""From a key press in Chromium to the painted frame that shows the answer's twelve pictures."""

import shutil
import statistics
import tempfile
import time
from typing import Any

from playwright.sync_api import Page, expect, sync_playwright

from tests.browser import chromium
from tests.browser.board import Table
from tests.site import Site

MOVES = 100
# Quicker than anyone can search twelve pictures.
PAUSE_S = 0.4

STOPWATCH = """
window.timings = [];
window.sizes = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => data.byteLength && sizes.push(data.byteLength));
  }
};
let pressed = 0;
addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
new MutationObserver(() => {
  const from = pressed;
  // A task posted from a frame's callback runs once that frame has been painted.
  if (from) requestAnimationFrame(() => setTimeout(() => timings.push(performance.now() - from)));
  pressed = 0;
}).observe(document, { subtree: true, attributeFilter: ["data-turn"] });
"""
LATE_GAME = """
from engine.models import Game
for game in Game.objects.filter(started_at=None):
    game.terms |= {"first_difficulty": 1500, "fixed_clock_s": 300}
    game.save()
"""


def measure() -> dict[str, float]:
    browser_path = next(filter(None, map(shutil.which, chromium.NAMES)), None)
    if browser_path is None:
        raise SystemExit("This benchmark needs Chromium.")
    figures: dict[str, float] = {}
    sizes: list[int] = []
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=chromium.QUIET)
        for name in ("first_game", "level_1500"):
            page = browser.new_page(base_url=site.url, viewport={"width": 1366, "height": 768})
            page.add_init_script(STOPWATCH)
            timings_ms = _play(page, site, late=name == "level_1500")
            figures[f"{name}_first_move_ms"] = round(timings_ms[0])
            figures[f"{name}_median_ms"] = round(statistics.median(timings_ms))
            figures[f"{name}_p95_ms"] = round(statistics.quantiles(timings_ms, n=20)[-1])
            figures[f"{name}_slowest_ms"] = round(max(timings_ms))
            sizes += page.evaluate("sizes")
            page.close()
    return figures | {
        "deal_median_kb": statistics.median(sizes) // 100 / 10,
        "deal_largest_kb": max(sizes) / 1000,
    }


def _play(page: Page, site: Site, *, late: bool) -> list[float]:
    table: Any = Table(page, site)
    if late:
        # Nearly every picture of every deal is then new to the cache.
        page.goto("/")
        form = {"csrfmiddlewaretoken": page.locator("[name=csrfmiddlewaretoken]").first.input_value()}
        address = page.request.post("/solo/", form=dict(form)).url
        site.fif("shell", "-c", LATE_GAME).check_returncode()
        page.goto(address)
        table.wait_until_playing()
    else:
        table.start()
    time.sleep(PAUSE_S)
    for _ in range(MOVES):
        turn = table.state.turn
        if twins := table.pairs(twins=True):
            table.type(*twins[0])
        else:
            page.keyboard.press("Space")
        # Asleep, since watching the page would take from the processor that it is measured on.
        time.sleep(PAUSE_S)
        expect(table.board).to_have_attribute("data-turn", str(turn + 1))
    timings_ms: list[float] = page.evaluate("timings")
    return timings_ms
