import json
import re
import subprocess
from decimal import Decimal
from pathlib import Path

import pytest
from eth_account import Account
from playwright.sync_api import expect

from tests.browser import wallets
from tests.browser.accounts import sign_up
from tests.browser.board import Table, press_quit
from tests.browser.checks import assert_accessible, assert_on_first_screen
from tests.browser.chromium import PHONE
from tests.browser.wallets import InjectedWallet, button, in_purse
from tests.contracts.economy import Economy
from wallet.amounts import UNIT
from wallet.chain.client import Chain
from wallet.chain.deployment import Deployment

pytestmark = pytest.mark.lengthy


@pytest.fixture(scope="module")
def anvil_site(tmp_path_factory, cards):
    with wallets.site_on_anvil(tmp_path_factory.mktemp("anvil-site"), cards) as site:
        yield site


def practice_economy(site):
    chain = Chain("http://" + re.search(r"JSON-RPC on (\S+)\.", site.output)[1])
    record = json.loads((site.folder / "data/practice-chain/deployment.json").read_text())
    return Economy(Deployment.at(chain, record["launcher"]))


def play_high_score(page, site, *, beating):
    page.goto("/highscore/")
    page.get_by_label("Tickets", exact=True).fill("1")
    for box in page.get_by_label("I am 18 or over").all():
        box.check()
    button(page, "Play High Score").click()
    table = Table(page, site).wait_until_playing()
    while beating is not None and table.state.score <= beating * 100:
        table.find()
    press_quit(page)
    verdict = "The record stands" if beating is None else "A new High Score!"
    expect(page.get_by_role("heading", name=verdict)).to_be_visible()


def figure(page, name):
    page.goto("/highscore/")
    return Decimal(page.locator(f"[data-stat={name}]").inner_text().replace(",", ""))


def test_whole_trip_with_a_practice_wallet(page, site):
    sign_up(page, "tripper")
    wallets.connect_practice_wallet(page)
    wallets.buy_tickets(page, 3)
    pot = figure(page, "pot")
    play_high_score(page, site, beating=figure(page, "record"))
    expect(page.locator(".prize")).to_contain_text("Claim in your wallet", timeout=30_000)
    page.get_by_role("link", name="Claim in your wallet").click()
    expect(button(page, "Claim")).to_be_visible()
    assert_accessible(page)
    button(page, "Claim").click()
    wallets.confirm(page)
    page.keyboard.press("Escape")
    expect(page.get_by_text("Paid to your wallet.")).to_be_visible()
    expect(page.get_by_role("link", name="Claim in your wallet")).to_be_hidden()
    [(address,)] = wallets.query(
        site,
        "select address from wallet_wallet join players_player p on p.id = player_id where username = "
        "'tripper'",
    )
    economy = practice_economy(site)
    assert economy.balances(economy.token, address) == [pot * 918_000]


def test_whole_trip_with_a_browser_wallet(visitor, anvil_site):
    page, economy = visitor(at=anvil_site), anvil_site.economy
    wallet = InjectedWallet(page, economy.chain).give_gas()
    other = InjectedWallet(page, economy.chain, "Badger")
    wallets.query(anvil_site, "update game_table set opening_mark = 100")
    sign_up(page, "holder")
    wallets.connect(page, wallet)
    assert wallet.known_chains[hex(31337)]["chainName"] == "Anvil"
    button(page, "Get play money").click()
    wallets.confirm(page)
    wallets.buy_tickets(page, 2)
    expect(in_purse(page, "tickets")).to_have_text("2")
    play_high_score(page, anvil_site, beating=None)
    play_high_score(page, anvil_site, beating=100)
    wallets.claim(page)
    assert economy.balances(economy.token, wallet.key) == [918_000]
    expect(in_purse(page, "tokens")).to_have_text("0.92")
    assert wallet.calls.count("eth_signTypedData_v4") == 1
    assert other.calls == []


def test_each_trouble_in_a_wallet_is_explained_and_allows_a_retry(visitor, anvil_site):
    page, economy = visitor(PHONE, at=anvil_site), anvil_site.economy
    wallet = InjectedWallet(page, economy.chain)
    sign_up(page, "unlucky")
    wallets.connect(page, wallet)
    economy.donate(wallet.key.address, 9 * UNIT)
    wallets.review_purchase(page, 4)
    retry, key = button(page, "Confirm with Otter"), wallet.key

    def explains(words):
        retry.click()
        expect(page.get_by_role("alert")).to_contain_text(words)

    explains("too little ETH")
    wallet.give_gas()
    wallet.key = Account.create()
    explains(f"another account, so nothing was sent. Switch it to {key.address[:6]}")
    wallet.key, wallet.chain_id, wallet.declines = key, "0x1", {"wallet_switchEthereumChain": 4001}
    explains("Switch it to Anvil (chain ID 31337)")
    for method, code, words in [
        ("eth_requestAccounts", -32002, "still waiting for an answer"),
        ("eth_signTypedData_v4", -32603, "It says: <b>No.</b>"),
        ("eth_sendTransaction", 4001, "You declined"),
    ]:
        wallet.declines = {method: code}
        explains(words)
    assert_on_first_screen(page.get_by_role("alert"))
    assert_on_first_screen(retry)
    assert_accessible(page)
    assert economy.chain.eth.get_transaction_count(key.address) == 0

    economy.rpc("evm_setAutomine", False)
    try:
        retry.dblclick()
        expect(page.locator("[data-operation=waiting]")).to_be_visible()
        page.goto("/help/")
        page.locator("#purse").click()
        expect(page.get_by_role("dialog").get_by_text("Waiting")).to_be_visible()
        page.keyboard.press("Escape")
    finally:
        economy.rpc("evm_mine")
        economy.rpc("evm_setAutomine", True)
    expect(in_purse(page, "tickets")).to_have_text("4")
    assert economy.chain.eth.get_transaction_count(key.address) == 1


