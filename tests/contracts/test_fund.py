import pytest
from web3.constants import ADDRESS_ZERO

from tests.contracts.economy import KEYS, Economy, refused
from tests.contracts.proposals import ABSTAIN, AGAINST, FOR, Proposal, payment
from wallet.amounts import UNIT

SMALL, MIDDLE, LARGE = KEYS.third, KEYS.first, KEYS.second
PAYEE = KEYS.deployer.address
DAY_S = 86400
WRONG_STATE = "GovernorUnexpectedProposalState"


@pytest.fixture(scope="session")
def deployed_with_voters(chain, tmp_path_factory):
    economy = Economy.deploy(chain, tmp_path_factory.mktemp("deployment"))
    for key, claimed in ((SMALL, 100), (MIDDLE, 1000), (LARGE, 2000)):
        economy.give_votes(key, claimed * UNIT)
    economy.donate(economy.at.fund, 1000 * UNIT - economy.balances(economy.token, economy.at.fund)[0])
    return economy


@pytest.fixture
def governed(deployed_with_voters):
    """The Fund has 1,000 tokens. SMALL has 91.8 votes, MIDDLE 918 and LARGE 1,836; nobody has delegated."""
    with deployed_with_voters.restored() as economy:
        yield economy


def grant(economy, units=10 * UNIT, *, by=MIDDLE, function="payTokens", **options):
    return Proposal(economy, by, payment(economy, function, PAYEE, units), **options)


def outcomes(economy, *ballots):
    """Holds one vote for each list of (voter, support), side by side."""
    proposals = [grant(economy, description=str(index)) for index in range(len(ballots))]
    proposals[-1].open()
    for proposal, ballot in zip(proposals, ballots, strict=True):
        for voter, support in ballot:
            proposal.vote(voter, support)
    proposals[-1].close()
    return [proposal.state for proposal in proposals]


def test_proposing_takes_100_votes(governed):
    for key in (KEYS.stranger, SMALL):
        with refused("GovernorInsufficientProposerVotes"):
            grant(governed, by=key)
    governed.give_votes(SMALL, 8_932_460)
    assert governed.balances(governed.votes, SMALL) == [100 * UNIT - 1]
    with refused("GovernorInsufficientProposerVotes"):
        grant(governed, by=SMALL)
    governed.give_votes(SMALL, 1)
    assert grant(governed, by=SMALL).state == "Pending"


def test_a_vote_opens_after_a_day_and_lasts_seven(governed):
    proposal = grant(governed)
    governed.wait(DAY_S - 60)
    with refused(WRONG_STATE):
        proposal.vote(LARGE)
    governed.wait(120)
    proposal.vote(LARGE)
    governed.wait(7 * DAY_S - 120)
    proposal.vote(MIDDLE)
    with refused(WRONG_STATE):
        proposal.queue()
    governed.wait(120)
    with refused(WRONG_STATE):
        proposal.vote(SMALL)
    assert proposal.state == "Succeeded"


def test_each_winner_votes_once_with_their_weight_and_no_step_of_delegation(governed):
    proposal = grant(governed)
    proposal.open()
    with refused("GovernorInvalidVoteType"):
        proposal.vote(LARGE, 3)
    for voter, support in ((SMALL, AGAINST), (LARGE, FOR), (MIDDLE, ABSTAIN)):
        proposal.vote(voter, support)
        with refused("GovernorAlreadyCastVote"):
            proposal.vote(voter, FOR)
    assert governed.read(governed.fund.proposalVotes(proposal.id)) == [91_800_000, 1836 * UNIT, 918 * UNIT]


def test_coins_won_after_the_proposal_do_not_vote_even_if_won_before_voting_opens(governed):
    proposal = grant(governed)
    governed.give_votes(KEYS.stranger, 100 * UNIT)
    governed.give_votes(SMALL, 100 * UNIT)
    assert proposal.state == "Pending"
    proposal.open()
    governed.give_votes(KEYS.author, 100 * UNIT)
    for key in (KEYS.stranger, KEYS.author):
        with refused("NoVotingWeight"):
            proposal.vote(key)
    proposal.vote(SMALL)
    assert governed.read(governed.fund.proposalVotes(proposal.id)) == [0, 91_800_000, 0]


def test_a_proposal_needs_a_majority_and_a_quorum_to_which_abstentions_count(governed):
    assert outcomes(
        governed,
        [(LARGE, FOR), (MIDDLE, AGAINST)],
        [(MIDDLE, FOR), (SMALL, FOR), (LARGE, AGAINST)],
        [(MIDDLE, FOR)],
        [(MIDDLE, FOR), (SMALL, ABSTAIN)],
        [(LARGE, ABSTAIN)],
    ) == ["Succeeded", "Defeated", "Defeated", "Succeeded", "Defeated"]


def test_above_its_floor_the_quorum_is_a_tenth_of_all_votes(governed):
    governed.give_votes(KEYS.stranger, 17_000 * UNIT)
    assert governed.read(governed.fund.quorum(governed.now() - 1)) == 1_845_180_000
    assert outcomes(governed, [(LARGE, FOR)], [(LARGE, FOR), (SMALL, FOR)]) == ["Defeated", "Succeeded"]


def test_the_first_winner_alone_cannot_spend_the_fund(economy):
    economy.give_votes(MIDDLE, 1000 * UNIT)
    proposal = grant(economy, UNIT)
    proposal.carry(MIDDLE)
    assert proposal.state == "Defeated"
    for step in (proposal.queue, proposal.execute):
        with refused(WRONG_STATE):
            step()


