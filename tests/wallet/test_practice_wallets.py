from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, nullcontext, suppress
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from allauth.account.models import EmailAddress
from django.db import connection
from django.test import Client, override_settings
from django.utils import timezone
from eth_account import Account
from pytest_django.asserts import assertContains

from core.refusals import Refusal
from tests.factories import PlayerFactory
from wallet.amounts import UNIT
from wallet.binding import site_chain, site_deployment
from wallet.bridge import indexer
from wallet.chain.client import ChainError, NodeDown
from wallet.linking import link
from wallet.models import Allowance
from wallet.practice import allowance, opening, wallets
from wallet.practice.keys import practice_key

# The chain outlives each test's database, so no two tests may share a player's key.
IDS = count(1000)


@pytest.fixture(scope="module")
def running_chain(tmp_path_factory):
    with override_settings(DATA_DIR=tmp_path_factory.mktemp("practice")), opening.practice_chain():
        yield


@pytest.fixture
def deployment(running_chain, db):
    with site_chain():
        yield site_deployment()


def newcomer():
    return PlayerFactory(id=next(IDS))


def held(coin, player):
    return coin.functions.balanceOf(wallets.key_of(player).address).call()


def test_wallet_is_funded_once_however_often_it_is_opened(deployment):
    player = newcomer()
    for _ in range(2):
        wallet = wallets.open_wallet(deployment, player, now=timezone.now())
    assert wallet.is_practice
    assert held(deployment.reserve, player) == 1000 * UNIT
    assert deployment.chain.eth.get_balance(wallet.address) == 10**18


def test_purchases_from_many_threads_all_land(deployment):
    players = [newcomer(), newcomer()]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda player: wallets.buy_tickets(deployment, player, 3 * UNIT), players * 2))
    assert [held(deployment.ticket, player) for player in players] == [6 * UNIT] * 2


def test_no_practice_wallet_on_another_chain(deployment, settings):
    settings.CHAIN_URL = f"http://{deployment.chain.host}"
    with pytest.raises(ChainError, match="practice chain alone"):
        wallets.open_wallet(deployment, newcomer(), now=timezone.now())


def test_faucet_gives_a_browser_wallet_gas_and_coin_up_to_its_limit(deployment, client):
    player, address = newcomer(), Account.create().address
    link(player=player, address=address, now=timezone.now())
    client.force_login(player)
    for _ in range(4):
        page = client.post("/wallet/faucet/", follow=True)
    assertContains(page, "No more play money")
    assertContains(page, "3000 PLAY")
    assert deployment.chain.eth.get_balance(address) == 10**18


def test_failed_purchase_says_why_and_a_retry_charges_once(deployment, client):
    player, game, guardian = newcomer(), deployment.game.functions, practice_key("guardian")
    client.force_login(player)
    assert client.post("/wallet/connect/practice/", {"next": "/help/"}).url == "/help/"
    operation = client.post("/wallet/buy/", {"amount": "4"}).url
    deployment.chain.send(game.pause(), guardian)
    page = client.post(operation, follow=True)
    deployment.chain.send(game.unpause(), guardian)
    assertContains(page, "contract is paused")
    indexer.catch_up(deployment, now=timezone.now())
    for _ in range(2):
        assertContains(client.post(operation, follow=True), "You got 4 tickets!")
    assert [held(coin, player) for coin in (deployment.ticket, deployment.reserve)] == [4 * UNIT, 996 * UNIT]


@pytest.mark.django_db(transaction=True)
def test_confirming_twice_at_once_charges_once(deployment):
    player, tabs = newcomer(), [Client(), Client()]
    for tab in tabs:
        tab.force_login(player)
    tabs[0].post("/wallet/connect/practice/")
    operation = tabs[0].post("/wallet/buy/", {"amount": "4"}).url

    def confirm(tab):
        with closing(connection):
            return tab.post(operation).status_code

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(confirm, tabs)) == [302, 302]
    assert [held(coin, player) for coin in (deployment.ticket, deployment.reserve)] == [4 * UNIT, 996 * UNIT]


