import json
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import psycopg
import pytest
from playwright.sync_api import expect

from tests.browser.board import press_quit
from tests.browser.checks import assert_accessible
from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.wallets import button, query
from tests.site import Site

pytestmark = pytest.mark.lengthy
SMALL = {"viewport": {"width": 480, "height": 400}}
# Each way, and in order, as on a real line.
SLOW_LINE = """
const Real = WebSocket;
const line = () => {
  let last = Promise.resolve();
  return (deliver) => {
    const due = new Promise((resolve) => setTimeout(resolve, 110 + 80 * Math.random()));
    last = Promise.all([last, due]).then(deliver);
  };
};
window.WebSocket = class extends Real {
  #up = line();
  #down = line();
  send(data) { this.#up(() => this.readyState === Real.OPEN && super.send(data)); }
  set onmessage(hear) { super.onmessage = hear && ((event) => this.#down(() => hear(event))); }
};
"""
# Notes the stage's `data-air` at the end of the first frame after a key.
NEXT_FRAME = """addEventListener("keydown", () => requestAnimationFrame(() => setTimeout(() => {
  window.airInNextFrame = document.querySelector("[data-ticked]").dataset.air;
})));"""
PODIUM = """new MutationObserver(() => {
  const steps = [...document.querySelectorAll("[data-podium] li")];
  if (steps.length) sessionStorage.podium = steps.map((each) => each.dataset.seat);
}).observe(document, { subtree: true, childList: true });"""


class Broom:
    """A practice race."""

    def __init__(self, page, site):
        self.page, self.site, self.field = page, site, page.locator("[data-ticked]")
        page.goto("/race/")
        assert_accessible(page)
        page.get_by_text("Half-blood", exact=True).click()
        expect(page.locator("[name=wizard][value='1']")).to_be_checked()
        button(page, "Practise").click()
        expect(self.field).to_have_attribute("data-phase", "race", timeout=40_000)

    def has_stored(self, kind):
        stored = "select 1 from engine_loggedmove join engine_game g on g.id = game_id where uid=? and kind=?"
        return query(self.site, stored, self.page.url.split("/")[4].replace("-", ""), kind)

    def does(self, kind, act):
        """Tries until the server has it, since a rival may be in the way, or none in range."""
        give_up_at = time.monotonic() + 45
        while not self.has_stored(kind):
            assert time.monotonic() < give_up_at, f"No {kind} was stored."
            act()
            self.page.wait_for_timeout(300)

    def quit(self):
        press_quit(self.page)
        expect(self.page.get_by_role("columnheader", name="Crashes")).to_be_visible(timeout=30_000)
        button(self.page, "Verify").click()
        expect(self.page.get_by_text("All agrees")).to_be_visible()
        assert_accessible(self.page)


def steer_until_both_sides_are_stored(broom, left, right):
    """A wizard in an outer lane has one way to go."""
    order = [("left", left), ("right", right)]
    for kind, act in order if int(broom.field.get_attribute("data-lane")) > 4 else order[::-1]:
        broom.does(kind, act)


def test_a_race_by_keyboard_and_mouse(visitor, site):
    page = visitor(DESKTOP)
    broom, keys = Broom(page, site), page.keyboard
    # At the start everyone has a neighbour in range.
    broom.does("cast", lambda: page.mouse.click(683, 300, button="right"))
    for kind, key in {
        "boost": "f",
        "jump": "Space",
        "dive": "Control",
        "reflect": "e",
        "ability": "q",
    }.items():
        broom.does(kind, lambda key=key: keys.press(key))
    steer_until_both_sides_are_stored(broom, lambda: keys.press("a"), lambda: keys.press("ArrowRight"))
    shortcut = "!dispatchEvent(new KeyboardEvent('keydown', {key: 'd', ctrlKey: true, cancelable: true}))"
    assert page.evaluate(shortcut)
    keys.press("Shift")
    broom.quit()
    page.get_by_role("link", name="Watch the replay").click()
    button(page, "Play").click()
    expect(page.locator(".replay-time")).not_to_contain_text("0:00.0 /")
    assert_accessible(page)


def test_a_race_by_touch_on_a_phone(visitor, site):
    page = visitor(PHONE)
    broom, screen = Broom(page, site), page.context.new_cdp_session(page)

    def swipe(across, down):
        for kind, step in (("touchStart", 0), ("touchMove", 1), ("touchMove", 2), ("touchEnd", None)):
            points = [] if step is None else [{"x": 180 + step * across, "y": 300 + step * down}]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    for kind, name in {"cast": "cast1", "boost": "boost", "reflect": "reflect"}.items():
        box = page.locator(f"[data-do={name}]").bounding_box()
        assert min(box["width"], box["height"]) >= 44
        broom.does(kind, lambda box=box: page.touchscreen.tap(box["x"] + 22, box["y"] + 22))
    broom.does("jump", lambda: swipe(0, -25))
    broom.does("dive", lambda: swipe(0, 25))
    steer_until_both_sides_are_stored(broom, lambda: swipe(-25, 0), lambda: swipe(25, 0))
    assert page.evaluate("document.documentElement.scrollHeight") <= 640
    assert_accessible(page)
    broom.quit()


def test_two_slow_lines_to_two_processes_see_the_same_finish(visitor, tmp_path, postgres_url, redis_url):
    shared = {"DATABASE_URL": postgres_url, "REDIS_URL": redis_url, "FIF_DATA_DIR": str(tmp_path / "data")}
    with ExitStack() as stack:
        sites = [stack.enter_context(Site(tmp_path / name, **shared)) for name in ("one", "two")]
        database = stack.enter_context(psycopg.connect(postgres_url, autocommit=True))
        database.execute("update engine_heartbeat set longest_gap_s = 600")
        host, friend = pages = [visitor(SMALL, at=each) for each in sites]
        for page in pages:
            page.add_init_script(SLOW_LINE + NEXT_FRAME + PODIUM)
        host.goto("/race/")
        button(host, "Race friends").click()
        friend.goto(urlsplit(host.get_by_label("Send this link").input_value()).path)
        button(friend, "Join").click()
        expect(host.locator("#seats li:not(.free)")).to_have_count(2)
        button(host, "Add a bot").click()
        expect(host.locator("#seats li:not(.free)")).to_have_count(3)
        button(host, "Start").click()
        for page in pages:
            expect(page.locator("[data-ticked]")).to_have_attribute("data-phase", "race", timeout=60_000)
        host.wait_for_timeout(1000)
        host.keyboard.press("w")
        assert host.wait_for_function(
            "() => window.airInNextFrame !== undefined && [airInNextFrame]"
        ).json_value() == ["up"]
        give_up_at, presses = time.monotonic() + 200, 0
        while not (stored := database.execute("select text from engine_record").fetchone()):
            assert time.monotonic() < give_up_at
            pages[presses % 2].keyboard.press("wdjfsaekq"[presses % 9])
            host.wait_for_timeout(400)
            presses += 1
        record = json.loads(stored[0])
        for page in pages:
            expect(page.get_by_role("columnheader", name="Crashes")).to_be_visible(timeout=30_000)
        podiums = [page.evaluate("sessionStorage.podium") for page in pages]
    ranking = sorted(range(3), key=record["result"]["places"].__getitem__)
    assert podiums == [",".join(map(str, ranking))] * 2
    assert {move.get("seat") for move in record["moves"] if move["kind"] == "jump"} == {0, 1}
    assert "Traceback" not in sites[0].output + sites[1].output
