"""Every action game in a browser, with no more than the page shows."""

import json
import re
import time
from contextlib import closing, suppress
from itertools import cycle

import pytest
from playwright.sync_api import Error, expect

from engine import games
from engine.action.rules import CHUNK_MS, DICE_AHEAD, INPUTS, TICK_MS
from engine.rules import Fold, Move
from engine.seeds import draw
from fifsite.games import GAMES
from ops.verifying.modes import verify
from tests.action.plays import ACTION_GAMES
from tests.browser import chromium
from tests.browser.accounts import sign_up
from tests.browser.board import press_quit
from tests.browser.checks import assert_accessible
from tests.browser.wallets import button

pytestmark = pytest.mark.lengthy
every_game = pytest.mark.parametrize("game", ACTION_GAMES, ids=lambda game: game.key)
# It goes on for long without inputs, so a slow machine cannot miss it.
LASTING_GAME = games.get("rocks")
# A cat that flaps at this pace sinks slowly to the middle of its first gate.
PRESS_EVERY_S = 0.625

# Delays both ways, and keeps all that arrives, with the score that the board showed last.
LINE = """
    window.heard = [];
    const Real = (window.RealWebSocket ??= WebSocket);
    window.WebSocket = class extends Real {
        send(text) { setTimeout(() => super.send(text), window.delayMs); }
        set onmessage(listener) {
            super.onmessage = listener && ((event) => setTimeout(() => {
                if (!this.url.includes("/ws/live/")) heard.push(JSON.parse(event.data));
                listener(event);
            }, window.delayMs));
        }
    };
    addEventListener("pagehide", () => {
        const shown = document.querySelector("#board [data-stat=score]")?.textContent;
        if (shown) sessionStorage.last = JSON.stringify([shown, heard]);
    });
"""
HAS_POINTS_OR_IS_OVER = """
    document.querySelector("#board:not([data-state=over]) [data-stat=score]")?.textContent !== "0"
"""


class Board:
    def __init__(self, page, game, delay_ms=0):
        self.page, self.game, self.element = page, game, page.locator("#board")
        page.add_init_script(f"window.delayMs = {delay_ms};{LINE}")
        page.goto(f"/arcade/{game.key}/")
        button(page, "Play").click()
        expect(page.locator("[data-prompt=start]")).to_be_attached()

    def start(self, how):
        how()
        expect(self.element).to_have_attribute("data-state", "playing")

    @property
    def score(self):
        return int(self.page.locator("[data-stat=score]").inner_text().replace(",", ""))

    @property
    def heard(self):
        return self.page.evaluate("heard")

    def keys(self):
        for key in cycle(["ArrowLeft", "ArrowRight"]):
            for each in (key, "Space"):
                self.page.keyboard.down(each)
            try:
                yield
            finally:
                # A key that stays down makes its next press a repeat, which starts no play.
                for each in (key, "Space"):
                    self.page.keyboard.up(each)

    def fingers(self):
        """On its buttons if it has any, and otherwise left and right on the picture."""
        boxes = [each.bounding_box() for each in self.page.locator(".playfield [data-control]").all()]
        picture = self.page.locator("canvas").bounding_box()
        spots = [(box, 0.5) for box in boxes] or [(picture, 0.3), (picture, 0.7)]
        devtools = self.page.context.new_cdp_session(self.page)
        for box, share in cycle(spots):
            x, y = box["x"] + share * box["width"], box["y"] + 0.6 * box["height"]
            for kind, shift in (("touchStart", 0), ("touchMove", 40 * (share - 0.5))):
                devtools.send(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x + shift, "y": y}]}
                )
            try:
                yield
            finally:
                devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def play(self, hands, seconds):
        """Until it has points or is over."""
        began = time.monotonic()
        # A play that ends by itself takes its page away.
        with closing(hands), suppress(Error):
            for count, _ in enumerate(hands, 1):
                if count * PRESS_EVERY_S > seconds or self.page.evaluate(HAS_POINTS_OR_IS_OVER):
                    return
                time.sleep(max(0, began + PRESS_EVERY_S * count - time.monotonic()))

    def finish(self):
        """Return the score that the board showed last, the states that it heard, and the record."""
        with suppress(Error):
            self.page.evaluate("document.querySelector('[data-quit]')?.click()")
        expect(button(self.page, "Play again")).to_be_visible()
        shown, heard = json.loads(self.page.evaluate("sessionStorage.last"))
        record = self.page.request.get(self.page.get_by_text("Download the record").get_attribute("href"))
        return int(shown.replace(",", "")), heard, record.text()


def play_for_points(page, game, delay_ms):
    """The hands are blind, so a play may end before its first point."""
    for _ in range(6):
        board = Board(page, game, delay_ms)
        board.start(lambda: page.keyboard.press("Space"))
        board.play(board.keys(), 20)
        shown, heard, record = board.finish()
        if shown:
            return board, shown, heard, record
    pytest.fail("Six plays had no points.")


