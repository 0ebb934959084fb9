"""The script that Chromium runs for each frame of a practice race."""

import json
import shutil
import statistics
import tempfile
from operator import itemgetter

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.cpu import p99
from tests.browser import chromium
from tests.site import Site

PRESSES, PRESS_EVERY_MS = 80, 300
STOPWATCH = """
window.timings = [];
const ask = requestAnimationFrame;
window.requestAnimationFrame = (draw) => ask((now) => {
  const from = performance.now();
  draw(now);
  timings.push(performance.now() - from);
});
"""


def measure() -> dict[str, float]:
    browser_path = next(filter(None, map(shutil.which, chromium.NAMES)), None)
    if browser_path is None:
        raise SystemExit("This benchmark needs Chromium.")
    figures: dict[str, float] = {}
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=chromium.QUIET)
        for name, device in (("phone", chromium.PHONE), ("desktop", chromium.DESKTOP)):
            with browser.new_page(base_url=site.url, **device) as page:
                timings_ms = _race(page)
            figures[f"{name}_frames"] = len(timings_ms)
            figures[f"{name}_median_ms"] = round(statistics.median(timings_ms), 1)
            figures[f"{name}_p99_ms"] = p99(timings_ms)
            # In a race of its own, since tracing slows the page.
            with browser.new_page(base_url=site.url, **device) as page:
                browser.start_tracing(page=page, categories=["devtools.timeline"])
                count = len(_race(page))
                events = json.loads(browser.stop_tracing())["traceEvents"]
            frames = sorted(
                (each for each in events if each["name"] == "FireAnimationFrame"), key=itemgetter("ts")
            )
            figures[f"{name}_cpu_p99_ms"] = p99(
                [each["tdur"] / 1000 for each in frames[-count:] if "tdur" in each]
            )
    return figures


def _race(page: Page) -> list[float]:
    page.add_init_script(STOPWATCH)
    page.goto("/race/")
    page.get_by_role("button", name="Practise").click()
    expect(page.locator("[data-ticked]")).to_have_attribute("data-phase", "race", timeout=40_000)
    page.evaluate("timings.length = 0")
    for press in range(PRESSES):
        page.keyboard.press("wdjfsaekq"[press % 9])
        page.wait_for_timeout(PRESS_EVERY_MS)
    timings_ms: list[float] = page.evaluate("timings")
    return timings_ms
