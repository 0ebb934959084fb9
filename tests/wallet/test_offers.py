"""The wallet's pages offer only what can be done now, and report what really happened."""

import re

import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from tests.contracts.economy import KEYS
from tests.wallet.pots import claimable, stake, win_back
from tests.wallet.visitors import Visitor
from wallet.amounts import UNIT
from wallet.linking import link
from wallet.models import Bridge, Kind, Operation

CONFIRM = "<browser-wallet"


@pytest.fixture
def visitor(bank):
    """With 5 tickets and 30 tokens."""
    player = bank.player(tickets=5)
    bank.economy.give_tokens(KEYS.first, 30 * UNIT)
    bank.index()
    return Visitor(bank, KEYS.first, player)


def win(visitor, tickets=1):
    win_back(visitor.bank, visitor.player, tickets)
    visitor.bank.settle(1)


def take_a_break(visitor):
    visitor.client.post(reverse("play_limits"), {"days": 7, "understood": "on"})


def stop_stakes(visitor):
    Bridge.note(breach="The reserve covers the tokens")


@pytest.mark.parametrize(("bar", "why"), [(take_a_break, "on a break"), (stop_stakes, "look into a problem")])
def test_a_barrier_stops_every_purchase_that_was_begun_and_no_claim(visitor, bank, bar, why):
    win(visitor)
    begun, failed = (visitor.propose("wallet_buy", amount=amount) for amount in ("40", "2"))
    visitor.step(begun)
    visitor.transaction(failed)
    visitor.report(failed, visitor.broadcast({"to": KEYS.first.address, "gas": 21_000, "chainId": 31337}))
    assertContains(visitor.look(failed), "Try again")
    as_tickets, claim = visitor.propose("wallet_claim_and_buy"), visitor.propose("wallet_claim")
    bar(visitor)
    for purchase in (begun, failed, as_tickets):
        page = visitor.look(purchase)
        assert (why in page.text, CONFIRM in page.text, why in visitor.ask(purchase)["error"]) == (
            True,
            False,
            True,
        )
    for name in ("wallet", "wallet_buy", "wallet_claim_and_buy"):
        page = visitor.client.get(reverse(name))
        assertContains(page, why)
        assert not re.search(r'action="/wallet/(buy|claim-and-buy)/"', page.text)
    assertContains(visitor.step(claim), "You got 0.918 tokens!")
    assert bank.units(KEYS.first) == 4 * UNIT


@pytest.mark.parametrize("action", ["wallet_claim", "wallet_claim_and_buy"])
def test_a_claim_is_reviewed_again_after_a_second_win(visitor, bank, action):
    win(visitor)
    claim = visitor.propose(action)
    win(visitor)
    assert "winnings have changed" in visitor.ask(claim)["error"]
    page = visitor.look(claim)
    assertNotContains(page, CONFIRM)
    assertContains(page, f'action="{reverse(action)}"')
    assert claimable(bank, KEYS.first) == 2 * UNIT
    assertContains(visitor.step(visitor.propose(action)), "You got 1.836")


def test_a_win_that_arrives_during_the_wallets_prompt_is_reported_from_the_receipt(visitor):
    win(visitor)
    claim = visitor.propose("wallet_claim")
    transaction = visitor.transaction(claim)
    win(visitor)
    visitor.report(claim, visitor.broadcast(transaction))
    assertContains(visitor.look(claim), "You got 1.836 tokens!")
    assertContains(visitor.client.get(reverse("wallet")), "Claim 1.836 tokens")


def test_a_claim_is_not_offered_once_it_is_made(visitor):
    win(visitor)
    earlier = visitor.propose("wallet_claim")
    visitor.do("wallet_claim")
    assert "nothing to claim" in visitor.ask(earlier)["error"]
    assertNotContains(visitor.look(earlier), CONFIRM)
    for name in ("wallet", "wallet_claim"):
        assertNotContains(visitor.client.get(reverse(name)), 'action="/wallet/claim/"')


