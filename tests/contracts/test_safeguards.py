"""The watcher, large batches, the cap across midnight, the wind-down, and what votes can pay."""

import pytest
from web3.constants import ADDRESS_ZERO

from tests.contracts.economy import KEYS, Economy, refused
from tests.contracts.proposals import Proposal, payment
from wallet.amounts import UNIT
from wallet.chain.parameters import DAY_S, HOUR_S, Parameters

FIRST, SECOND, THIEF = KEYS.first.address, KEYS.second.address, KEYS.stranger.address


@pytest.fixture(scope="session")
def deployed_strictly(anvil_chain, tmp_path_factory):
    usual = Parameters()
    terms = {"large_batch_delay_s": usual.large_batch_delay_s, "payout_percent": usual.payout_percent}
    economy = Economy.deploy(
        anvil_chain, tmp_path_factory.mktemp("strict"), daily_cap_units=5000 * UNIT, **terms
    )
    economy.give_tickets(KEYS.first, 1000 * UNIT)
    return economy


@pytest.fixture
def strict(deployed_strictly):
    """The first player has all the 1,000 tickets that there are."""
    with deployed_strictly.restored() as economy:
        yield economy


def delay_of(economy, *contents):
    receipt = economy.send(economy.game.settle(economy.batch(*contents)), KEYS.operator)
    return (
        economy.deployment.game.events.BatchSettled().process_log(receipt["logs"][0])["args"]["releaseAt"]
        - economy.now()
    )


def win_votes(economy, key, units):
    economy.give_tickets(key, units)
    batch = economy.settle([(key.address, units)], [(key.address, units, 1, 0)])
    economy.wait(DAY_S)
    economy.send(economy.game.release(batch), key)
    economy.send(economy.game.claim(key.address), key)
    economy.wait(2)


def test_the_watcher_can_pause_and_do_nothing_else(strict):
    game, batch = strict.game, strict.settle()
    strict.send(game.pause(), KEYS.watcher)
    calls = (
        game.unpause(),
        game.strike(batch),
        game.setOperator(THIEF),
        game.setWatcher(THIEF),
        game.offerGuardian(THIEF),
    )
    for call in calls:
        with refused("OnlyGuardian"):
            strict.send(call, KEYS.watcher)
    with refused("OperatorNotGone"):
        strict.send(game.windDown(), KEYS.watcher)
    strict.send(game.setWatcher(ADDRESS_ZERO), KEYS.guardian)
    strict.send(game.unpause(), KEYS.guardian)
    with refused("OnlyGuardian"):
        strict.send(game.pause(), KEYS.watcher)


@pytest.mark.parametrize(("units", "delay_s"), [(100 * UNIT, HOUR_S), (100 * UNIT + 1, DAY_S)])
def test_a_batch_that_takes_over_a_tenth_waits_a_day(strict, units, delay_s):
    assert delay_of(strict, [(FIRST, units)]) == delay_s


def test_splitting_a_theft_or_taking_it_from_the_pots_does_not_shorten_the_wait(strict):
    assert [delay_of(strict, [(FIRST, 60 * UNIT)]) for _ in range(2)] == [HOUR_S, DAY_S]
    strict.wait(HOUR_S + 1)
    assert delay_of(strict, [], [(THIEF, 120 * UNIT, 1, 0)]) == DAY_S


def test_the_cap_does_not_double_across_midnight(strict):
    strict.give_tickets(KEYS.second, 5001 * UNIT)
    strict.wait(DAY_S - (strict.now() + 600) % DAY_S)
    batch, day = strict.settle([(SECOND, 5000 * UNIT)]), strict.now() // DAY_S
    strict.wait(DAY_S - 60)
    with refused("OverDailyCap"):
        strict.settle([(SECOND, 1)])
    assert [strict.read(strict.game.totalsOn(each))[0] for each in (day, day + 1)] == [5000 * UNIT, 0]
    strict.send(strict.game.strike(batch), KEYS.guardian)
    assert strict.read(strict.game.capLeft()) == [5000 * UNIT] * 2


def test_anyone_winds_down_after_90_days_without_a_sign_and_not_before(strict):
    strict.wait(89 * DAY_S)
    strict.send(strict.game.keepAlive(), KEYS.operator)
    strict.wait(90 * DAY_S - 60)
    with refused("OperatorNotGone"):
        strict.send(strict.game.windDown(), KEYS.stranger)
    strict.wait(60)
    strict.send(strict.game.windDown(), KEYS.stranger)
    for call in (strict.game.keepAlive(), strict.game.settle(strict.batch()), strict.game.buy(1)):
        with refused("Ended"):
            strict.send(call, KEYS.operator)


