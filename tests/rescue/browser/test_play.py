import json
import re

import pytest
from playwright.sync_api import expect

from arcade.rescue.levels import build
from arcade.rescue.solver import outcome_of, solve
from arcade.rescue.tower import FLOOR, ends, reading_order, rooms_of
from tests.browser import chromium
from tests.browser.board import press_quit
from tests.browser.checks import assert_accessible
from tests.browser.wallets import button
from tests.rescue.browser.board import Board, tower_of

pytestmark = pytest.mark.lengthy

FIELDS = {
    "type",
    "status",
    "turn",
    "score",
    "level",
    "hearts",
    "first",
    "pulled",
    "is_retry",
    "outcome",
    "gain",
    "spent_ms",
}
# Holds back what the page sends, from `hold` until `release`.
SLOW_LINE = """
    const send = WebSocket.prototype.send;
    window.hold = () => {
        const held = [];
        WebSocket.prototype.send = function (text) { held.push(() => send.call(this, text)); };
        window.release = () => { WebSocket.prototype.send = send; held.forEach((each) => each()); };
    };
"""


def quit_and_get_record(page):
    press_quit(page)
    expect(button(page, "Play again")).to_be_visible()
    return page.request.get(page.get_by_text("Download the record").get_attribute("href")).json()


def assert_nothing_came_early(board, record):
    assert not any(record["seed"] in frame for frame in board.frames)
    cleared = 0
    for state in board.states:
        assert set(state) == FIELDS
        assert state["level"] <= cleared + 1
        assert tower_of(state) == build(bytes.fromhex(record["seed"]), state["level"])
        cleared = state["level"] if state["outcome"] == "won" else cleared


def test_by_keyboard_the_screen_the_record_verify_and_the_replay_agree(page, site, tmp_path):
    page.add_init_script(SLOW_LINE)
    board = Board(page)
    tower = board.wait_for(1)
    page.evaluate("hold()")
    [right] = solve(tower)
    for _ in range(1 + sorted(tower.pins, key=reading_order).index(right)):
        page.keyboard.press("ArrowRight")
    rooms = sorted(rooms_of(tower.pins), key=lambda room: (-(room // FLOOR), room))
    gold, hero = (1 + rooms.index(room) for room in ends(right))
    expect(page.locator(":focus")).to_have_accessible_name(
        re.compile(rf"under room {gold} \(gold\), over room {hero} \(the hero\)")
    )
    page.keyboard.press("Enter")
    expect(page.locator(".rescue-verdict")).to_be_visible()
    assert board.states[-1]["turn"] == 0
    page.evaluate("release()")
    board.clear(2, board.letter)
    score = board.score

    record = quit_and_get_record(page)
    assert board.score == record["players"][0]["result"]["score"] == score > 220
    assert_nothing_came_early(board, record)
    (tmp_path / "record.json").write_text(json.dumps(record))
    checked = site.fif("verify", str(tmp_path / "record.json"))
    assert checked.returncode == 0, checked.stdout + checked.stderr
    button(page, "Verify").click()
    expect(page.get_by_text("All agrees.")).to_be_visible()

    page.get_by_role("link", name="Watch the replay").click()
    replay = page.locator(".replay-board")
    expect(replay.locator(".rescue-level")).to_have_text("Level 1")
    page.get_by_role("slider").press("End")
    expect(replay.locator("[data-stat=score]")).to_have_text(str(score))
    expect(replay.locator(".rescue-level")).to_have_text(f"Level {board.states[-1]['level']}")


def test_by_touch_with_reduced_motion_a_mistake_costs_a_heart_and_the_second_try_scores(visitor):
    page = visitor(chromium.PHONE, reduced_motion="reduce", color_scheme="dark")
    board = Board(page)
    tower = board.wait_for(1)
    [wrong] = tower.pins - set(solve(tower))
    assert min(board.pin(wrong).bounding_box()[side] for side in ("width", "height")) >= 44
    expect(page.locator(".rescue")).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    board.tap(wrong)
    said = {"burnt": "Toasted!", "melted": "The gold melted!"}[outcome_of(tower, (wrong,))]
    expect(page.locator(".rescue [aria-live]")).to_have_text(said)
    expect(page.get_by_role("img", name="Hearts: 2")).to_be_visible()
    assert page.evaluate("document.getAnimations().length") == 0
    expect(board.pin(wrong)).to_be_enabled()
    board.clear(1, board.tap)

    record = quit_and_get_record(page)
    assert board.score == record["players"][0]["result"]["score"] == 100
    assert_nothing_came_early(board, record)