def test_a_prize_offers_its_claim_only_while_it_can_be_claimed(open_bank):
    bank = open_bank(batch_delay_s=600)
    visitor = Visitor(bank, KEYS.first, bank.player(tickets=5))

    def won(finds):
        bank.play(visitor.player)
        return bank.play(visitor.player, finds=finds).run

    def released():
        bank.economy.wait(601)
        bank.settle()

    def says(run):
        page = visitor.client.get(run.get_absolute_url(), follow=True).text
        return re.findall("Claimable as soon|Claim in your wallet|Paid to your wallet", page)

    first = won(2)
    assert says(first) == ["Claimable as soon"]
    bank.settle(1)
    assert says(first) == ["Claimable as soon"]
    released()
    assert says(first) == ["Claim in your wallet"]
    visitor.do("wallet_claim")
    second = won(3)
    bank.settle(1)
    released()
    assert (says(first), says(second)) == (["Paid to your wallet"], ["Claim in your wallet"])


def test_a_reload_during_the_wallets_prompt_asks_no_second_time(visitor, bank):
    purchase = visitor.propose("wallet_buy", amount="5")
    transaction = visitor.transaction(purchase)
    reloaded = visitor.look(purchase)
    assertContains(reloaded, "Your wallet has been asked")
    assertNotContains(reloaded, CONFIRM)
    assert "asked for this already" in visitor.ask(purchase)["error"]
    visitor.broadcast(transaction)
    assertContains(visitor.look(purchase), "You got 5 tickets!")
    assert bank.units(KEYS.first) == 10 * UNIT


def test_a_declined_request_is_asked_again_under_the_same_nonce(visitor):
    redemption = visitor.propose("wallet_redeem", amount="5")
    assert "nonce" not in visitor.transaction(redemption)
    visitor.client.post(reverse("operation_declined", args=[redemption.pk, 0]))
    assertContains(visitor.look(redemption), CONFIRM)
    assert int(visitor.transaction(redemption)["nonce"], 16) == visitor.chain.eth.get_transaction_count(
        KEYS.first.address
    )


def test_a_smart_wallets_failed_inner_call_is_not_confirmed(visitor, bank, mock):
    contract = mock(visitor.chain, "ForgivingWallet")
    link(player=visitor.player, address=contract.address, now=bank.clock.now)
    bank.economy.donate(contract.address, 5 * UNIT)
    redemption = visitor.propose("wallet_redeem", amount="5")

    def send(inner_gas):
        call = visitor.transaction(redemption)
        receipt = visitor.chain.send(
            contract.functions.attempt(call["to"], call["data"], inner_gas), KEYS.first
        )
        visitor.report(redemption, receipt["transactionHash"].to_0x_hex())
        return visitor.look(redemption)

    assertContains(send(1000), "It failed on the chain")
    assert (redemption.status, bank.units(contract, Kind.TOKENS)) == ("failed", 5 * UNIT)
    assertContains(send(500_000), "You got 4.59 PLAY!")


def test_a_review_leads_back_to_what_was_typed_for_its_player_alone(visitor, bank):
    purchase = visitor.propose("wallet_buy", amount="7,5")
    link_back = re.search(r'href="([^"]+)">Change the amount', visitor.look(purchase).text)[1]
    assertContains(visitor.client.get(link_back), 'value="7,5"')
    other = Visitor(bank, KEYS.second, bank.player(KEYS.second))
    assertNotContains(other.client.get(link_back), 'value="7,5"')
    assertContains(visitor.client.get(reverse("wallet_buy"), {"edit": "x"}), 'value="10"')


def test_a_stale_review_offers_to_start_again(visitor, bank):
    purchase = visitor.propose("wallet_buy", amount="1")
    bank.stay_up(hours=13)
    page = visitor.look(purchase)
    assertContains(page, "Start again")
    assertNotContains(page, CONFIRM)
    assert Operation.objects.get().status == "ready"


def test_a_wallet_with_tickets_at_stake_is_not_offered_for_changing(visitor, bank):
    assertContains(visitor.client.get(reverse("wallet_connect")), ">Disconnect<")
    stake(bank, visitor.player)
    page = visitor.client.get(reverse("wallet_connect"))
    assertContains(page, "are at stake")
    for offer in (">Disconnect<", CONFIRM):
        assertNotContains(page, offer)
