import pytest
from web3.constants import ADDRESS_ZERO

from tests.contracts.economy import KEYS, Economy, refused
from wallet.amounts import UNIT

FIRST, SECOND = KEYS.first.address, KEYS.second.address
HOUR_S, DAY_S = 3600, 86400


@pytest.fixture(scope="session")
def deployed_with_a_low_cap(chain, tmp_path_factory):
    economy = Economy.deploy(chain, tmp_path_factory.mktemp("deployment"), daily_cap_units=100 * UNIT)
    economy.give_tickets(KEYS.first, 500 * UNIT)
    return economy


@pytest.fixture
def capped(deployed_with_a_low_cap):
    """The first player has 500 tickets, the cap is 100, and the day has just begun."""
    with deployed_with_a_low_cap.restored() as economy:
        economy.wait(DAY_S - economy.now() % DAY_S + 60)
        yield economy


def release(economy, batch):
    economy.send(economy.game.release(batch), KEYS.stranger)


def unclaimed(economy, address):
    return economy.read(economy.game.winnings(address))[0]


def test_only_the_operator_settles(economy):
    for key in (KEYS.stranger, KEYS.guardian, KEYS.author, KEYS.deployer):
        with refused("OnlyOperator"):
            economy.send(economy.game.settle(economy.batch()), key)


def test_each_number_is_taken_once_and_in_order(capped):
    capped.settle([(FIRST, UNIT)], number=1)
    for number in (0, 1, 3):
        with refused("WrongBatchNumber"):
            capped.settle([(FIRST, UNIT)], number=number)
    capped.settle([(FIRST, UNIT)], number=2)
    assert capped.balances(capped.ticket, FIRST) == [498 * UNIT]


def test_a_batch_that_reverts_can_be_rebuilt_under_its_number(capped):
    with refused("ERC20InsufficientBalance"):
        capped.settle([(FIRST, UNIT), (SECOND, 1)], number=1)
    with refused("ZeroAddress"):
        capped.settle([(FIRST, UNIT)], [(ADDRESS_ZERO, UNIT, 1, 0)], number=1)
    capped.settle([(FIRST, UNIT)], number=1)
    assert capped.balances(capped.ticket, FIRST) == [499 * UNIT]


def test_rewards_and_fees_never_exceed_all_that_was_burnt(capped):
    capped.settle([(FIRST, 20 * UNIT)], [(SECOND, 5 * UNIT, 1, 0)])
    for reward, fees in ((15 * UNIT + 1, 0), (0, 15 * UNIT + 1), (10 * UNIT, 5 * UNIT + 1)):
        with refused("MoreThanBurnt"):
            capped.settle([], [(SECOND, reward, 1, 0)], fees)
    capped.settle([], [(SECOND, 10 * UNIT, 1, 0)], 5 * UNIT)
    with refused("MoreThanBurnt"):
        capped.settle(fees=1)


def test_a_days_burns_and_credits_are_each_capped(capped):
    capped.settle([(FIRST, 60 * UNIT)])
    with refused("OverDailyCap"):
        capped.settle([(FIRST, 40 * UNIT + 1)])
    capped.settle([(FIRST, 40 * UNIT)])
    capped.wait(23 * HOUR_S)
    with refused("OverDailyCap"):
        capped.settle([(FIRST, 1)])
    capped.wait(HOUR_S)
    capped.settle([(FIRST, 100 * UNIT)], [(SECOND, 90 * UNIT, 1, 0)])
    with refused("OverDailyCap"):
        capped.settle(fees=10 * UNIT + 1)
    capped.settle(fees=10 * UNIT)
    assert capped.read(capped.game.capLeft()) == [0, 0]


def test_a_batch_too_long_to_strike_is_refused(capped):
    with refused("BatchTooLong"):
        capped.settle([(FIRST, 1)] * 201)
    with refused("BatchTooLong"):
        capped.settle([(FIRST, UNIT)], [(FIRST, 1, 1, 0)] * 201)


def test_tickets_burn_at_once_but_rewards_and_fees_wait_an_hour(capped):
    batch = capped.settle([(FIRST, 20 * UNIT)], [(SECOND, 15 * UNIT, 1, 0)], 5 * UNIT)
    assert capped.balances(capped.ticket, FIRST) == [480 * UNIT]
    capped.wait(HOUR_S - 60)
    with refused("StillDelayed"):
        release(capped, batch)
    with refused("NothingToClaim"):
        capped.send(capped.game.claim(SECOND), KEYS.second)
    assert capped.balances(capped.token, capped.at.game) == [500 * UNIT]
    capped.wait(60)
    release(capped, batch)
    assert unclaimed(capped, SECOND) == 15 * UNIT
    assert capped.balances(capped.token, capped.at.game) == [495 * UNIT]


def test_batches_are_released_oldest_first_once_and_unaltered(capped):
    older = capped.settle([(FIRST, 20 * UNIT)], [(SECOND, 5 * UNIT, 1, 0)])
    newer = capped.settle([], [(SECOND, 15 * UNIT, 2, 0)])
    altered = capped.batch([(FIRST, 20 * UNIT)], [(KEYS.stranger.address, 5 * UNIT, 1, 0)], number=1)
    capped.wait(HOUR_S)
    for batch in (newer, altered):
        with refused("NotOldestPending"):
            release(capped, batch)
    for batch in (older, newer):
        release(capped, batch)
        with refused("NotOldestPending"):
            release(capped, batch)
    assert unclaimed(capped, SECOND) == 20 * UNIT


def test_with_no_delay_a_batch_pays_at_once_and_only_once(undelayed):
    undelayed.give_tickets(KEYS.first, 20 * UNIT)
    batch = undelayed.settle([(FIRST, 20 * UNIT)], [(SECOND, 20 * UNIT, 1, 0)])
    assert unclaimed(undelayed, SECOND) == 20 * UNIT
    with refused("NotOldestPending"):
        release(undelayed, batch)
    with refused("NotNewestPending"):
        undelayed.send(undelayed.game.strike(batch), KEYS.guardian)


def test_operation_fees_are_split_2_to_4_2_to_2_to_the_last_unit_and_mint_no_votes(undelayed):
    undelayed.give_shares(KEYS.second, 1)
    undelayed.give_tickets(KEYS.first, 10 * UNIT)
    with undelayed.gains(undelayed.token, *undelayed.fee_takers) as even:
        undelayed.settle([(FIRST, 10 * UNIT)], fees=8_200_000)
    with undelayed.gains(undelayed.token, *undelayed.fee_takers) as uneven:
        undelayed.settle(fees=100)
    assert even == [2_000_000, 4_200_000, 2_000_000]
    assert sum(uneven) == 100
    assert uneven == pytest.approx([24.39, 51.22, 24.39], abs=1)
    assert undelayed.read(undelayed.votes.totalSupply()) == 0
