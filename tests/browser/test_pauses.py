"""An outage pauses every board: it is hidden, its clocks stand still, and a countdown leads back to it."""

import re
import signal
import time

import pytest
from playwright.sync_api import expect

from engine import games
from engine.action.game import ActionGame
from tests.browser import chromium, rooms
from tests.browser.board import Table
from tests.browser.checks import assert_accessible
from tests.browser.wallets import button, query
from tests.site import Site

OUTAGE_S = 7
TIME_TO_RETURN_S = 15


@pytest.fixture
def site(tmp_path, cards):
    with Site(tmp_path, cards=cards) as site:
        site.forgive_stalls()
        yield site
    assert "Traceback" not in site.output


def freeze(site):
    query(site, "update engine_heartbeat set longest_gap_s = ?", OUTAGE_S - 2)
    time.sleep(2)  # For a heartbeat, with which the server reads that.
    site.process.send_signal(signal.SIGSTOP)
    try:
        time.sleep(OUTAGE_S)
    finally:
        site.process.send_signal(signal.SIGCONT)


def assert_paused(page):
    expect(page.get_by_role("heading", name="Your game is paused")).to_be_visible()
    expect(page.locator("#board > :not(.curtain):visible")).to_have_count(0)
    timer = page.locator("[data-curtain=paused] [role=timer]")
    expect(timer).to_be_visible()
    assert 0 < int(timer.inner_text()) <= TIME_TO_RETURN_S + 5


def wait_until_resumed(page):
    expect(page.locator("[data-curtain=paused] [role=timer]")).to_have_text(
        re.compile("^[123]$"), timeout=25_000
    )
    expect(page.locator("[data-curtain=paused]")).to_be_hidden()


def play_free(page, game_type):
    page.goto(game_type.get_absolute_url())
    page.get_by_role("button", name=re.compile("^Play( Solo)?$")).click()
    if isinstance(game_type, ActionGame):
        expect(page.locator("[data-prompt=start]")).to_be_attached()
        page.keyboard.press("Space")
    expect(page.locator("#board")).to_have_attribute("data-state", "playing")
    return page


@pytest.mark.lengthy
def test_free_games_and_a_daily_play_go_on_with_the_time_that_they_had(visitor, site):
    player = rooms.newcomer(visitor(chromium.PHONE), "Patient")
    player.goto("/daily/")
    rooms.pay(player, "Buy plays")
    expect(button(player, "Play")).to_be_visible()
    # Of the action games, only this one lasts without inputs.
    lasting = [each for each in games.fitting("solo") if not isinstance(each, ActionGame)] + [
        games.get("rocks")
    ]
    free = [play_free(visitor(), each) for each in lasting]
    button(player, "Play").click()
    table = Table(player, site).wait_until_playing()
    time_left, pictures = player.locator("[data-time-left] b"), table.pictures()
    before_s = int(time_left.inner_text())

    freeze(site)
    for page in (player, *free):
        assert_paused(page)
    assert_accessible(player)
    wait_until_resumed(player)
    table.wait_until_playing()
    assert before_s - OUTAGE_S < int(time_left.inner_text()) <= before_s
    assert table.pictures() == pictures
    table.find()
    expect(table.stat("level")).to_have_text("9")
    for page in free:
        expect(page.locator("#board")).to_have_attribute("data-state", "playing")
        expect(button(page, "Quit")).to_be_visible()


@pytest.mark.lengthy
def test_a_hot_potato_table_waits_and_goes_on(page, site):
    rooms.newcomer(page, "Spud")
    page.goto("/potato/")
    page.get_by_label("Hands for each player").select_option("3")
    rooms.pay(page, "Open the table")
    rooms.pay(page, "Buy hands")
    expect(button(page, "Leave, for free")).to_be_visible()
    button(page, "Fill with bots").click()
    button(page, "Ready now").click()
    expect(page.locator(".hand .potato")).to_be_visible(timeout=30_000)

    freeze(site)
    assert_paused(page)
    wait_until_resumed(page)
    expect(page.locator(".hand .potato")).to_be_visible()