def test_the_winner_of_the_smallest_pot_reaches_the_quorum_alone(deployment):
    now = deployment.chain.eth.get_block("latest")["timestamp"]
    assert deployment.chain.read(deployment.fund.functions.quorum(now - 1)) <= 2 * 918_000


def test_claim_pays_what_is_claimable_and_then_nothing(deployment):
    """Last in this module, since its batch would halt the site in any later test on this chain."""
    player = newcomer()
    address, game = wallets.key_of(player).address, deployment.game.functions
    wallets.buy_tickets(deployment, player, 20 * UNIT)
    batch = (game.nextBatch().call(), [(address, 20 * UNIT)], [(address, 20 * UNIT, 1, 1)], 0, bytes(32))
    deployment.chain.send(game.settle(batch), practice_key("operator"))
    assert [wallets.claim(deployment, player) for _ in range(2)] == [20 * UNIT, 0]
    assert held(deployment.token, player) == 18_360_000


def harvest(deployment, accounts, days, network):
    """Each day every account asks, and passes on all that it has. Returns the tokens that were gathered."""
    gatherer, start = Account.create().address, timezone.now()
    for player in accounts:
        wallets.open_wallet(deployment, player, now=start, play_coin=False)
        EmailAddress.objects.create(user=player, email=f"{player.pk}@example.com", verified=True)
    for now in (start + timedelta(days=day) for day in days):
        allowance.forget_networks(now)
        for player in accounts:
            with suppress(Refusal):
                allowance.give(deployment, player, network=network, now=now)
                passing = deployment.token.functions.transfer(gatherer, allowance.UNITS)
                deployment.chain.send(passing, wallets.key_of(player))
    return deployment.token.functions.balanceOf(gatherer).call() // UNIT


@pytest.mark.parametrize(("accounts", "days"), [(1, [*range(11), 29]), (6, [0, 1, 2, 29])])
def test_many_accounts_take_no_more_from_a_public_faucet_than_one(deployment, accounts, days):
    players = [newcomer() for _ in range(accounts)]
    assert harvest(deployment, players, days, "198.51.100.7") == 500


def test_a_networks_gifts_come_back_after_30_days_and_staff_set_their_number(deployment, admin_client):
    def ask(day, network="198.51.100.7"):
        allowance.forget_networks(now := start + timedelta(days=day))
        allowance.give(deployment, player := newcomer(), network=network, now=now)
        return held(deployment.token, player) // UNIT

    def allow(gifts):
        admin_client.post("/admin/wallet/faucetsettings/", {"gifts_for_a_network": gifts})

    start = datetime(2030, 1, 1, 12, tzinfo=UTC)
    allow(2)
    assert [ask(0), ask(3)] == [50, 50]
    with pytest.raises(Refusal, match=r"after Jan\. 31, 2030"):
        ask(25)
    assert ask(25, "198.51.100.8") == ask(30) == 50
    assert Allowance.objects.filter(network="").count() == 1
    with pytest.raises(Refusal, match=r"after Feb\. 3, 2030"):
        ask(30)
    allow(3)
    assert ask(30) == 50
    allow(0)
    with pytest.raises(Refusal, match="gives no play money just now"):
        ask(90, "198.51.100.9")


@pytest.mark.parametrize("arrives", [True, False])
def test_a_gift_whose_answer_is_lost_counts_only_if_it_arrived(deployment, monkeypatch, arrives):
    def lose_the_answer(*arguments):
        if arrives:
            give_tokens(*arguments)
        raise NodeDown("The node does not answer.")

    player, give_tokens = newcomer(), wallets.give_tokens
    monkeypatch.setattr(wallets, "give_tokens", lose_the_answer)
    with nullcontext() if arrives else pytest.raises(NodeDown):
        allowance.give(deployment, player, network="198.51.100.7", now=timezone.now())
    assert held(deployment.token, player) == allowance.UNITS * arrives
    assert Allowance.objects.filter(player=player).exists() == arrives
