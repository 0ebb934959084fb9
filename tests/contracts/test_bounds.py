"""The bounds that keep the guardian able to act, and money from getting stuck."""

from tests.contracts.economy import KEYS, refused
from tests.contracts.proposals import Proposal, payment
from wallet.amounts import UNIT


def test_a_proposal_has_at_most_100_payments_so_that_it_can_be_cancelled(economy):
    economy.give_votes(KEYS.first, 200 * UNIT)
    pay = payment(economy, "payTokens", KEYS.second.address, 1)
    with refused("TooManyPayments"):
        Proposal(economy, KEYS.first, *[pay] * 101)
    assert Proposal(economy, KEYS.first, *[pay] * 100).state == "Pending"


def test_at_most_64_batches_wait_at_once(economy):
    oldest, *_ = (economy.settle(number=number) for number in range(1, 65))
    with refused("TooManyPending"):
        economy.settle()
    economy.wait(3601)
    economy.send(economy.game.release(oldest), KEYS.stranger)
    assert economy.settle()[0] == 65


def test_shares_cannot_be_sent_where_their_dividends_would_be_stuck(economy):
    economy.give_shares(KEYS.first, 1)
    for address in (economy.at.treasury, economy.at.fund):
        with refused("ERC20InvalidReceiver"):
            economy.send(economy.treasury.transfer(address, 1), KEYS.first)