def assert_stored(board, shown, record):
    [player] = json.loads(record)["players"]
    assert shown == board.score == player["result"]["score"]
    assert any(len(move) > 2 for move in player["moves"]), "No control reached the server."


@every_game
def test_by_keyboard_on_a_slow_line_and_nothing_is_known_two_seconds_ahead(page, game, site, tmp_path):
    sign_up(page, f"{game.key}per")
    board, shown, heard, record = play_for_points(page, game, delay_ms=75)
    assert_stored(board, shown, record)
    (tmp_path / "record.json").write_text(record)
    checked = site.fif("verify", str(tmp_path / "record.json"))
    assert f"All agrees. Solo: {shown:,} points." in checked.stdout, checked.stderr
    assert [each for each in heard if each["type"] == "refused" and each["code"] != "over"] == []

    content = json.loads(record)
    seed, [player] = bytes.fromhex(content["seed"]), content["players"]
    assert not re.search(f"{content['seed']}|{content['secret']}", json.dumps(heard))
    moves = [Move(each.pop("kind"), each.pop("at_ms"), each) for each in player["moves"]]
    chunks = [move for move in moves if move.kind == INPUTS]
    states = [each for each in heard if each.get("status") == "playing"]
    assert len(states) >= len(chunks) > 1
    for state in states:
        turn = state["turn"]
        assert state.keys() == {
            "type",
            "status",
            "turn",
            "score",
            "at_ms",
            "origin_ms",
            "world",
            "dice",
            "pauses",
            "is_paused",
        }
        # The world follows from the chunks that were stored, and the dice reach two seconds past those.
        stored = Fold.of(game.rules, game.rules.begin(seed, content["terms"], [{}]), chunks[:turn])
        assert state["world"] == stored.state.world
        assert state["dice"] == [draw(seed, "die", turn + ahead, 2**32) for ahead in range(DICE_AHEAD)]
        assert (turn + len(state["dice"])) * CHUNK_MS - state["at_ms"] <= 2000

    button(page, "Verify").click()
    expect(page.get_by_text("All agrees.")).to_be_visible()
    page.get_by_role("link", name="Watch the replay").click()
    page.get_by_role("slider").press("End")
    expect(page.locator(".replay-board [data-stat=score]")).to_have_text(f"{shown:,}")
    assert_accessible(page)
    page.goto(f"/arcade/{game.key}/")
    expect(page.get_by_role("row").filter(has_text=f"{game.key}per").first).to_contain_text(f"{shown:,}")


@every_game
def test_by_touch_on_a_phone(visitor, game):
    """It asks for no points: a busy machine delivers touches too late to keep a cat in the air."""
    page = visitor(chromium.PHONE | {"device_scale_factor": 1})
    board = Board(page, game)
    assert_accessible(page)
    for part in page.locator("canvas, .playfield [data-control]").all():
        expect(part).to_be_in_viewport(ratio=1)
    board.start(lambda: page.tap("canvas"))
    board.play(board.fingers(), 8)
    shown, _, record = board.finish()
    assert_stored(board, shown, record)
    assert verify(json.loads(record), GAMES) == f"Solo: {shown:,} points."
    assert_accessible(page)


def test_quit_works_at_the_start_prompt(page):
    Board(page, LASTING_GAME)
    press_quit(page)
    expect(page.get_by_text("This game ended before you had started it.")).to_be_visible()


def test_space_still_plays_after_a_click_on_the_sound_button(page):
    board = Board(page, LASTING_GAME)
    button(page, "Sound").click()
    board.start(lambda: page.keyboard.press("Space"))
    expect(button(page, "Sound")).to_have_attribute("aria-pressed", "false")


def test_a_free_play_stands_still_while_it_is_paused_and_after_a_reload(page):
    board = Board(page, LASTING_GAME)
    board.start(lambda: page.keyboard.press("x"))
    expect(board.element).not_to_have_attribute("data-turn", "0")
    page.keyboard.press("p")
    expect(page.get_by_text("Paused", exact=True)).to_be_visible()
    turn = int(board.element.get_attribute("data-turn"))
    page.wait_for_timeout(1000)
    page.reload()
    expect(page.get_by_text("Paused", exact=True)).to_be_visible()
    assert board.heard[-1]["world"]["tick"] * TICK_MS == turn * CHUNK_MS
    page.keyboard.press("x")
    expect(page.get_by_text("Get ready!", exact=True)).to_be_visible()
    expect(board.element).not_to_have_attribute("data-turn", str(turn))
    press_quit(page)
    button(page, "Verify").click()
    expect(page.get_by_text("All agrees.")).to_be_visible()
