"""Playing the board from a test. Twins are worked out from the stored seed, which no browser gets."""

import json
import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from engine.rules import Move
from game import rules
from game.rules.adapter import from_log, terms_of

ITS_GAME = "engine_run run join engine_game game on game.id = game_id where run.id = ?"


def press_quit(page):
    """A game for tickets asks first."""
    asks = page.locator("[data-quitting]").count()
    page.get_by_role("button", name="Quit").click()
    if asks:
        page.get_by_role("button", name="Yes, quit").click()


class Table:
    def __init__(self, page, site):
        self.page = page
        self.site = site
        self.board = page.locator("#board")

    def start(self):
        self.page.goto("/")
        self.page.get_by_role("button", name="Play Solo").click()
        return self.wait_until_playing()

    def wait_until_playing(self):
        expect(self.board).to_have_attribute("data-state", "playing")
        return self

    @property
    def run_id(self):
        is_alone = "/runs/" in self.page.url
        address = (
            self.page.url.split("/runs/")[1]
            if is_alone
            else self.board.get_attribute("data-socket").split("/")[3]
        )
        return address[:36].replace("-", "")

    def query(self, sql):
        with closing(sqlite3.connect(self.site.folder / "data/site.sqlite3")) as database:
            return database.execute(sql, [self.run_id]).fetchall()

    @property
    def moves(self):
        rows = self.query("select kind, at_ms, args from engine_loggedmove where run_id = ? order by number")
        return [from_log(Move(kind, at_ms, json.loads(args or "{}"))) for kind, at_ms, args in rows]

    @property
    def state(self):
        ((seed, terms, loadout),) = self.query(f"select seed, terms, loadout from {ITS_GAME}")
        return rules.replay(terms_of(seed, json.loads(terms), json.loads(loadout)), self.moves)

    @property
    def turn(self):
        return int(self.board.get_attribute("data-turn"))

    def pairs(self, *, twins):
        turn, state = self.turn, self.state
        while (
            state.turn < turn and not state.ending
        ):  # No log has the tries that ran out since its last move.
            state = rules.advance(state, state.current.deadline_ms)
        top, bottom = state.decks
        return [(t, b) for t in range(6) for b in range(6) if (top[t] == bottom[b]) == twins]

    def slot(self, deck, index):
        return self.page.locator(f"[data-deck={deck}] [data-slot]").nth(index)

    def stat(self, name):
        return self.page.locator(f"[data-stat={name}]")

    def centre(self, deck, index):
        box = self.slot(deck, index).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def pictures(self):
        """What the twelve slots show, as pixels."""
        return self.page.locator("[data-slot] img").evaluate_all(
            """(images) => images.map((image) => {
                const canvas = document.createElement("canvas");
                canvas.getContext("2d").drawImage(image, 0, 0, 100, 100);
                return canvas.toDataURL();
            })"""
        )

    def and_wait(self, move, *arguments):
        turn = self.turn
        move(*arguments)
        expect(self.board).to_have_attribute("data-turn", str(turn + 1))

    def shuffle(self):
        self.and_wait(self.page.get_by_role("button", name="Shuffle").click)

    def find(self, move=None):
        while not (twins := self.pairs(twins=True)):
            self.shuffle()
        self.and_wait(move or self.click, *twins[0])

    def quit(self):
        press_quit(self.page)
        expect(self.page.get_by_role("button", name="Play again")).to_be_visible()

    def click(self, top, bottom):
        self.slot("bottom", bottom).click()
        self.slot("top", top).click()

    def tap(self, top, bottom):
        self.slot("top", top).tap()
        self.slot("bottom", bottom).tap()

    def type(self, top, bottom):
        self.page.keyboard.type("asdfgh"[bottom] + "qwerty"[top])

    def drag(self, top, bottom, *, release=True):
        self.page.mouse.move(*self.centre("bottom", bottom))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre("top", top), steps=5)
        if release:
            self.page.mouse.up()

    def swipe(self, top, bottom, *, ending="touchEnd"):
        """A real touch, which the browser is free to turn into a scroll."""
        (x0, y0), (x1, y1) = self.centre("bottom", bottom), self.centre("top", top)
        devtools = self.page.context.new_cdp_session(self.page)
        for step in range(6):
            point = {"x": x0 + (x1 - x0) * step / 5, "y": y0 + (y1 - y0) * step / 5}
            kind = "touchMove" if step else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        devtools.send("Input.dispatchTouchEvent", {"type": ending, "touchPoints": []})
