from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser import chromium, rooms, wallets
from tests.browser.checks import assert_accessible
from tests.browser.wallets import button


def start_now(site, address):
    """Returns the start that it had."""
    event_id, now = address.split("/")[-2].replace("-", ""), f"{datetime.now(UTC):%F %T}"
    ((planned,),) = wallets.query(site, "select starts_at from tournaments_event where id = ?", event_id)
    wallets.query(site, "update tournaments_tournament set starts_at = ? where event_id = ?", now, event_id)
    wallets.wake(site, "event")
    return datetime.fromisoformat(planned).replace(tzinfo=UTC)


@pytest.mark.lengthy
def test_a_tournament_from_subscribing_to_the_claim(visitor, site):
    host = rooms.newcomer(visitor(chromium.PHONE, timezone_id="Asia/Tokyo"), "cup_host")
    guest = rooms.newcomer(visitor(timezone_id="UTC", locale="en-GB"), "cup_guest")
    starts_at = datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(hours=3)
    host.goto("/tournaments/new/")
    host.get_by_label("Name").fill("Otter Cup")
    host.get_by_label("Places").fill("4")
    host.get_by_label("Starts").fill(f"{starts_at.astimezone(ZoneInfo('Asia/Tokyo')):%FT%R}")
    expect(host.locator("#costs")).to_contain_text("5.51")
    button(host, "Create it, for free").click()
    rooms.pay(host, "Pay 2 and join")
    expect(wallets.in_purse(host, "tickets")).to_have_text("3")

    guest.goto("/tournaments/")
    guest.locator("#events li", has_text="Otter Cup").get_by_role("link", name="Enter").click()
    expect(guest.locator("#schedule time").first).to_contain_text(f"{starts_at:%R}")
    rooms.pay(guest, "Pay 2 and join")
    expect(host.locator("#entrants")).to_contain_text("cup_guest")
    guest.goto("/help/")
    assert start_now(site, host.url) == starts_at

    expect(host.locator(".match.live [data-own]")).to_contain_text("cup_host")
    link, toast = host.get_by_role("link", name="Go to your match"), host.locator(".toast:not(.passing)")
    expect(link).to_be_in_viewport()
    expect(toast).to_contain_text("your match is waiting")
    expect(toast).to_be_hidden()
    assert_accessible(host)
    host.get_by_role("link", name="Feedback").scroll_into_view_if_needed()
    expect(toast).to_be_in_viewport()
    link.click()
    call = guest.get_by_role("link", name="Otter Cup · Final: your match is waiting")
    expect(call.get_by_role("timer")).to_contain_text(":")
    call.click()
    rooms.win(*rooms.ready(site, host, guest))

    host.get_by_role("link", name="Back to the tournament").click()
    expect(host.locator("[data-stat=prize]")).to_have_text("1.84")
    expect(host.locator(".side.won")).to_contain_text("cup_host")
    rooms.skip_reclaim_delay(site, "cup_host")
    wallets.claim(host)
    expect(wallets.in_purse(host, "tokens")).to_contain_text("1.84")
    expect(wallets.in_purse(guest, "tickets")).to_have_text("4")