def test_a_wind_down_releases_despite_a_pause_refunds_tickets_and_gives_the_fund_the_pots(strict):
    batch = strict.settle([(FIRST, 100 * UNIT)], [(SECOND, 70 * UNIT, 1, 0)])
    strict.send(strict.game.pause(), KEYS.watcher)
    with refused("EnforcedPause"):
        strict.send(strict.game.keepAlive(), KEYS.operator)
    strict.wait(90 * DAY_S)
    strict.send(strict.game.windDown(), KEYS.stranger)
    with refused("BatchesPending"):
        strict.send(strict.game.sweep(), KEYS.stranger)
    with strict.gains(strict.token, FIRST, strict.at.fund) as gained:
        for call in (strict.game.refund(FIRST), strict.game.release(batch), strict.game.sweep()):
            strict.send(call, KEYS.stranger)
    assert gained == [900 * UNIT, 30 * UNIT]
    strict.send(strict.game.claim(SECOND), KEYS.stranger)
    assert strict.balances(strict.token, SECOND, strict.at.game) == [64_260_000, 0]


def test_bought_votes_cost_more_than_they_can_take_in_a_year(strict):
    strict.donate(strict.at.fund, 5000 * UNIT)
    win_votes(strict, KEYS.second, 2000 * UNIT)  # 1,836 votes, for a fee of 164, or 80 to a sole shareholder

    def grant(units):
        proposal = Proposal(strict, KEYS.second, payment(strict, "payTokens", SECOND, units))
        proposal.make_ready(KEYS.second)
        return proposal

    with refused("OverVoteCap") as caught:
        grant(73_440_001).execute()
    assert caught.value.arguments == {"left": 73_440_000}
    grant(73_440_000).execute()
    with refused("OverVoteCap"):
        grant(1).execute()


def test_the_quorum_follows_the_votes_of_the_last_year(strict):
    for _ in range(3):
        win_votes(strict, KEYS.second, 5000 * UNIT)
    assert strict.read(strict.fund.quorum(strict.now() - 1)) == 1377 * UNIT
    strict.wait(365 * DAY_S)
    assert strict.read(strict.fund.quorum(strict.now() - 1)) == 1000 * UNIT


def test_a_delegate_votes_with_the_coins_once_and_a_poll_pays_nothing(strict):
    win_votes(strict, KEYS.second, 2000 * UNIT)
    strict.send(strict.votes.delegate(FIRST), KEYS.second)
    strict.wait(2)
    asking = (strict.at.fund, 0, strict.deployment.fund.encode_abi("poll", []))
    with refused("NotAPayment"):
        Proposal(strict, KEYS.first, asking, payment(strict, "payTokens", SECOND, 1))
    poll = Proposal(strict, KEYS.first, asking)
    strict.send(strict.votes.delegate(ADDRESS_ZERO), KEYS.second)
    assert [strict.read(strict.votes.getVotes(each)) for each in (FIRST, SECOND)] == [0, 1836 * UNIT]
    poll.open()
    with refused("NoVotingWeight"):
        poll.vote(KEYS.second)
    poll.carry(KEYS.first)
    strict.wait(100 * DAY_S)
    assert poll.state == "Succeeded"
    with refused("GovernorUnableToCancel"):
        poll.cancel(KEYS.first)
    for finish, error in ((poll.queue, "GovernorProposalQueueingNotRequired"), (poll.execute, "OnlyAPoll")):
        with refused(error):
            finish()


def test_after_a_wind_down_the_few_votes_that_there_are_can_still_spend_the_fund(strict):
    strict.donate(strict.at.fund, 1000 * UNIT)
    win_votes(strict, KEYS.second, 200 * UNIT)
    earlier = Proposal(strict, KEYS.second, payment(strict, "payTokens", SECOND, 1))
    earlier.carry(KEYS.second)
    strict.send(strict.game.windDown(), KEYS.guardian)
    strict.wait(2)
    later = Proposal(strict, KEYS.second, payment(strict, "payTokens", THIEF, 250 * UNIT))
    assert earlier.state == "Defeated"
    later.make_ready(KEYS.second)
    with strict.gains(strict.token, THIEF) as gained:
        later.execute()
    assert gained == [250 * UNIT]


def test_only_the_guardian_names_the_outside_watcher_who_can_pause(strict):
    with refused("OnlyGuardian"):
        strict.send(strict.game.setOutsideWatcher(SECOND), KEYS.watcher)
    strict.send(strict.game.setOutsideWatcher(SECOND), KEYS.guardian)
    strict.send(strict.game.pause(), KEYS.second)
    with refused("OnlyGuardian"):
        strict.send(strict.game.unpause(), KEYS.second)
