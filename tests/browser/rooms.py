"""Getting into a match from a browser test."""

from playwright.sync_api import expect

from tests.browser import wallets
from tests.browser.accounts import sign_up
from tests.browser.board import Table, press_quit


def newcomer(page, name, tickets=5):
    sign_up(page, name)
    wallets.connect_practice_wallet(page)
    wallets.buy_tickets(page, tickets)
    expect(wallets.in_purse(page, "tickets")).to_have_text(str(tickets))
    return page


def pay(page, button):
    expect(wallets.button(page, button)).to_be_visible()
    for age in page.get_by_label("18 or over").all():
        age.check()
    wallets.button(page, button).click()


def open_room(page, lobby="/duel/", *, tickets=1, seats=None):
    """Returns the room's address."""
    page.goto(lobby)
    page.get_by_label("Stake, in tickets").fill(str(tickets))
    if seats:
        page.get_by_label("Seats").fill(str(seats))
    pay(page, "Pay the stake and open")
    page.wait_for_url("**/rooms/*/")
    return page.url


def join(page, room):
    page.goto(room)
    pay(page, "Pay the stake and join")


def ready(site, *pages):
    """Returns each player's table, once play has begun."""
    for page in pages:
        wallets.button(page, "Ready").click()
    return [Table(page, site).wait_until_playing() for page in pages]


def win(winner, *losers):
    winner.find()
    for table in losers:
        press_quit(table.page)
    expect(winner.page.get_by_role("heading", name="You win")).to_be_visible()


def skip_reclaim_delay(site, name):
    mine = "player_id = (select id from players_player where username = ?)"
    wallets.query(site, f"update wallet_reward set due_at = '2000-01-01 00:00:00' where {mine}", name)
    wallets.wake(site, "wallet.settle")
