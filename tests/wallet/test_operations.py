"""Actions sent by a browser's wallet."""

from contextlib import contextmanager

import pytest
from django.urls import reverse
from eth_account import Account
from pytest_django.asserts import assertContains

from tests.contracts.economy import KEYS
from tests.wallet.visitors import Visitor
from wallet import permits
from wallet.amounts import UNIT
from wallet.models import Kind, Operation

DEARER = {"maxFeePerGas": 10**11, "maxPriorityFeePerGas": 10**10}


@pytest.fixture
def visitor(bank):
    """With 30 tokens and 970 of the reserve coin."""
    bank.economy.give_tokens(KEYS.first, 30 * UNIT)
    bank.index()
    return Visitor(bank, KEYS.first, bank.player())


@contextmanager
def unmined(bank):
    bank.economy.rpc("evm_setAutomine", False)
    try:
        yield
    finally:
        bank.economy.rpc("evm_mine")
        bank.economy.rpc("evm_setAutomine", True)


def test_buying_spends_tokens_first_and_mints_the_rest(visitor, bank):
    operation = visitor.do("wallet_buy", amount=" 32,5 ")
    assert operation.plan["facts"][0] == ["You pay", "30 tokens + 2.5 PLAY"]
    assert len(operation.plan["steps"]) == 3
    assert (bank.units(KEYS.first), bank.units(KEYS.first, Kind.TOKENS)) == (32_500_000, 0)


def test_minting_and_redeeming_pay_what_was_shown(visitor, bank):
    visitor.do("wallet_mint", amount="5")
    review = visitor.look(visitor.propose("wallet_redeem", amount="20"))
    for text in ("1.64 tokens", "18.36 PLAY", "You keep 15 tokens"):
        assertContains(review, text)
    with bank.economy.gains(bank.economy.reserve, KEYS.first) as gained:
        visitor.do("wallet_redeem", amount="20")
    assert gained == [18_360_000]


def test_bad_amounts_get_a_message_and_stay_as_typed(visitor):
    messages = {
        "0": "more than zero",
        "-3": "cannot be negative",
        "9" * 20: "too large",
        "5000": "your wallet has 970 PLAY|more than the 30 tokens",
        "1.0000001": "at most 6 decimals",
        "ten": "as a number",
        "1,000": "thousands or decimals",
    }
    for action in ("wallet_buy", "wallet_mint", "wallet_redeem"):
        for typed, message in messages.items():
            page = visitor.client.post(reverse(action), {"amount": typed})
            assertContains(page, f'value="{typed}"')
            assert any(each in page.text for each in message.split("|"))
    assert not Operation.objects.exists()


def test_purchase_survives_its_permit_being_submitted_first(visitor, bank):
    operation = visitor.propose("wallet_buy", amount="5")
    permit = visitor.ask(operation)["permit"]
    v, r, s = permits.split(KEYS.first.sign_typed_data(full_message=permit).signature)
    transaction = visitor.ask(operation, signature="0x" + (r + s + bytes([v - 27])).hex())["transaction"]
    terms = (KEYS.first.address, bank.economy.at.game, 5 * UNIT, int(permit["message"]["deadline"]))
    bank.economy.send(bank.economy.token.permit(*terms, v, r, s), KEYS.stranger)
    visitor.report(operation, visitor.broadcast(transaction))
    assertContains(visitor.look(operation), "You got 5 tickets!")
    assert bank.units(KEYS.first) == 5 * UNIT


def test_sped_up_transaction_is_confirmed_and_credited_once(visitor, bank):
    operation = visitor.propose("wallet_buy", amount="5")
    transaction = visitor.transaction(operation)
    with unmined(bank):
        visitor.report(operation, visitor.broadcast(transaction))
        assertContains(visitor.look(operation), "Waiting")
        assert visitor.ask(operation) == {}
        faster = visitor.broadcast(transaction, **DEARER)
    bank.economy.rpc("anvil_mine", 5)
    visitor.look(operation)
    assert (operation.status, operation.transaction_hash) == ("confirmed", faster)
    assert bank.units(KEYS.first) == 5 * UNIT


