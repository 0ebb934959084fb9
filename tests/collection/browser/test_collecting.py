import pytest
from playwright.sync_api import expect

from tests.browser.accounts import sign_up
from tests.browser.checks import assert_accessible
from tests.browser.chromium import PHONE
from tests.browser.wallets import InjectedWallet, button, confirm, connect, connect_practice_wallet, in_purse
from wallet.chain.client import Chain
from wallet.practice.process import running_url

pytestmark = pytest.mark.lengthy


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def confirm_and_go_on(page):
    confirm(page)
    link(page, "Continue").click()


def fill_the_lanes(browser, site):
    """With guests who never connect, so that they have left long before the finish."""
    for _ in range(8):
        guest = browser.new_context(base_url=site.url)
        guest.request.get("/race/")
        token = next(each["value"] for each in guest.cookies() if each["name"] == "csrftoken")
        assert guest.request.post("/race/", form={"way": "matched", "csrfmiddlewaretoken": token}).ok
        guest.close()


def test_from_minting_a_wizard_to_selling_it_and_withdrawing_mw(browser, visitor, site):
    page, buyer = visitor(PHONE), visitor()
    sign_up(page, "seller")
    connect_practice_wallet(page)
    page.goto("/race/collection/")
    link(page, "Mint a wizard").click()
    page.get_by_text("Sorcerer", exact=True).click()
    button(page, "See the price").click()
    confirm_and_go_on(page)
    expect(page.locator(".cabinet img")).to_have_count(4)
    assert_accessible(page)

    page.goto("/race/wizards/1/")
    assert_accessible(page)
    button(page, "Find a race").click()
    fill_the_lanes(browser, site)
    expect(page.locator("[data-earnings]")).to_contain_text("+30 MW", timeout=240_000)

    link(page, "Your collection").click()
    button(page, "Summon a broom").click()
    button(page, "Verify").click()
    expect(page.get_by_text("All agrees")).to_be_visible()
    assert_accessible(page)
    page.goto("/race/wizards/1/")
    page.locator("[data-slot='0'] a").click()
    link(page, "Upgrade").click()
    expect(page.locator("[data-after]")).to_contain_text("Level 2")
    assert_accessible(page)
    button(page, "Burn it and pay 5 MW").click()
    expect(page.locator("[data-level]")).to_have_text("2/10")
    link(page, "Mint").click()
    button(page, "Mint this item").click()
    confirm_and_go_on(page)
    expect(page.get_by_text("It is minted, as token")).to_be_visible()

    page.goto("/race/wizards/1/")
    link(page, "Sell").click()
    page.get_by_label("Price, in tokens").fill("10")
    button(page, "Offer it").click()
    confirm_and_go_on(page)
    expect(page.locator("[data-slot='0']")).to_contain_text("Minted")

    wallet = InjectedWallet(buyer, Chain(running_url(site.folder / "data/practice-chain")))
    sign_up(buyer, "buyer")
    connect(buyer, wallet)
    buyer.goto("/wallet/")
    button(buyer, "Get play money").click()
    buyer.goto("/race/wizards/?for_sale")
    buyer.locator(".cabinet a").click()
    link(buyer, "Buy for 10 tokens").click()
    button(buyer, "Buy this wizard").click()
    confirm_and_go_on(buyer)
    expect(link(buyer, "Sell")).to_be_visible()
    expect(buyer.locator("[data-slot='0']")).to_contain_text("Empty")
    assert int(buyer.locator(".xp progress").get_attribute("value")) >= 90

    page.goto("/race/collection/")
    expect(in_purse(page, "tokens")).to_have_text("9.80")
    expect(page.locator("[data-mw]")).to_have_text("15")
    link(page, "Withdraw").click()
    page.get_by_label("How much MW?").fill("15")
    button(page, "Withdraw MW").click()
    confirm_and_go_on(page)
    expect(page.locator("[data-mw]")).to_have_text("0")
    audit = site.fif("audit")
    assert audit.returncode == 0, audit.stdout
    assert "The MW in wallets is what was withdrawn (ledger 15, chain 15)" in audit.stdout
