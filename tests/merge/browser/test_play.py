import json
import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from arcade.merge.grid import DIRECTIONS, options
from tests.browser import chromium, rooms
from tests.browser.accounts import sign_up
from tests.browser.board import press_quit
from tests.browser.checks import assert_accessible
from tests.browser.wallets import button
from tests.merge.browser.board import Board, drawn, number

pytestmark = pytest.mark.lengthy

# Holds back what the page sends, until the test calls `release`.
SLOW_LINE = """
    const send = WebSocket.prototype.send;
    const held = [];
    WebSocket.prototype.send = function (text) {
        if (window.isHolding) held.push(() => send.call(this, text));
        else send.call(this, text);
    };
    window.release = () => { window.isHolding = false; held.splice(0).forEach((each) => each()); };
"""
COUNT_NOTES = """
    window.notes = 0;
    OscillatorNode.prototype.start = () => window.notes++;
    OscillatorNode.prototype.stop = () => {};
"""


def record_of(page):
    return page.request.get(page.get_by_text("Download the record").get_attribute("href")).text()


def assert_verifies(page):
    button(page, "Verify").click()
    expect(page.get_by_text("All agrees.")).to_be_visible()


def test_the_screen_the_record_verify_the_replay_and_the_leaderboard_agree(page, site, tmp_path):
    sign_up(page, "slider")
    board = Board(page).start()
    points = sum(board.play(5, how) for how in (board.arrow, board.letter, board.drag))
    grid = board.grid
    assert board.score == points > 0
    assert tuple(int(cell or 0) for cell in page.locator(".merge td").all_text_contents()) == grid

    press_quit(page)
    expect(button(page, "Play again")).to_be_visible()
    assert board.score == points
    (tmp_path / "record.json").write_text(record := record_of(page))
    assert json.loads(record)["players"][0]["result"]["score"] == points
    checked = site.fif("verify", str(tmp_path / "record.json"))
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert_verifies(page)

    page.get_by_role("link", name="Watch the replay").click()
    replay, timeline = page.locator(".replay-board"), page.get_by_role("slider")
    expect(replay.locator(".merge-tiles > *").first).to_be_visible()
    timeline.press("End")
    expect(replay.locator("[data-stat=score]")).to_have_text(str(points))
    assert drawn(replay) == grid

    page.goto("/arcade/merge/")
    expect(page.get_by_role("row").filter(has_text="slider").first).to_contain_text(str(points))


def test_a_guest_plays_by_touch_on_a_phone_and_again_at_once(visitor):
    page = visitor(chromium.PHONE)
    board = Board(page).start()
    points = board.play(8, board.swipe) + board.play(3, board.tap)
    assert board.score == points
    expect(page.locator(".merge-tray")).to_be_in_viewport(ratio=1)
    expect(page.locator(".merge-pad")).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    press_quit(page)
    expect(button(page, "Play again")).to_be_visible()
    assert board.score == json.loads(record_of(page))["players"][0]["result"]["score"] == points
    button(page, "Play again").tap()
    board.wait_until_playing()
    assert (board.score, board.grid.count(0), number(page.locator("[data-stat=best]"))) == (0, 14, points)


def test_a_slide_shows_before_the_server_has_it_and_later_keys_wait_their_turn(page):
    page.add_init_script(SLOW_LINE)
    board = Board(page).start()
    direction, (slid, _) = next(iter(options(board.grid).items()))
    page.evaluate("window.isHolding = true")
    board.arrow(direction)
    assert (board.grid, board.turn) == (slid, 0)
    # One of these two is open on any grid of three tiles.
    board.arrow("up")
    board.arrow("down")
    assert board.grid == slid
    page.evaluate("release()")
    page.wait_for_function("() => board.dataset.turn >= 2")
    expect(page.locator(".merge [aria-live]")).to_contain_text("in row")


def test_mashing_keys_to_the_end_is_never_refused(page):
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    board = Board(page).start()
    for direction, _ in zip(cycle(DIRECTIONS), range(10_000), strict=False):
        if button(page, "Play again").count():
            break
        board.arrow(direction)
        page.wait_for_timeout(5)
    expect(page.get_by_text("No tile could move.")).to_be_visible()
    assert [frame for frame in frames if "refused" in frame] == []
    assert board.score == json.loads(frames[-1])["score"]
    assert_accessible(page)
    assert_verifies(page)


def test_sound_follows_the_mute_button_and_nothing_moves_with_reduced_motion(visitor):
    page = visitor(reduced_motion="reduce")
    page.add_init_script(COUNT_NOTES)
    board = Board(page).start()
    board.play(6, board.arrow)
    assert page.evaluate("document.getAnimations().length") == 0
    expect(page.locator(".merge-effects > *")).to_have_count(0)
    assert (notes := page.evaluate("notes")) >= 6
    page.locator("[data-sound]").click()
    board.play(3, board.arrow)
    assert page.evaluate("notes") == notes


def test_a_staked_duel_begins_on_one_grid_and_the_higher_score_wins(visitor):
    pages = [rooms.newcomer(visitor(), name) for name in ("tile_host", "tile_guest")]
    rooms.join(pages[1], rooms.open_room(pages[0], "/duel/?game=merge"))
    for page in pages:
        button(page, "Ready").click()
    winner, loser = (Board(page).wait_until_playing() for page in pages)
    assert winner.grid == loser.grid
    assert winner.play(15, winner.arrow) > 0
    press_quit(loser.page)
    expect(pages[0].get_by_role("heading", name="You win")).to_be_visible()
    expect(pages[0].locator(".merge-finals figcaption")).to_have_text(["tile_host", "tile_guest"])
    assert_verifies(pages[0])


def test_a_daily_play_has_a_clock_and_counts_only_in_its_own_round(visitor):
    page = rooms.newcomer(visitor(chromium.PHONE), "tile_daily")
    page.goto("/arcade/merge/daily/")
    rooms.pay(page, "Buy plays")
    button(page, "Play").click()
    board = Board(page).wait_until_playing()
    points = board.play(15, board.arrow)
    expect(page.locator("[data-stat=clock]")).to_have_text(re.compile(r"^[0-2]:\d\d$"))
    expect(page.locator(".merge-tray")).to_be_in_viewport(ratio=1)
    press_quit(page)
    expect(page.get_by_text("rank 1, worth")).to_be_visible()
    expect(page.locator("[data-stat=plays]")).to_have_text("9")
    page.goto("/arcade/merge/daily/")
    expect(page.locator(".leaders tr:has([data-own])")).to_contain_text(str(points))
    page.goto("/daily/")
    expect(page.locator(".leaders tr:has([data-own])")).to_have_count(0)


def test_nothing_that_the_browser_receives_tells_the_next_tile(page):
    frames, answers = [], []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
    page.on("response", lambda answer: answers.append(answer.url))
    board = Board(page).start()
    board.play(10, board.arrow)
    received = [*frames, *(page.request.get(url).body().decode("latin-1") for url in set(answers))]
    press_quit(page)
    record = json.loads(record_of(page))
    assert not [each for each in received if record["seed"] in each or record["secret"] in each]
    states = [state for state in map(json.loads, frames) if state.get("status") == "playing"]
    assert [state["turn"] for state in states] == list(range(11))
    assert {tuple(sorted(state)) for state in states} == {("grid", "score", "status", "turn", "type")}