def test_cancelled_transaction_fails_and_can_be_tried_again(visitor, bank):
    operation = visitor.propose("wallet_buy", amount="5")
    transaction = visitor.transaction(operation)
    with unmined(bank):
        visitor.report(operation, visitor.broadcast(transaction))
        visitor.broadcast(transaction, to=KEYS.first.address, data="0x", **DEARER)
    assertContains(visitor.client.get(reverse("wallet")), "cancelled in your wallet")
    assert bank.units(KEYS.first) == 0
    visitor.step(operation)
    assert (operation.status, bank.units(KEYS.first)) == ("confirmed", 5 * UNIT)


def test_transaction_that_no_page_reported_is_found_and_not_asked_for_again(visitor, bank):
    declined, operation = (visitor.propose("wallet_redeem", amount="5") for _ in range(2))
    visitor.transaction(declined)
    visitor.broadcast(visitor.transaction(operation))
    bank.index()
    assert visitor.ask(operation) == {}
    for each in (declined, operation):
        visitor.look(each)
    assert (declined.status, operation.status) == ("ready", "confirmed")


def test_transaction_that_the_network_never_saw_stops_waiting(visitor, bank):
    operation = visitor.propose("wallet_redeem", amount="5")
    visitor.transaction(operation)
    assert "error" in visitor.report(operation, "<b>")
    visitor.report(operation, "0x" + "ab" * 32)
    assertContains(visitor.look(operation), "Waiting")
    bank.stay_up(minutes=11)
    assertContains(visitor.look(operation), "The network has lost it")


def test_reverted_transaction_shows_its_reason(visitor, bank):
    operation = visitor.propose("wallet_redeem", amount="30")
    transaction = visitor.transaction(operation)
    bank.economy.send(bank.economy.token.transfer(KEYS.second.address, UNIT), KEYS.first)
    visitor.report(operation, visitor.broadcast(transaction))
    assertContains(visitor.look(operation), "no longer holds enough")
    assert operation.status == "failed"
    assert "no longer holds enough" in visitor.ask(operation)["error"]


def test_purchase_waits_for_its_confirmations(open_bank):
    bank = open_bank(confirmations=3)
    bank.economy.give_tokens(KEYS.first, UNIT)
    visitor = Visitor(bank, KEYS.first, bank.player())
    operation = visitor.propose("wallet_buy", amount="1")
    assertContains(visitor.step(operation), "0 of 3 checks done")
    assertContains(visitor.client.get(reverse("wallet_purse")), "every 5s")
    bank.economy.rpc("anvil_mine", 3)
    assertContains(visitor.look(operation), "You got 1 ticket!")


def test_lack_of_gas_is_explained_and_then_the_testnets_faucet_works(bank, settings):
    settings.GAS_COIN, key = "POL", Account.create()
    visitor = Visitor(bank, key, bank.player(key))
    operation = visitor.propose("wallet_faucet")
    assert "too little POL" in visitor.ask(operation)["error"]
    bank.economy.rpc("anvil_setBalance", key.address, hex(10**18))
    visitor.step(operation)
    assert bank.economy.balances(bank.economy.reserve, key) == [1000 * UNIT]


def test_operation_is_its_players_alone_and_goes_stale(visitor, bank):
    operation = visitor.propose("wallet_redeem", amount="5")
    other = Visitor(bank, KEYS.second, bank.player(KEYS.second))
    assert other.client.get(operation.get_absolute_url()).status_code == 404
    assert other.client.post(reverse("operation_next", args=[operation.pk, 0])).status_code == 404
    visitor.client.post(reverse("wallet_disconnect"))
    assert "no longer connected" in visitor.ask(operation)["error"]
    bank.stay_up(hours=13)
    assert "too long ago" in visitor.ask(operation)["error"]
