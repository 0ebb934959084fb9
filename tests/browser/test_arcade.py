import json
import re

import pytest
from playwright.sync_api import expect

from engine.rules import Fold, Move
from game.potato import rules
from game.potato.adapter import RULES
from tests.arcade.moves import drop
from tests.browser import chromium, wallets
from tests.browser.accounts import sign_up
from tests.browser.board import Table
from tests.browser.checks import assert_accessible
from tests.browser.rooms import newcomer, pay, ready, win
from tests.browser.test_tournaments import start_now
from tests.browser.wallets import button, query


def make_staff(site, name):
    query(site, "update players_player set is_staff = 1, is_superuser = 1 where username = ?", name)


def call_to_a_match(site, name):
    query(
        site,
        "insert into players_notification (player_id, kind, key, text, page, until, is_read, created_at) "
        "select id, 'call', 'final', 'Your final is waiting.', '/duel/', datetime('now', '+1 hour'), 0, "
        "datetime('now') from players_player where username = ?",
        name,
    )


def rewind(site, uid, ms):
    """As if the game had begun that much earlier."""
    earlier = f"strftime('%Y-%m-%d %H:%M:%f', started_at, '-{ms / 1000} seconds')"
    query(site, f"update engine_game set started_at = {earlier} where uid = ?", uid)
    wallets.wake(site, "room")


def potato_state(site, uid):
    ((game_id, seed, terms),) = query(site, "select id, seed, terms from engine_game where uid = ?", uid)
    seats = query(site, "select loadout from engine_run where game_id = ? order by seat", game_id)
    first = RULES.begin(seed, json.loads(terms), [json.loads(loadout) for (loadout,) in seats])
    rows = query(
        site,
        "select kind, at_ms, args, seat from engine_loggedmove move left join engine_run run"
        " on run.id = run_id where move.game_id = ? order by number",
        game_id,
    )
    moves = [Move(kind, at_ms, json.loads(args or "{}"), seat) for kind, at_ms, args, seat in rows]
    table = Fold.of(RULES, first, moves).state
    return table.terms, table.state


@pytest.mark.lengthy
def test_a_daily_round_is_played_closed_and_paid_without_a_claim(page, site):
    newcomer(page, "Dawn")
    page.goto("/daily/")
    expect(page.get_by_text("lapse when this round ends")).to_be_visible()
    pay(page, "Buy plays")
    button(page, "Play").click()
    table = Table(page, site).wait_until_playing()
    table.find()
    expect(page.locator("[data-time-left] b")).not_to_have_text("60")
    table.quit()
    expect(page.get_by_text("rank 1, worth 0.91 tokens")).to_be_visible()
    expect(table.stat("plays")).to_have_text("9")
    make_staff(site, "Dawn")
    page.get_by_role("link", name="The leaderboard").click()
    expect(page.locator(".leaders tr:has([data-own])")).to_contain_text("Dawn")
    assert_accessible(page)
    button(page, "Staff: close this round now").click()
    button(page, "Yes, do it").click()
    page.get_by_role("link", name=re.compile(r"^Round \d+$")).first.click()
    expect(table.stat("prize")).to_have_text("0.92")
    expect(wallets.in_purse(page, "tokens")).to_have_text("0.92", timeout=60_000)
    button(page, "Verify").click()
    expect(page.get_by_text("All agrees")).to_be_visible()


@pytest.mark.lengthy
def test_two_players_throw_the_potato_while_a_spectator_watches(visitor, site):
    pages = [newcomer(visitor(), "Spud"), newcomer(visitor(chromium.PHONE), "Chip")]
    pages[0].goto("/potato/")
    pages[0].get_by_label("Hands for each player").select_option("2")
    pages[0].get_by_label("Kind of table").select_option("aimed")
    pay(pages[0], "Open the table")
    pages[0].wait_for_url("**/potato/*/")
    address, spectator = pages[0].url, visitor()
    uid = address.split("/")[-2].replace("-", "")
    for page in pages:
        page.goto(address)
        pay(page, "Buy hands")
        expect(button(page, "Leave, for free")).to_be_visible()
    spectator.goto(address)
    for page in pages:
        button(page, "Ready now").click()
    expect(spectator.locator(".hand .potato")).to_be_visible(timeout=30_000)

    terms, state = potato_state(site, uid)
    holder, rival = (pages[(terms.owners[state.holder] + n) % 2] for n in range(2))
    aim, move = rules.targets(terms, state)[-1], drop(terms, state, 0)
    table = Table(holder, site).wait_until_playing()
    holder.locator(f"[data-hand='{aim}']").click()
    table.and_wait(table.drag, move.top, move.bottom)
    expect(spectator.locator(f"[data-hand='{aim}'] .potato")).to_be_visible()
    expect(rival.locator("[data-slot] img")).to_have_count(12)
    assert [page.locator("[data-slot] img").count() for page in (holder, spectator)] == [0, 0]
    assert_accessible(rival)

    call_to_a_match(site, "Chip")
    pages[1].reload()
    expect(pages[1].get_by_role("link", name="Your final is waiting")).to_be_in_viewport()

    rewind(site, uid, 200_000)
    expect(spectator.get_by_role("heading", name=re.compile("(Spud|Chip) wins"))).to_be_visible()
    winner = pages[potato_state(site, uid)[1].winner]
    expect(winner.locator("[data-stat=prize]")).to_have_text("3.67")
    expect(winner.locator("[data-fate=exploded]").first).to_be_visible(timeout=30_000)
    button(winner, "Verify").click()
    expect(winner.get_by_text("All agrees")).to_be_visible()
    spectator.get_by_role("link", name="Watch the replay").click()
    expect(spectator.locator(".replay-caption")).to_contain_text("Found in")
    button(winner, "Play again").click()
    expect(winner.get_by_role("heading", name="Hot Potato Open")).to_be_visible()
    button(winner, "Call it off").click()


