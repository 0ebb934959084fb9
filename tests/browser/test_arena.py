"""A free arena at phone size, from its making to Verify."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser import rooms, wallets
from tests.browser.accounts import sign_up
from tests.browser.checks import assert_accessible
from tests.browser.chromium import PHONE
from tests.browser.test_tournaments import start_now
from tests.browser.wallets import button


def play(site, winner, loser):
    for page in (winner, loser):
        page.get_by_role("link", name="Go to your match").click()
    rooms.win(*rooms.ready(site, winner, loser))
    for page in (winner, loser):
        page.get_by_role("link", name="Back to the tournament").click()


@pytest.mark.lengthy
def test_a_free_arena_with_a_late_joiner(visitor, site):
    host, guest, late = visitor(PHONE), visitor(PHONE, color_scheme="dark"), visitor(PHONE)
    sign_up(host, "arena_host")
    host.goto("/tournaments/new/")
    host.get_by_label("Name").fill("Friday Arena")
    expect(host.get_by_label("It lasts")).to_be_hidden()
    host.get_by_label("Format").select_option("arena")
    host.get_by_label("It lasts").select_option("600")
    host.get_by_label("Price, in tickets").fill("0")
    host.get_by_text("Description, prizes").click()
    host.get_by_label("Description").fill("Come as you **are**.")
    expect(host.locator("#costs")).to_contain_text("It is free")
    assert_accessible(host)
    button(host, "Create it, for free").click()
    button(host, "Join for free").click()
    expect(host.get_by_role("heading", name="You are in")).to_be_visible()
    address = host.url
    guest.goto(address)
    button(guest, "Join for free").click()
    guest.get_by_label("Your message").fill("Good luck")
    button(guest, "Send").click()
    expect(host.locator("#chat")).to_contain_text("Good luck")
    start_now(site, address)

    button(guest, "Pause after this match").click()
    expect(button(guest, "Come back")).to_be_visible()
    late.goto("/tournaments/")
    late.locator("#events li", has_text="Friday Arena").get_by_role("link", name="Enter").click()
    assert_accessible(late)
    button(late, "Join for free").click()
    expect(late.get_by_text("Looking for your next rival")).to_be_visible()
    expect(host.locator("#points tbody tr")).to_have_count(3)
    play(site, host, guest)
    expect(late.get_by_role("link", name="Go to your match")).to_be_visible()
    expect(guest.locator("#points tr", has_text="You")).to_contain_text("Paused")
    assert_accessible(guest)

    until = f"{datetime.now(UTC):%F %T}"
    wallets.query(
        site, "update tournaments_tournament set pairs_until = ? where pairs_until is not null", until
    )
    play(site, host, late)
    expect(guest.locator("li", has_text="Champion")).to_contain_text("arena_host")
    expect(guest.locator("#points tbody td:last-child")).to_have_text(["4", "0", "0"])
    button(guest, "Verify").click()
    expect(guest.get_by_text("All agrees")).to_be_visible()
    assert_accessible(guest)
