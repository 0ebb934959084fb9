"""Strangers with no account, at phone size."""

import re

import pytest
from playwright.sync_api import expect

from game.rules import one_twin
from tests.browser import wallets
from tests.browser.board import Table, press_quit
from tests.browser.checks import assert_accessible, assert_on_first_screen
from tests.browser.chromium import DESKTOP, LANDSCAPE, PHONE

pytestmark = pytest.mark.lengthy


class Twins(Table):
    """A board of Sprint or Snatch."""

    def find(self, number):
        uid = re.search(r"/(?:rooms|runs)/([^/]+)/", self.page.url)[1].replace("-", "")
        mine = "select seed from engine_game g join engine_run r on g.id = game_id where ? in (uid, r.id)"
        seed = wallets.query(self.site, mine, uid)[0][0]
        expect(self.board).to_have_attribute("data-turn", str(number))
        self.click(*one_twin.twin_slots(seed, number))
        expect(self.page.locator(f"[data-state=playing][data-turn='{number}']")).to_have_count(0)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]
    assert_accessible(page)


def test_strangers_play_after_three_presses_and_rematch_with_one_each(visitor, site):
    host, friend, spectator = visitor(PHONE), visitor(PHONE, color_scheme="dark"), visitor(DESKTOP)
    host.goto("/")
    press(host, "Play a friend")
    link = host.get_by_label("Send this link").input_value()
    assert_accessible(host)
    friend.goto(link)
    assert_accessible(friend)
    press(friend, "Join")
    expect(host.get_by_role("button", name="Start")).to_be_visible()
    assert_accessible(host)
    loaded = []
    for page in (host, friend):
        page.on("domcontentloaded", loaded.append)
    press(host, "Start")
    one, two = (Twins(page, site).wait_until_playing() for page in (host, friend))
    assert one.pictures() == two.pictures()
    two.find(0)
    expect(host.locator("[data-note=taken]")).to_contain_text("took it")
    for number in range(1, 4):
        one.find(number)
    expect(friend.locator("[data-standings] .own [data-figure=rank]")).to_have_text("2")
    for page in (host, friend):
        assert_fits(page)
    spectator.goto(link)
    expect(spectator.locator("#boards .found")).to_have_count(2)
    assert_accessible(spectator)
    for _ in range(7):  # A deal may have run out meanwhile.
        one.find(int(one.board.get_attribute("data-turn")))
    expect(host.get_by_role("heading", name="You win by 9 points!")).to_be_visible()
    assert loaded == []
    assert_accessible(host)
    press(host, "Verify")
    expect(host.get_by_text("All agrees")).to_be_visible()
    spectator.get_by_role("link", name="Watch the replay").click()
    expect(spectator.locator(".replay [data-mark=twin]")).to_have_count(2)
    spectator.set_viewport_size(PHONE["viewport"])
    assert_on_first_screen(spectator.get_by_role("button", name="Step on"))
    assert_accessible(spectator)

    press(friend, "Rematch")
    expect(host.get_by_text("wants a rematch")).to_be_visible()
    press(host, "Rematch")
    for table in (one, two):
        table.wait_until_playing()
    assert host.url == friend.url != link
    press_quit(host)
    expect(friend.get_by_role("heading", name="You win!")).to_be_visible()


def test_a_host_whose_friend_has_just_left_hears_why_nothing_starts(visitor):
    host, friend, held = visitor(PHONE), visitor(PHONE), []
    host.goto("/")
    press(host, "Play a friend")
    friend.goto(host.get_by_label("Send this link").input_value())
    press(friend, "Join")
    host.route("**/start/", lambda route: held.append(route))
    press(host, "Start")
    press(friend, "Leave the room")
    expect(host.get_by_text("Send the link to a friend")).to_be_visible()
    held.pop().continue_()
    expect(host.locator(".messages")).to_contain_text("Wait for a friend to join")


def test_todays_puzzle_and_a_race_against_the_ghost_of_a_sprint(visitor, site):
    page, rival = visitor(PHONE), visitor(LANDSCAPE)
    page.goto("/")
    page.get_by_role("link", name="Today’s puzzle").click()
    assert_accessible(page)
    press(page, "Play")
    table = Twins(page, site).wait_until_playing()
    for number in range(3):
        table.find(number)
    assert_fits(page)
    press_quit(page)
    expect(page.locator(".squares li")).to_have_count(3)
    assert_accessible(page)

    press(page, "Play another Sprint")
    page.wait_for_selector("[data-state=playing]")
    table.find(0)
    press_quit(page)
    link = page.locator("[data-share]").get_attribute("data-share")
    score = page.locator(".total b").inner_text()
    assert_accessible(page)
    rival.goto(link)
    assert_accessible(rival)
    press(rival, "Race")
    racing = Twins(rival, site).wait_until_playing()
    expect(rival.locator("[data-seat='1'] [data-figure=score]")).to_have_text(score)
    for number in range(2):
        racing.find(number)
    assert_fits(rival)
    press_quit(rival)
    expect(rival.get_by_role("heading", name="You beat the ghost!")).to_be_visible()
    press(rival, "Verify")
    expect(rival.get_by_text("All agrees")).to_be_visible()


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
def test_every_page_of_the_menu_is_accessible(visitor, device, scheme):
    page = visitor(device, color_scheme=scheme)
    for path in ("/", "/compete/", "/players/?q=x", "/more/", "/arcade/snatch/", "/friendly/bot/", "/duel/"):
        page.goto(path)
        expect(page.get_by_role("navigation", name="Menu").get_by_role("link")).to_have_count(5)
        assert_accessible(page)
