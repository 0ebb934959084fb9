import pytest
from playwright.sync_api import expect

from tests.browser import chromium, rooms, wallets
from tests.browser.accounts import sign_up
from tests.browser.board import Table
from tests.browser.checks import assert_accessible
from tests.browser.wallets import InjectedWallet, button
from tests.contracts.economy import KEYS
from wallet.amounts import UNIT

DAY_S = 24 * 3600


@pytest.fixture(scope="module")
def anvil_site(tmp_path_factory, cards):
    """Its clock can be moved, so the periods are those of a real chain."""
    small = {"proposal_threshold_units": UNIT, "quorum_floor_units": 10 * UNIT}
    with wallets.site_on_anvil(tmp_path_factory.mktemp("dao-site"), cards, **small) as site:
        yield site


def with_wallet(page, site, name, tickets=0):
    wallet = InjectedWallet(page, site.economy.chain).give_gas()
    sign_up(page, name)
    if tickets:
        site.economy.give_tickets(wallet.key, tickets * UNIT)
    wallets.connect(page, wallet)
    expect(wallets.in_purse(page, "tickets")).to_have_text(str(tickets))
    return page


def confirm_and_return(page):
    wallets.confirm(page)
    with page.expect_navigation():
        page.get_by_role("link", name="Continue").click()


def expect_state(page, state):
    expect(page.locator("[data-state]")).to_have_text(state)


def duel_and_claim(visitor, site, name):
    """For ten tickets each. Returns the pages of the winner, who has this name, and of the loser."""
    winner = with_wallet(visitor(chromium.PHONE, at=site), site, name, tickets=10)
    loser = with_wallet(visitor(at=site), site, f"{name}_foe", tickets=10)
    rooms.join(loser, rooms.open_room(winner, tickets=10))
    rooms.win(*rooms.ready(site, winner, loser))
    rooms.skip_reclaim_delay(site, name)
    wallets.claim(winner)
    return winner, loser


@pytest.mark.lengthy
def test_a_duel_won_becomes_votes_and_a_grant_that_is_played(visitor, anvil_site):
    site, economy = anvil_site, anvil_site.economy
    winner, loser = duel_and_claim(visitor, site, "champ")
    economy.donate(economy.at.fund, 100 * UNIT)
    economy.wait(2)

    winner.goto("/dao/")
    expect(winner.locator("[data-stat=weight]")).to_have_text("18.36")
    expect(winner.get_by_alt_text("Badge: Bronze Winner")).to_be_visible()
    winner.get_by_role("link", name="New proposal").click()
    winner.get_by_label("Title").fill("A rematch")
    winner.get_by_label("Description").fill("It was **close**. <i>Really</i>\n\n| Won |\n| --: |\n| 20 |")
    winner.get_by_label("Only a poll").check()
    expect(winner.get_by_label("Amount")).to_be_hidden()
    winner.get_by_label("Only a poll").uncheck()
    button(winner, "Save as a draft").click()
    expect(winner.get_by_text("Your draft is saved.")).to_be_visible()
    expect(winner.locator("#preview td")).to_have_css("text-align", "end")
    button(winner, "Add a payment").click()
    button(winner, "Remove this payment").first.click()
    winner.get_by_label("To (name or address)").fill("champ_foe")
    winner.get_by_label("Amount").fill("3")
    expect(winner.locator("#preview")).to_contain_text("Give 3 tickets to champ_foe")
    expect(winner.locator("#preview")).to_contain_text("It was close. <i>Really</i>")
    assert_accessible(winner)
    button(winner, "Propose").click()
    expect(winner.get_by_role("button", name="Confirm")).to_be_visible()
    winner.go_back()
    expect(winner.get_by_label("To (name or address)")).to_have_value("champ_foe")
    expect(winner.get_by_label("Title")).to_have_value("A rematch")
    button(winner, "Propose").click()
    confirm_and_return(winner)
    expect_state(winner, "Opens soon")

    loser.goto(winner.url)
    loser.get_by_label("Your comment").fill("Yes please")
    economy.wait(DAY_S + 5)
    winner.get_by_role("link", name="For", exact=True).click()
    winner.get_by_label("Your reason").fill("Good game\nAgain")
    button(winner, "Vote").click()
    expect(button(winner, "Sign with Otter")).to_be_visible()
    assert_accessible(winner)
    button(winner, "Sign with Otter").click()
    expect(winner.locator("#ballot")).to_contain_text("You voted For")
    expect(loser.locator(".quorum")).to_contain_text("Enough people have voted")
    expect(loser.locator("#voters")).to_contain_text("Good game")
    button(loser, "Post").click()
    expect(winner.locator("#comments")).to_contain_text("Yes please")
    assert_accessible(winner)

    economy.wait(7 * DAY_S)
    expect_state(loser, "Queued")
    expect(wallets.in_purse(loser, "tickets")).to_have_text("0")
    economy.wait(2 * DAY_S + 5)
    expect_state(loser, "Executed")

    winner.get_by_role("link", name="Members").click()
    winner.get_by_role("link", name="Delegate").click()
    winner.get_by_label("To", exact=True).fill("champ_foe")
    button(winner, "Delegate").click()
    confirm_and_return(winner)
    expect(winner.locator("#members")).to_contain_text("Has delegated 18.36 to champ_foe")
    assert_accessible(winner)
    winner.get_by_role("link", name="Statement").click()
    expect(winner.get_by_role("row", name="Grants of tickets")).to_contain_text("3")
    assert_accessible(winner)

    loser.goto("/highscore/")
    expect(wallets.in_purse(loser, "tickets")).to_have_text("3")
    loser.get_by_label("Tickets", exact=True).fill("3")
    button(loser, "Play High Score").click()
    table = Table(loser, site).wait_until_playing()
    table.find()
    expect(table.stat("level")).to_have_text("9")


@pytest.mark.lengthy
def test_shares_earn_the_exact_dividend_of_a_later_claim(visitor, anvil_site):
    economy, page = anvil_site.economy, visitor(at=anvil_site)
    wallet = InjectedWallet(page, economy.chain).give_gas()
    economy.send(economy.reserve.faucet(wallet.key.address), KEYS.stranger)
    sign_up(page, "dao_holder")
    wallets.connect(page, wallet)
    page.goto("/dao/shares/")
    page.get_by_label("How many shares?").fill("3")
    expect(page.locator("[data-stat=cost]")).to_contain_text("3.003")
    economy.give_shares(KEYS.second, 4)
    expect(page.locator("[data-stat=cost]")).to_contain_text("3.015")
    button(page, "Buy shares").click()
    confirm_and_return(page)
    expect(page.locator("[data-stat=shares]")).to_have_text("3")

    # A claim of 20 pays 0.84 to seven shares.
    duel_and_claim(visitor, anvil_site, "earner")
    expect(page.locator("[data-stat=dividends]")).to_have_text("0.36 tokens")
    assert_accessible(page)
    button(page, "Withdraw").click()
    confirm_and_return(page)
    expect(page.locator("[data-stat=dividends]")).to_have_text("0 tokens")
    assert economy.balances(economy.token, wallet.key) == [360_000]