@pytest.mark.lengthy
def test_spectators_back_the_finalists_and_the_winners_backer_is_paid(visitor, site):
    rhea, remy, right, wrong = (newcomer(visitor(), name) for name in ("Rhea", "Remy", "Right", "Wrong"))
    rhea.goto("/tournaments/new/")
    rhea.get_by_label("Name").fill("Pool Cup")
    rhea.get_by_label("Places").fill("2")
    button(rhea, "Create it, for free").click()
    pay(rhea, "Pay 1 and join")
    expect(wallets.in_purse(rhea, "tickets")).to_have_text("4")
    remy.goto(rhea.url)
    pay(remy, "Pay 1 and join")
    expect(wallets.in_purse(remy, "tickets")).to_have_text("4")
    start_now(site, rhea.url)

    for page, name, tickets in ((right, "Rhea", "1"), (wrong, "Remy", "3")):
        page.goto(rhea.url)
        page.get_by_role("link", name="Back a player").click()
        page.get_by_role("radio", name=name).check()
        page.get_by_role("textbox", name="Tickets").fill(tickets)
        pay(page, "Place the bet")
    expect(right.locator("[data-stat=odds]").first).to_contain_text("×3.75")
    assert_accessible(right)
    late = visitor()
    late.goto(right.url)
    expect(late.get_by_text("Bets close when")).to_be_visible()
    for page in (rhea, remy):
        page.get_by_role("link", name="Go to your match").click()
    win(*ready(site, rhea, remy))
    expect(late.get_by_text("It is too late for this match")).to_be_visible()
    expect(right.locator("[data-stat=prize]")).to_have_text("2.75")
    expect(wallets.in_purse(right, "tickets")).to_have_text("5")
    expect(wrong.get_by_text("They did not win")).to_be_visible()
    button(wrong, "Verify").click()
    expect(wrong.get_by_text("All agrees")).to_be_visible()


@pytest.mark.lengthy
def test_a_free_knockout_of_hot_potato(visitor, site):
    pages = host, guest = visitor(), visitor(chromium.PHONE)
    sign_up(host, "masher")
    host.goto("/tournaments/new/?game=potato")
    host.get_by_label("Name").fill("Mash Cup")
    host.get_by_label("Price, in tickets").fill("0")
    button(host, "Create it, for free").click()
    button(host, "Join for free").click()
    guest.goto(address := host.url)
    button(guest, "Join for free").click()
    expect(guest.get_by_role("heading", name="You are in")).to_be_visible()
    start_now(site, address)
    for page in pages:
        page.get_by_role("link", name="Go to your match").click()
        button(page, "Ready").click()
    expect(guest.locator(".hand .potato")).to_be_visible(timeout=30_000)
    uid = guest.url.split("/")[-2].replace("-", "")
    terms, state = potato_state(site, uid)
    move, table = drop(terms, state, 0), Table(pages[terms.owners[state.holder]], site).wait_until_playing()
    table.and_wait(table.drag, move.top, move.bottom)

    rewind(site, uid, 300_000)
    expect(guest.get_by_role("heading", name="Potato by potato")).to_be_visible()
    assert_accessible(guest)
    button(guest, "Verify").click()
    expect(guest.get_by_text("All agrees")).to_be_visible()
    host.get_by_role("link", name="Watch the replay").click()
    expect(host.locator(".replay-caption")).to_contain_text("Found in")
    guest.get_by_role("link", name="Back to the tournament").click()
    expect(guest.locator("li", has_text="Champion")).to_be_visible()
    button(guest, "Verify").click()
    expect(guest.get_by_text("All agrees")).to_be_visible()