def test_anyone_executes_a_passed_proposal_once_after_two_days(governed):
    proposal = grant(governed)
    proposal.carry(LARGE)
    with refused(WRONG_STATE):
        proposal.execute()
    proposal.queue()
    governed.wait(2 * DAY_S - 60)
    with refused("TimeLocked"):
        proposal.execute()
    governed.wait(60)
    proposal.execute()
    assert governed.balances(governed.token, PAYEE, governed.at.fund) == [10 * UNIT, 990 * UNIT]
    for step in (proposal.execute, proposal.queue, lambda: proposal.cancel(MIDDLE)):
        with refused(WRONG_STATE):
            step()


def test_one_proposal_grants_tokens_and_backed_tickets_to_several(governed):
    proposal = Proposal(
        governed,
        MIDDLE,
        payment(governed, "payTokens", PAYEE, 5 * UNIT),
        payment(governed, "payTickets", PAYEE, 7 * UNIT),
        payment(governed, "payTickets", SMALL.address, 11 * UNIT),
    )
    proposal.make_ready(LARGE)
    with governed.gains(governed.token, PAYEE, governed.at.game, governed.at.fund) as tokens:
        proposal.execute()
    assert tokens == [5 * UNIT, 18 * UNIT, -23 * UNIT]
    assert governed.balances(governed.ticket, PAYEE, SMALL, governed.at.fund) == [7 * UNIT, 11 * UNIT, 0]


def test_the_proposer_may_cancel_and_a_stranger_may_not(governed):
    proposal = grant(governed)
    for key in (KEYS.stranger, LARGE, KEYS.operator):
        with refused("GovernorUnableToCancel"):
            proposal.cancel(key)
    proposal.cancel(MIDDLE)
    proposal.open()
    assert proposal.state == "Canceled"
    with refused(WRONG_STATE):
        proposal.vote(LARGE)


def test_the_guardian_may_cancel_in_the_time_lock_and_not_before(governed):
    proposal = grant(governed)
    with refused("GovernorUnableToCancel"):
        proposal.cancel(KEYS.guardian)
    proposal.carry(LARGE)
    proposal.queue()
    with refused("GovernorUnableToCancel"):
        proposal.cancel(KEYS.stranger)
    proposal.cancel(KEYS.guardian)
    proposal.unlock()
    with refused(WRONG_STATE):
        proposal.execute()


def test_a_passed_proposal_expires_if_left_for_14_days(governed):
    unqueued, queued = grant(governed, UNIT), grant(governed, 2 * UNIT)
    queued.open()
    unqueued.vote(LARGE)
    queued.vote(LARGE)
    queued.close()
    queued.queue()
    governed.wait(14 * DAY_S - 600)
    assert (unqueued.state, queued.state) == ("Succeeded", "Queued")
    governed.wait(2 * DAY_S)
    assert (unqueued.state, queued.state) == ("Expired", "Queued")
    governed.wait(1200)
    assert queued.state == "Expired"
    for step in (unqueued.queue, queued.execute):
        with refused(WRONG_STATE):
            step()


def test_the_fund_pays_at_most_a_quarter_in_30_days_in_tokens_and_tickets_together(governed):
    most = grant(governed, 200 * UNIT)
    most.make_ready(LARGE)
    most.execute()
    halves = [payment(governed, function, PAYEE, 25 * UNIT + 1) for function in ("payTokens", "payTickets")]
    too_much = Proposal(governed, MIDDLE, *halves)
    too_much.make_ready(LARGE)
    with refused("OverSpendingCap"):
        too_much.execute()
    rest = grant(governed, 50 * UNIT, function="payTickets")
    rest.make_ready(LARGE)
    rest.execute()
    governed.wait(10 * DAY_S - 600)
    assert governed.read(governed.fund.spendable()) == 0
    governed.wait(1200)
    assert governed.read(governed.fund.spendable()) == (800 // 4 - 50) * UNIT
    governed.wait(20 * DAY_S)
    assert governed.read(governed.fund.spendable()) == 750 * UNIT // 4


def test_a_proposal_that_is_not_a_payment_is_refused(governed):
    contracts, fund = governed.deployment, governed.at.fund
    good = payment(governed, "payTokens", PAYEE, UNIT)
    approval = contracts.token.encode_abi("approve", [PAYEE, UNIT])
    for call in (
        (governed.at.token, 0, approval),
        (governed.at.token, 0, good[2]),
        (fund, 0, approval),
        (fund, 0, contracts.fund.encode_abi("relay", [governed.at.token, 0, approval])),
        (fund, 1, good[2]),
        (fund, 0, good[2] + "00"),
        (fund, 0, b""),
        payment(governed, "payTokens", PAYEE, 0),
        payment(governed, "payTokens", ADDRESS_ZERO, UNIT),
        payment(governed, "payTickets", fund, UNIT),
    ):
        with refused("NotAPayment") as caught:
            Proposal(governed, MIDDLE, good, call)
        assert caught.value.arguments == {"index": 1}


def test_no_key_spends_the_fund_without_a_vote(governed):
    fund = governed.fund
    for key in (LARGE, KEYS.operator, KEYS.guardian, KEYS.deployer):
        for call in (
            fund.payTokens(PAYEE, 1),
            fund.payTickets(PAYEE, 1),
            fund.relay(governed.at.token, 0, b""),
        ):
            with refused("GovernorOnlyExecutor"):
                governed.send(call, key)
