"""Playing Pin Rescue from a test, with no more than the socket delivers."""

import json
from string import ascii_lowercase

from playwright.sync_api import expect

from arcade.rescue.solver import solve
from arcade.rescue.tower import Tower, reading_order
from tests.browser.wallets import button


def tower_of(state):
    things, pins, gaps = (state["first"][name] for name in Tower._fields)
    return Tower(tuple(things), frozenset(pins), frozenset(gaps))


class Board:
    def __init__(self, page):
        self.page, self.frames = page, []
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame))
        )
        page.goto("/arcade/rescue/")
        button(page, "Play").click()

    @property
    def states(self):
        return [state for state in map(json.loads, self.frames) if "first" in state]

    @property
    def score(self):
        return int(self.page.locator("[data-stat=score]").inner_text().replace(",", ""))

    def wait_for(self, level):
        expect(self.page.locator(".rescue-level")).to_have_text(f"Level {level}")
        return tower_of(self.states[-1])

    def clear(self, level, how):
        for pin in solve(self.wait_for(level)):
            how(pin)
        expect(self.page.locator(".rescue-verdict")).to_contain_text("Treasure!+")

    def pin(self, pin):
        return self.page.locator(f"[data-pin='{pin}']")

    def letter(self, pin):
        pins = sorted(tower_of(self.states[-1]).pins, key=reading_order)
        self.page.keyboard.press(ascii_lowercase[pins.index(pin)])

    def tap(self, pin):
        self.pin(pin).tap()
