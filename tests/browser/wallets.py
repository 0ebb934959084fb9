"""Wallets in a browser test: the practice wallet, and an injected one that really signs."""

import json
import sqlite3
from contextlib import closing, contextmanager

from eth_account import Account
from eth_account.messages import encode_defunct
from playwright.sync_api import expect

from tests.chains import anvil
from tests.contracts.economy import KEYS, Economy
from tests.site import Site

PROVIDER = """({ name, binding, legacy }) => {
    const provider = {
        async request({ method, params }) {
            const { result, error } = await window[binding](method, params ?? []);
            if (error) throw Object.assign(new Error(error.message), error);
            return result;
        },
    };
    window.ethereum = provider;
    const icon = "data:image/svg+xml," + encodeURIComponent(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">' +
        '<circle cx="1" cy="1" r="1" fill="tomato"/></svg>');
    const detail = { info: { uuid: binding, name, icon, rdns: `test.${binding}` }, provider };
    const announce = () => dispatchEvent(new CustomEvent("eip6963:announceProvider", { detail }));
    if (!legacy) {
        addEventListener("eip6963:requestProvider", announce);
        announce();
    }
}"""


class Declined(Exception):
    pass


class InjectedWallet:
    """An EIP-1193 wallet with a new key. It starts on chain 1, and knows no other until it is told of one.

    `declines` maps a method to the error code with which its next call fails.
    """

    def __init__(self, page, chain, name="Otter", *, legacy=False):
        self.chain, self.name, self.key = chain, "Browser wallet" if legacy else name, Account.create()
        self.chain_id, self.known_chains = "0x1", {"0x1": None}
        self.calls, self.declines, self.assets = [], {}, []
        options = {"name": name, "binding": f"wallet{name}", "legacy": legacy}
        page.context.expose_function(options["binding"], self._request)
        page.context.add_init_script(f"({PROVIDER})({json.dumps(options)})")

    def give_gas(self):
        self.chain.web3.manager.request_blocking("anvil_setBalance", [self.key.address, hex(10**18)])
        return self

    def _request(self, method, params):
        self.calls.append(method)
        try:
            if method in self.declines:
                raise Declined(self.declines.pop(method))
            return {"result": self._answer(method, params)}
        except Declined as error:
            return {"error": {"code": error.args[0], "message": "<b>No.</b>"}}

    def _answer(self, method, params):
        match method:
            case "eth_requestAccounts":
                return [self.key.address.lower()]
            case "eth_chainId":
                return self.chain_id
            case "wallet_addEthereumChain":
                self.known_chains[params[0]["chainId"]] = params[0]
            case "wallet_switchEthereumChain" if params[0]["chainId"] in self.known_chains:
                self.chain_id = params[0]["chainId"]
            case "wallet_switchEthereumChain":
                raise Declined(4902)
            case "wallet_watchAsset":
                self.assets.append(params["options"])
            case "personal_sign":
                return self.key.sign_message(encode_defunct(hexstr=params[0])).signature.to_0x_hex()
            case "eth_signTypedData_v4":
                return self.key.sign_typed_data(full_message=json.loads(params[1])).signature.to_0x_hex()
            case "eth_sendTransaction":
                assert params[0]["chainId"] == self.chain_id
                nonce = self.chain.eth.get_transaction_count(self.key.address, "pending")
                signed = self.key.sign_transaction(params[0] | self.chain.fees() | {"nonce": nonce})
                return self.chain.eth.send_raw_transaction(signed.raw_transaction).to_0x_hex()
            case _:
                raise Declined(4200)
        return None


@contextmanager
def site_on_anvil(folder, cards, **parameters):
    """A `fif serve` on an anvil of its own, with the contracts at hand as `site.economy`."""
    with anvil() as chain:
        economy, url = Economy.deploy(chain, folder, batch_delay_s=0, **parameters), f"http://{chain.host}"
        with Site(
            folder,
            cards=cards,
            FIF_CHAIN_URL=url,
            FIF_PUBLIC_CHAIN_URL=url,
            FIF_CHAIN_NAME="Anvil",
            FIF_DEPLOYMENT=economy.deployment.launcher,
            FIF_OPERATOR_KEY=KEYS.operator.key.hex(),
            FIF_CONFIRMATIONS="0",
            FIF_CHAIN_POLL_S="1",
            FIF_SIGNUPS_PER_MINUTE="1000",
        ) as site:
            site.economy = economy
            site.forgive_stalls()
            yield site
    assert "Traceback" not in site.output


def query(site, sql, *arguments):
    with closing(sqlite3.connect(site.folder / "data/site.sqlite3", timeout=20)) as database, database:
        return database.execute(sql, arguments).fetchall()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def in_purse(page, what):
    """The header's figure for "tickets" or "tokens"."""
    return page.locator(f"[data-purse={what}]")


def connect_practice_wallet(page):
    """The player is logged in. Ends on the wallet page."""
    page.goto("/wallet/connect/")
    button(page, "Use a practice wallet").click()
    expect(page.get_by_role("heading", name="Wallet", exact=True)).to_be_visible()


def connect(page, wallet):
    page.goto("/wallet/connect/")
    button(page, wallet.name).click()
    expect(page.get_by_text("Your wallet is connected.")).to_be_visible()


def confirm(page):
    """Confirm the operation on show, with whichever wallet, and wait until it is done."""
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("[data-operation=confirmed]")).to_be_visible(timeout=30_000)


def review_purchase(page, tickets):
    page.goto("/wallet/")
    page.get_by_label("How many tickets?").fill(str(tickets))
    button(page, "Buy tickets").click()


def buy_tickets(page, tickets):
    review_purchase(page, tickets)
    confirm(page)


def claim(page, how="Claim"):
    """Waits until there is something to claim."""
    page.goto("/wallet/")
    button(page, how).click(timeout=30_000)
    confirm(page)


def wake(site, kind):
    """Makes the server look again at its contests of this kind, after a test has changed their times."""
    query(site, "update core_deadline set due_at = '2000-01-01 00:00:00' where kind = ?", kind)