def test_a_reload_during_the_wallets_prompt_opens_no_second_one(visitor, anvil_site):
    page, economy = visitor(PHONE, at=anvil_site), anvil_site.economy
    wallet = InjectedWallet(page, economy.chain).give_gas()
    sign_up(page, "reloader")
    wallets.connect(page, wallet)
    economy.donate(wallet.key.address, 9 * UNIT)
    wallets.review_purchase(page, 4)
    expect(button(page, "Confirm with Otter")).to_be_visible()
    page.evaluate("""() => {
        const { request } = ethereum;
        ethereum.request = (call) => call.method === "eth_sendTransaction"
            ? new Promise(() => { document.title = "Prompt"; }) : request(call);
    }""")
    button(page, "Confirm with Otter").click()
    expect(page).to_have_title("Prompt")
    page.reload()
    expect(page.get_by_text("Your wallet has been asked")).to_be_visible()
    expect(button(page, "Confirm with Otter")).to_be_hidden()
    assert_accessible(page)
    declined = button(page, "I declined, or it shows no request")
    assert_on_first_screen(declined)
    declined.click()
    wallets.confirm(page)
    expect(in_purse(page, "tickets")).to_have_text("4")


def test_older_wallet_joins_the_practice_chain_and_then_logs_in(page, site):
    wallet = InjectedWallet(page, practice_economy(site).chain, legacy=True)
    sign_up(page, "veteran")
    wallets.connect(page, wallet)
    assert wallet.known_chains["0x464946"]["rpcUrls"] == [f"http://{wallet.chain.host}"]
    page.context.clear_cookies()
    page.goto("/help/")
    page.get_by_role("link", name="Log in").click()
    page.get_by_role("link", name="Continue with a wallet").click()
    button(page, "Browser wallet").click()
    expect(page.get_by_role("link", name="veteran")).to_be_visible()
    expect(page).to_have_url("/help/")


def test_wallet_modal_on_a_phone(visitor):
    page = visitor(PHONE)
    sign_up(page, "pocket")
    page.get_by_role("link", name="Wallet", exact=True).click()
    expect(page.get_by_role("link", name="Trust Wallet")).to_have_attribute("href", re.compile("url=http%3A"))
    assert_accessible(page)
    button(page, "Use a practice wallet").click()
    page.get_by_label("How many tickets?").fill("1,000")
    button(page, "Buy tickets").click()
    expect(page.get_by_role("alert")).to_contain_text("thousands or decimals")
    page.get_by_role("link", name="Back to the wallet").click()
    button(page, "25").click()
    button(page, "Buy tickets").dblclick()
    expect(button(page, "Confirm")).to_be_visible()
    assert_accessible(page)
    button(page, "Confirm").dblclick()
    expect(page.get_by_text("You got 25 tickets!")).to_be_visible()
    expect(in_purse(page, "tickets")).to_have_text("25")
    button(page, "Let’s play").click()
    expect(page.get_by_role("dialog")).to_be_hidden()
    page.locator("#purse").click()
    expect(page.locator("[data-balance=reserve]")).to_have_text("975 PLAY")
    assert_accessible(page)
    page.get_by_role("link", name="History").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download as CSV").click()
    assert ",bought,tickets,25,," in Path(download.value.path()).read_text()
    assert_accessible(page)
    page.goto("/wallet/limits/")
    assert_accessible(page)


def test_one_press_adds_the_token_to_the_wallet(visitor, anvil_site):
    page = visitor(PHONE, at=anvil_site)
    wallet = InjectedWallet(page, anvil_site.economy.chain)
    sign_up(page, "collector")
    wallets.connect(page, wallet)
    button(page, "Show FIF tokens in Otter").click()
    expect(page.locator(".add-token")).not_to_have_attribute("aria-busy", "true")
    assert wallet.assets == [{"address": anvil_site.economy.at.token, "symbol": "FIF", "decimals": 6}]
    assert_accessible(page)


def test_viem_signs_in_and_buys_with_a_permit(visitor, anvil_site, program):
    page, economy, key = visitor(at=anvil_site), anvil_site.economy, Account.create()
    economy.rpc("anvil_setBalance", key.address, hex(10**18))
    economy.donate(key.address, 5 * UNIT)
    sign_up(page, "independent")
    given = {
        "site": anvil_site.url,
        "node": f"http://{economy.chain.host}",
        "key": key.key.to_0x_hex(),
        "cookies": {each["name"]: each["value"] for each in page.context.cookies()},
        **vars(economy.at),
    }
    command = [program("node"), Path(__file__).parents[1] / "wallet/independent.mjs", json.dumps(given)]
    seen = json.loads(subprocess.check_output(command, timeout=60))
    assert seen == {"isStandard": True, "signedIn": {"redirect": "/wallet/"}, "status": "success"}
    page.goto("/wallet/")
    expect(page.locator("[data-balance=tickets]")).to_have_text("5")
