import pytest
from playwright.sync_api import expect

from tests.browser import chromium, rooms, wallets
from tests.browser.board import Table, press_quit
from tests.browser.checks import assert_accessible
from tests.browser.wallets import button

pytestmark = pytest.mark.lengthy

WIDEST = "W" * 20


def line(page, name):
    return page.locator("[data-standings] li", has_text=name)


def test_a_duel_from_the_lobby_to_the_claim_and_a_rematch(visitor, site):
    host = rooms.newcomer(visitor(chromium.PHONE), "duel_host")
    guest = rooms.newcomer(visitor(), WIDEST)
    guest.goto("/duel/")
    room = rooms.open_room(host, tickets=2)
    assert_accessible(host)
    guest.locator("#lobby li", has_text="duel_host").get_by_role("link", name="Enter").click()
    expect(guest.locator("[data-stat=winnings]")).to_contain_text("3.67")
    rooms.pay(guest, "Pay the stake and join")
    guest.get_by_label("Your message").fill("<i>good luck</i>")
    button(guest, "Send").click()
    expect(host.get_by_role("log")).to_contain_text("<i>good luck</i>")

    host.get_by_label("Your message").fill("half a thought")
    host.evaluate("window.isTheSameDocument = true")
    first, second = rooms.ready(site, host, guest)
    assert first.pictures() == second.pictures()
    expect(first.stat("lives")).to_have_text("6")
    button(host, "Quit").dblclick()
    expect(button(host, "Yes, quit")).to_be_hidden()
    spectator = visitor(chromium.PHONE)
    spectator.goto(room)
    second.find()
    score = second.stat("score").text_content()
    for page in (host, spectator):
        expect(line(page, WIDEST).locator("[data-figure=score]")).to_have_text(score)
    assert host.evaluate("document.querySelector('.controls').getBoundingClientRect().bottom") <= 640
    assert_accessible(host)
    assert_accessible(spectator)

    button(host, "Quit").click()
    expect(button(host, "Yes, quit")).to_be_visible()
    first.find()
    first.find()
    press_quit(guest)
    expect(host.get_by_role("heading", name="You win")).to_be_visible()
    expect(host.locator("[data-stat=prize]")).to_have_text("3.67")
    for page in (guest, spectator):
        expect(page.get_by_role("heading", name="duel_host wins")).to_be_visible()
    assert_accessible(host)
    assert host.evaluate("window.isTheSameDocument")
    host.get_by_label("Your message").press("End")
    host.keyboard.type(", as we said")
    expect(host.get_by_label("Your message")).to_have_value("half a thought, as we said")
    button(host, "Verify").click()
    expect(host.get_by_text("All agrees")).to_be_visible()

    button(guest, "Rematch").click()
    expect(host.get_by_text(f"{WIDEST} wants a rematch")).to_be_visible()
    button(host, "Rematch").click()
    expect(button(guest, "Ready")).to_be_visible()
    assert guest.url == host.url != room

    host.goto("/wallet/")
    expect(button(host, "Claim")).to_have_count(0)
    expect(host.get_by_role("link", name="your match is waiting")).to_be_visible()
    button(host, "Dismiss").first.click()
    rooms.skip_reclaim_delay(site, "duel_host")
    wallets.claim(host)
    expect(wallets.in_purse(host, "tokens")).to_contain_text("3.67")


def test_three_play_while_one_hears_no_broadcast_and_one_drops_off(visitor, site):
    host, deaf, flaky = (rooms.newcomer(visitor(), name) for name in ("trio_host", "trio_deaf", "trio_flaky"))
    deaf.route_web_socket("**/ws/live/**", lambda socket: None)
    room = rooms.open_room(host, "/multiplayer/", seats=3)
    rooms.join(deaf, room)
    rooms.join(flaky, room)
    tables = first, _, third = [Table(page, site).wait_until_playing() for page in (host, deaf, flaky)]
    shares = wallets.query(
        site, "select player_bytes from engine_run where id in (?, ?, ?)", *(table.run_id for table in tables)
    )
    assert len({share for (share,) in shares if share}) == 3

    third.shuffle()
    deal = third.pictures()
    flaky.context.set_offline(True)
    expect(third.board).to_have_attribute("data-state", "offline")
    first.find()
    flaky.context.set_offline(False)
    assert third.wait_until_playing().pictures() == deal
    third.find()
    rooms.win(third, *tables[:2])
    expect(flaky.locator("[data-stat=prize]")).to_have_text("2.75")
    expect(deaf.get_by_role("heading", name="trio_flaky wins")).to_be_visible()


def test_one_person_alone_gets_a_quick_match_against_a_bot(page, site):
    rooms.newcomer(page, "lone_wolf")
    page.goto("/duel/quick/")
    rooms.pay(page, "Find an opponent")
    page.get_by_label("Strength of the bots").select_option("hard")
    button(page, "Fill with bots").click()
    button(page, "Ready").click(timeout=60_000)
    Table(page, site).wait_until_playing()
    expect(line(page, "Hard bot").locator("[data-figure=score]")).not_to_have_text("0")
    press_quit(page)
    expect(page.get_by_role("heading", name="Hard bot")).to_contain_text("wins")
    button(page, "Rematch").click()
    expect(button(page, "Ready")).to_be_visible()
