import hashlib
import signal
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from game import rules
from tests.browser.accounts import sign_up
from tests.browser.board import Table
from tests.browser.checks import assert_accessible
from tests.browser.chromium import DESKTOP, LANDSCAPE, PHONE
from tests.game.playing import unpack
from tests.site import Site

pytestmark = pytest.mark.lengthy


@pytest.fixture
def table(page, site):
    return Table(page, site).start()


@pytest.mark.parametrize(
    ("device", "way"),
    [(DESKTOP, "drag"), (DESKTOP, "click"), (DESKTOP, "type"), (PHONE, "swipe"), (PHONE, "tap")],
)
def test_each_way_of_moving_finds_twins(visitor, site, device, way):
    table = Table(visitor(device), site).start()
    for _ in range(3):
        table.find(getattr(table, way))
    expect(table.stat("level")).to_have_text("11")
    assert int(table.stat("score").inner_text().replace(",", "")) == table.state.score // 100
    assert [move.kind for move in table.moves] == ["drop"] * 3


def test_the_slots_show_the_servers_pictures_in_order(page, site):
    frames = []
    page.on(
        "websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(unpack(frame)))
    )
    table = Table(page, site).start()
    table.shuffle()
    shown = table.pictures()
    sent = [frame["images"] for frame in frames if "images" in frame][-1]
    page.locator("[data-slot] img").evaluate_all(
        "(all, links) => Promise.all(all.map((img, n) => Object.assign(img, { src: links[n] }).decode()))",
        [f"data:image/webp;base64,{b64encode(image).decode()}" for image in sent],
    )
    assert table.pictures() == shown
    assert len(set(shown)) == 12


def test_the_keyboard_alone_starts_shuffles_finds_and_quits(page, site):
    page.goto("/")
    page.get_by_role("button", name="Play Solo").press("Enter")
    table = Table(page, site).wait_until_playing()
    table.and_wait(page.keyboard.press, "Space")

    def by_arrows(top, bottom):
        for key in ["Down", *["Right"] * bottom, "Enter", *["Left"] * (6 + bottom - top), "Enter"]:
            page.keyboard.press(key if key == "Enter" else f"Arrow{key}")

    table.find(by_arrows)
    page.get_by_role("button", name="Quit").press("Space")
    expect(page.get_by_role("button", name="Play again")).to_be_visible()
    assert [move.kind for move in table.moves] == ["shuffle", "drop", "quit", "close"]


def test_a_dragged_picture_follows_the_pointer_and_lights_its_target(table):
    table.drag(4, 1, release=False)
    face = table.slot("bottom", 1).locator("img").bounding_box()
    assert face["x"] + face["width"] / 2 == pytest.approx(table.centre("top", 4)[0], abs=3)
    expect(table.page.locator(".target")).to_have_attribute("data-slot", "4")


def test_a_cancelled_touch_costs_nothing_and_the_next_drag_works(visitor, site):
    table = Table(visitor(PHONE), site).start()
    table.swipe(*table.pairs(twins=False)[0], ending="touchCancel")
    table.find(table.swipe)
    assert len(table.moves) == 1
    assert table.page.evaluate("scrollY") == 0


def test_a_find_shows_its_points_and_credit_and_a_wrong_drop_says_so(table):
    table.find()
    strip = table.page.get_by_role("status")
    expect(strip.locator("[data-points=level]")).to_have_text("8,000")
    assert strip.locator("[data-credit=title]").get_attribute("href").startswith("https://")
    expect(strip.locator("[data-credit=author]")).not_to_be_empty()
    table.click(*table.pairs(twins=False)[0])
    expect(strip.get_by_text("Not twins")).to_be_visible()
    expect(table.stat("lives")).to_have_text("3")


def test_a_shuffle_pressed_too_soon_waits_instead_of_being_refused(table):
    table.shuffle()
    table.shuffle()
    assert table.state.current.shuffles == 2
    expect(table.page.get_by_text("At most one shuffle")).to_have_count(0)


def test_a_reload_returns_to_the_same_deal_and_deadline(table):
    table.find()
    table.shuffle()
    pictures, seconds = table.pictures(), int(table.stat("clock").inner_text())
    expect(table.stat("clock")).not_to_have_text(str(seconds))
    table.page.reload()
    table.wait_until_playing()
    assert table.pictures() == pictures
    assert int(table.stat("clock").inner_text()) < seconds
    table.find()
    expect(table.stat("level")).to_have_text("10")


def test_a_second_tab_joins_the_same_run(table, site):
    second = Table(table.page.context.new_page(), site).start()
    assert second.run_id == table.run_id
    second.find()
    expect(table.stat("level")).to_have_text("9")
    assert table.pictures() == second.pictures()


def test_a_frozen_or_killed_server_is_shown_and_the_run_goes_on_after_a_restart(visitor, tmp_path):
    with Site(tmp_path) as site:
        table = Table(visitor(at=site), site).start()
        table.find()
        lost = table.page.get_by_text("Connection lost")
        site.process.send_signal(signal.SIGSTOP)
        try:
            expect(lost).to_be_visible()
        finally:
            site.stop(signal.SIGKILL)
        site.start()
        expect(lost).to_be_hidden()
        table.quit()
        expect(table.stat("level")).to_have_text("9")


