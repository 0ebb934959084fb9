"""Production mode on the practice chain."""

import re
import sqlite3
from contextlib import closing

import httpx
import pytest

from core.refusals import Refusal
from engine.bots import hiring
from ops import production
from tests.factories import PASSWORD
from tests.fifsite.test_production import SAFE
from tests.servers import free_port
from tests.site import Site
from wallet.amounts import UNIT
from wallet.models import Challenge
from wallet.practice import opening

PLAY = {name: value for name, value in SAFE.items() if name != "FIF_CHAIN_URL"} | {"FIF_PLAY_MONEY": "1"}
PLAY |= {"EMAIL_URL": "dummymail://"}


class Visitor:
    """As if through the proxy."""

    def __init__(self, site, name, address="198.51.100.7"):
        self.headers = {"Host": "play.example.com", "X-Forwarded-Proto": "https", "X-Forwarded-For": address}
        self.headers["Origin"], self.port, self.cookies = "https://play.example.com", site.port, {}
        self.ask("/accounts/signup/")
        self.ask(
            "/accounts/signup/", {"username": name, "email": f"{name}@example.com", "password1": PASSWORD}
        )

    def ask(self, path, form=None):
        headers = self.headers | {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        }
        data = None if form is None else form | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}
        address = f"http://127.0.0.1:{self.port}{path}"
        answer = httpx.request(
            "POST" if data else "GET", address, data=data, headers=headers, trust_env=False, timeout=60
        )
        self.cookies |= dict(
            re.match("(.*?)=(.*?);", each).groups() for each in answer.headers.get_list("set-cookie")
        )
        return self.ask(answer.headers["Location"]) if answer.is_redirect else answer.text


def sql(site, statement):
    with closing(sqlite3.connect(site.folder / "data/site.sqlite3", timeout=20)) as database, database:
        database.execute(statement)


def test_it_must_be_asked_for_and_takes_no_other_chain(monkeypatch, settings):
    for name, value in PLAY.items():
        monkeypatch.setenv(name, value)
    production.check_environment(settings.DATA_DIR)
    production.require_operator_key()
    monkeypatch.setenv("FIF_CHAIN_URL", SAFE["FIF_CHAIN_URL"])
    with pytest.raises(SystemExit, match="unset it or FIF_CHAIN_URL"):
        production.check_environment(settings.DATA_DIR)


@pytest.mark.lengthy
def test_a_public_site_gives_one_click_wallets_and_a_faucet_that_only_keeps_players_going(tmp_path):
    site = Site(tmp_path, **PLAY | {"FIF_SITE_URL": f"https://play.example.com:{(port := free_port())}/"})
    site.port = port
    with site:
        first = Visitor(site, "first")
        assert "<browser-wallet" not in first.ask("/wallet/connect/")
        assert "You got 50 tokens" in first.ask("/wallet/connect/practice/", {})
        assert "once you have under 5" in first.ask("/wallet/faucet/", {})
        assert "short of that by 30 tokens" in first.ask("/wallet/buy/", {"amount": "80"})
        assert "minted on the way" not in first.ask("/wallet/buy/")
        first.ask("/wallet/disconnect/", {})
        assert "once you have under 5" in first.ask("/wallet/connect/practice/", {})

        assert "2,000,000" in first.ask("/highscore/")

        # Someone who has had today's, and lost it.
        second = Visitor(site, "second")
        whose = "(select id from players_player where username = 'second')"
        sql(site, f"update wallet_allowance set player_id = {whose}")
        assert "once a day" in second.ask("/wallet/connect/practice/", {})
        sql(site, "update wallet_allowance set given_at = '2020-01-01 00:00:00'")
        assert "Confirm your email" in second.ask("/wallet/faucet/", {})
        sql(site, "update account_emailaddress set verified = 1")
        assert "You got 50 tokens" in second.ask("/wallet/faucet/", {})

        copy = (
            "insert into wallet_allowance (player_id, network, given_at) select player_id, network, given_at"
        )
        for _ in range(4):
            sql(site, f"{copy} from wallet_allowance")
        assert "Your network has had" in Visitor(site, "third").ask("/wallet/connect/practice/", {})
        assert "You got 50 tokens" in Visitor(site, "fourth", "198.51.100.8").ask(
            "/wallet/connect/practice/", {}
        )
        assert site.fif("backup", str(tmp_path / "backup.tar.gz")).returncode == 0
    assert "Traceback" not in site.output


def test_bots_play_only_free_games_there(settings):
    settings.PRODUCTION = True
    hiring.check("easy", is_free=True)
    with pytest.raises(Refusal, match="only free games"):
        hiring.check("easy")


@pytest.mark.parametrize(
    ("is_public", "tokens", "payable_tokens"), [(True, 0, 4), (False, 1000, 100_000)], ids=["public", "own"]
)
def test_a_public_sites_fund_is_no_second_faucet(settings, tmp_path, is_public, tokens, payable_tokens):
    settings.DATA_DIR = tmp_path
    with opening.practice_chain() as chain:
        # As a later `fif guardian` may run in the other mode.
        for settings.PRODUCTION in (is_public, not is_public):
            deployment = opening.deploy_once(chain)
            assert deployment.token.functions.balanceOf(deployment.fund.address).call() == tokens * UNIT
            assert deployment.fund.functions.payableWith(100 * UNIT).call() == payable_tokens * UNIT


def test_no_outside_wallet_can_be_linked_there(db, settings, client, member):
    settings.PRODUCTION = True
    answer = client.post("/wallet/connect/challenge/", {"address": "0x" + "12" * 20})
    assert (answer.status_code, Challenge.objects.exists()) == (404, False)
