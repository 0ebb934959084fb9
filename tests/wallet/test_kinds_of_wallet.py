"""Smart wallets, and reserve coins that are not like the play coin."""

import pytest
from django.urls import reverse
from eth_abi import encode
from eth_utils import keccak

from tests.chains import anvil
from tests.contracts.economy import KEYS
from tests.factories import PlayerFactory
from tests.wallet.safes import Safe
from tests.wallet.visitors import Visitor
from wallet.amounts import UNIT
from wallet.models import Kind, Wallet


def test_a_safe_signs_in_and_buys(bank):
    visitor, safe = Visitor(bank, KEYS.first, PlayerFactory()), Safe(bank.economy.chain, KEYS.first)
    safe.deploy()
    assert "error" in visitor.verify(safe.sign(visitor.challenge(safe.address), KEYS.second))
    assert "redirect" in visitor.verify(safe.sign(visitor.challenge(safe.address)))
    bank.economy.send(bank.economy.reserve.faucet(safe.address), KEYS.first)
    operation = visitor.propose("wallet_buy", amount="5")
    for _ in operation.plan["steps"]:
        receipt = safe.execute(visitor.ask(operation)["transaction"])
        visitor.report(operation, receipt["transactionHash"].to_0x_hex())
        visitor.look(operation)
    assert (operation.status, bank.units(safe)) == ("confirmed", 5 * UNIT)


def test_a_smart_wallet_signs_in_before_it_is_deployed(bank):
    visitor, safe = Visitor(bank, KEYS.first, PlayerFactory()), Safe(bank.economy.chain, KEYS.first)
    forgeries = (
        (safe.address, lambda message: safe.sign_undeployed(message, KEYS.second)),
        (safe.address, lambda message: safe.sign_undeployed(message)[40:]),
        (KEYS.second.address, safe.sign_undeployed),
        (f"0x{4:040x}", safe.sign_undeployed),
    )
    for address, forge in forgeries:
        assert "not this wallet’s" in visitor.verify(forge(visitor.challenge(address)))["error"]
    assert "redirect" in visitor.verify(safe.sign_undeployed(visitor.challenge(safe.address)))
    assert Wallet.objects.get().address == safe.address
    assert not bank.economy.chain.has_code(safe.address)


def test_an_account_that_borrows_code_still_buys_with_a_permit(open_bank, mock):
    with anvil(hardfork="prague") as chain:
        bank, key = open_bank(chain), KEYS.first
        bank.economy.give_tokens(key, 5 * UNIT)
        borrowing = {"chainId": chain.eth.chain_id, "address": mock(chain, "BareWallet").address}
        signed = key.sign_authorization(borrowing | {"nonce": chain.eth.get_transaction_count(key.address)})
        fields = chain.prepare(bank.economy.reserve.faucet(key.address), KEYS.second.address)
        raw = KEYS.second.sign_transaction(fields | {"authorizationList": [signed]}).raw_transaction
        chain.wait_for(chain.eth.send_raw_transaction(raw))
        assert chain.has_code(key.address)
        [step] = Visitor(bank, key, bank.player()).do("wallet_buy", amount="5").plan["steps"]
        assert step["permit"]
        assert bank.units(key) == 5 * UNIT


def test_a_coin_of_18_decimals_is_shown_spent_and_paid_in_whole_coins(open_bank, anvil_chain, mock):
    coin = mock(anvil_chain, "EighteenDecimals")
    bank = open_bank(reserve=coin.address)
    visitor = Visitor(bank, KEYS.first, bank.player())
    bank.economy.send(coin.functions.faucet(KEYS.first.address), KEYS.first)
    visitor.do("wallet_mint", amount="100")
    visitor.do("wallet_redeem", amount="50")
    assert 'data-balance="reserve">945.9' in visitor.client.get(reverse("wallet")).text
    assert bank.units(KEYS.first, Kind.TOKENS) == 50 * UNIT
    assert "your wallet has 945.9 USD" in visitor.client.post(reverse("wallet_mint"), {"amount": "946"}).text
    bank.assert_audit_passes()


def said(text):
    return keccak(text="Error(string)")[:4] + encode(["string"], [text])


@pytest.mark.parametrize(
    ("refusal", "words"),
    [
        (said("Blacklistable: account is blacklisted"), "has blocked your address"),
        (said("Pausable: paused"), "is paused by its issuer"),
        (keccak(text="EnforcedPause()")[:4], "is paused by its issuer"),
        (b"", "refused the transfer"),
    ],
    ids=["blacklist", "pause", "custom error", "silence"],
)
def test_a_coin_that_is_stopped_gets_plain_words_and_works_again_later(open_bank, stoppable, refusal, words):
    bank = open_bank(reserve=stoppable.address)
    visitor = Visitor(bank, KEYS.first, bank.player())
    bank.economy.give_tokens(KEYS.first, 10 * UNIT)
    bank.index()
    operation = visitor.propose("wallet_redeem", amount="10")
    bank.economy.send(stoppable.functions.stop(True, refusal), KEYS.stranger)
    assert words in visitor.ask(operation)["error"]
    bank.economy.send(stoppable.functions.stop(False, b""), KEYS.stranger)
    visitor.step(operation)
    assert operation.status == "confirmed"


@pytest.fixture(scope="session")
def stoppable(anvil_chain, mock):
    return mock(anvil_chain, "Stoppable")