def test_losing_on_time_ends_the_game_and_play_again_keeps_the_terms(page, site):
    sign_up(page, "sleeper")
    page.goto("/solo/")
    page.get_by_label("Starting level").fill("300")
    page.get_by_label("Seconds for each try").fill("3")
    page.get_by_role("button", name="Start training").click()
    table = Table(page, site).wait_until_playing()
    expect(page.locator(".clock")).to_contain_class("warning")
    expect(table.stat("lives")).to_have_text("2")
    expect(page.get_by_text("That cost a life")).to_be_visible()
    expect(page.get_by_role("heading", name="Out of lives")).to_be_visible()
    expect(page.get_by_text("Out of time")).to_have_count(3)
    page.get_by_role("button", name="Play again").click()
    table.wait_until_playing()
    expect(table.stat("level")).to_have_text("300")


def test_the_result_proves_the_deal_and_the_best_score_follows_to_the_next_game(table):
    page, promised = table.page, table.board.get_attribute("data-commitment")
    table.find()
    score = table.stat("score").inner_text()
    table.quit()
    secret, own = (
        bytes.fromhex(page.locator(f"[data-proof={n}]").text_content()) for n in ("secret", "bytes")
    )
    assert hashlib.sha256(secret).hexdigest() == promised
    assert own != bytes(16)
    assert rules.game_seed(secret, [own]) == table.state.terms.seed
    page.get_by_role("button", name="Play again").click()
    table.wait_until_playing()
    expect(table.stat("best")).to_have_text(score)
    expect(table.stat("score")).to_have_text("0")


COUNT_NOTES = """
    window.notes = [];
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) { notes.push(this.type); start.call(this, when); };
"""


def test_moves_have_their_own_sounds_until_muted(page, site):
    page.add_init_script(COUNT_NOTES)
    table = Table(page, site).start()
    table.find()
    table.find()
    table.and_wait(table.click, *table.pairs(twins=False)[0])
    assert {"triangle", "square"} <= set(page.evaluate("notes"))
    page.get_by_role("button", name="Sound").click()
    page.evaluate("notes = []")
    expect(table.board).not_to_contain_class("locked")
    table.find()
    assert page.evaluate("notes") == []


def test_play_goes_on_without_audio_and_with_no_motion(visitor, site):
    page = visitor(reduced_motion="reduce")
    page.add_init_script("delete window.AudioContext")
    Table(page, site).start().find()
    assert page.evaluate("document.getAnimations().length") == 0


@pytest.mark.parametrize("device", [PHONE, LANDSCAPE, DESKTOP])
def test_the_board_fits_and_nothing_jumps(visitor, site, device):
    table = Table(visitor(device), site).start()
    parts = table.page.locator("[data-slot], [data-shuffle], [data-quit], .clock, .strip")

    def boxes():
        return parts.evaluate_all("(all) => all.map((part) => part.getBoundingClientRect().toJSON())")

    before = boxes()
    table.find(table.type)
    table.and_wait(table.type, *table.pairs(twins=False)[0])
    assert boxes() == before
    for box in before:
        assert 0 <= box["left"] < box["right"] <= device["viewport"]["width"]
        assert 0 <= box["top"] < box["bottom"] <= device["viewport"]["height"]
    assert table.slot("top", 0).bounding_box()["width"] >= 96


def test_the_tutorial_teaches_a_find_and_a_shuffle_and_leads_to_a_game(visitor, site):
    page = visitor(PHONE)
    page.goto("/help/")
    page.get_by_role("link", name="Start the tutorial").click()
    table = Table(page, site).wait_until_playing()
    table.swipe(1, 1)
    expect(page.get_by_role("status")).to_contain_text("no twin")
    expect(page.locator("[data-stat=chance]")).to_have_text("75%")  # 1 - C(25, 6) / C(31, 6), at level 31
    table.tap(0, 0)
    expect(page.get_by_role("status")).to_contain_text("Press Shuffle")
    page.get_by_role("button", name="Shuffle").tap()
    table.tap(1, 5)
    assert_accessible(page)
    page.get_by_role("button", name="Play Solo").tap()
    page.wait_for_url("**/runs/**")
    table.wait_until_playing()


def test_a_milestones_toast_leaves_the_header_and_play_again_free_and_goes_by_itself(visitor, site):
    sign_up(page := visitor(PHONE), "toaster")
    table = Table(page, site).start()
    for _ in range(5):
        table.find()
    table.quit()
    toast = page.locator(".toast", has_text="Milestone").first
    expect(toast).to_be_visible()
    page.evaluate("document.getAnimations().forEach((a) => a.cancel())")
    box, header = toast.bounding_box(), page.locator(".site-header").bounding_box()
    again = page.get_by_role("button", name="Play again").bounding_box()
    assert header["y"] + header["height"] <= box["y"] <= again["y"] - box["height"]
    expect(toast).to_be_hidden()


def test_a_long_countdown_shows_days_and_hours(page):
    page.goto("/help/")
    page.evaluate(
        "document.querySelector('h1').dataset.until = new Date(Date.now() + 478.8 * 3600e3).toJSON()"
    )
    expect(page.locator("h1")).to_have_text("19 d 22 h")


@pytest.mark.parametrize(("device", "theme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_every_page_of_the_game_is_accessible(visitor, site, device, theme):
    page = visitor(device, color_scheme=theme)
    table = Table(page, site).start()
    table.find()
    assert_accessible(page)
    table.quit()
    assert_accessible(page)
    for path in ("/", "/solo/", "/help/", "/help/tutorial/"):
        page.goto(path)
        assert_accessible(page)
