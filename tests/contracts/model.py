"""The economy's rules in plain Python, with exact fractions. Accounts are names, and time is whole hours."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from wallet.amounts import UNIT

PLAYERS = ("first", "second", "third")
FEE = {"author": Fraction("0.02"), "treasury": Fraction("0.042"), "fund": Fraction("0.02")}

# Small limits, so that a few dozen steps run into them.
OPENING_RESERVE, DAILY_CAP = 1000 * UNIT, 400 * UNIT
SHARE_CAP, SHARE_BASE, SHARE_STEP = 30, UNIT, UNIT // 1000
THRESHOLD, QUORUM_PERCENT, QUORUM_FLOOR, SPENDING_PERCENT = 10 * UNIT, 40, 30 * UNIT, 25
BATCH_DELAY_H, VOTING_DELAY_H, VOTING_PERIOD_H, TIME_LOCK_H, GRACE_H, WINDOW_H = 1, 1, 30, 2, 100, 30 * 24
FIRST_HOUR = 22

AGAINST, FOR, ABSTAIN = range(3)
STATES = ("Pending", "Active", "Canceled", "Defeated", "Succeeded", "Queued", "Expired", "Executed")


class Forbidden(Exception):
    """Its arguments are the errors of which a contract must give one."""


def forbid(**reasons):
    if found := [name for name, applies in reasons.items() if applies]:
        raise Forbidden(*found)


@dataclass
class Batch:
    number: int
    burns: list  # (player, units)
    rewards: list  # (player, units, wins, best score)
    fees: int
    hour: int

    @property
    def burnt(self):
        return sum(units for _, units in self.burns)

    @property
    def credited(self):
        return self.fees + sum(units for _, units, *_ in self.rewards)


@dataclass
class Proposal:
    proposer: str
    payments: list  # (in tickets?, player, units)
    weights: Counter
    opens: int
    ballots: dict = field(default_factory=dict)
    due: int | None = None
    ending: str | None = None

    @property
    def closes(self):
        return self.opens + VOTING_PERIOD_H

    def passes(self):
        against, pro, abstaining = (
            sum(self.weights[voter] for voter, ballot in self.ballots.items() if ballot == side)
            for side in (AGAINST, FOR, ABSTAIN)
        )
        quorum = max(QUORUM_FLOOR, Fraction(self.weights.total() * QUORUM_PERCENT, 100))
        return pro > against and pro + abstaining >= quorum

    def state(self, hour):
        if self.ending:
            return self.ending
        if hour < self.closes:
            return "Pending" if hour < self.opens else "Active"
        if not self.passes():
            return "Defeated"
        if hour >= (self.due or self.closes) + GRACE_H:
            return "Expired"
        return "Queued" if self.due else "Succeeded"


class Model:
    """An action takes its caller first. One that raises Forbidden may be half done, so try it on a copy."""

    def __init__(self):
        self.hour, self.paused, self.operator = FIRST_HOUR, False, "operator"
        self.reserve = Counter(dict.fromkeys(PLAYERS, OPENING_RESERVE))
        self.tokens, self.tickets, self.votes, self.shares = Counter(), Counter(), Counter(), Counter()
        self.allowances, self.unclaimed, self.dividends = Counter(), Counter(), Counter()
        self.income = self.withdrawn = 0
        self.next_batch, self.pending, self.released = 1, [], []
        self.records, self.badges = {}, {}
        self.proposals, self.fund_payments = [], []

    def mint(self, caller, to, units):
        forbid(ZeroAmount=not units, ERC20InsufficientBalance=units > self.reserve[caller])
        self.reserve.update({caller: -units, "token": units})
        self.tokens[to] += units

    def redeem(self, caller, units):
        forbid(ZeroAmount=not units, ERC20InsufficientBalance=units > self.tokens[caller])
        rest = self._charge(caller, units)
        self.tokens[caller] -= rest
        self.reserve.update({caller: rest, "token": -rest})

    def transfer(self, caller, to, units):
        forbid(ERC20InsufficientBalance=units > self.tokens[caller])
        self.tokens[caller] -= units
        self.tokens[to] += units
        if to == "treasury" and self.shares.total():
            self.income += units
            for holder, held in self.shares.items():
                self.dividends[holder] += Fraction(units * held, self.shares.total())

    def approve(self, caller, units):
        self.allowances[caller] = units

    def buy(self, caller, units):
        forbid(
            EnforcedPause=self.paused,
            ZeroAmount=not units,
            ERC20InsufficientAllowance=units > self.allowances[caller],
        )
        self.allowances[caller] -= units
        self.transfer(caller, "game", units)
        self.tickets[caller] += units

    def buy_with_permit(self, caller, units):
        self.approve(caller, units)
        self.buy(caller, units)

    def settle(self, caller, batch):
        burn_left, credit_left = self.cap_left()
        for player, units in batch.burns:
            self.tickets[player] -= units
        forbid(
            OnlyOperator=caller != self.operator,
            EnforcedPause=self.paused,
            WrongBatchNumber=batch.number != self.next_batch,
            OverDailyCap=batch.burnt > burn_left or batch.credited > credit_left,
            MoreThanBurnt=batch.credited > self.pots() + batch.burnt,
            ERC20InsufficientBalance=any(units < 0 for units in self.tickets.values()),
        )
        self.next_batch += 1
        self.pending.append(batch)

    def release(self, caller, batch):
        forbid(
            EnforcedPause=self.paused,
            NotOldestPending=self.pending[:1] != [batch],
            StillDelayed=self.hour < batch.hour + BATCH_DELAY_H,
        )
        self.released.append(self.pending.pop(0))
        for player, units, *record in batch.rewards:
            self.unclaimed[player] += units
            self.records[player] = record
        if batch.fees:
            parts = {to: floor(batch.fees * FEE[to] / sum(FEE.values())) for to in ("author", "treasury")}
            self._pay_fee("game", parts | {"fund": batch.fees - sum(parts.values())})

    def strike(self, caller, batch):
        forbid(OnlyGuardian=caller != "guardian", NotNewestPending=self.pending[-1:] != [batch])
        for player, units in self.pending.pop().burns:
            self.tickets[player] += units

    def pause(self, caller):
        forbid(OnlyGuardian=caller != "guardian", EnforcedPause=self.paused)
        self.paused = True

    def unpause(self, caller):
        forbid(OnlyGuardian=caller != "guardian", ExpectedPause=not self.paused)
        self.paused = False

    def replace_operator(self, caller, operator):
        forbid(OnlyGuardian=caller != "guardian", KeysNotSeparate=operator == "guardian")
        self.operator = operator

    def claim(self, caller, winner):
        forbid(NothingToClaim=not self.unclaimed[winner])
        received = self._charge("game", self.unclaimed.pop(winner))
        self.transfer("game", winner, received)
        self.votes[winner] += received
        self.badges[winner] = self.records[winner]
        return received

    def claim_and_buy(self, caller):
        received = self.claim(caller, caller)
        forbid(EnforcedPause=self.paused)
        self.transfer(caller, "game", received)
        self.tickets[caller] += received

    def buy_shares(self, caller, count, most_units):
        cost = self.cost_of(count)
        forbid(
            NoShares=not count,
            OverShareCap=self.shares.total() + count > SHARE_CAP,
            PriceMoved=cost > most_units,
        )
        self._sweep()
        self.transfer(caller, "author", cost)
        self.shares[caller] += count

    def transfer_shares(self, caller, to, count):
        forbid(ERC20InsufficientBalance=count > self.shares[caller])
        self._sweep()
        self.shares[caller] -= count
        self.shares[to] += count

    def withdraw(self, caller):
        units = floor(self.dividends[caller])
        forbid(NothingToWithdraw=not units)
        self.dividends[caller] -= units
        self.withdrawn += units
        self.transfer("treasury", caller, units)

    def propose(self, caller, payments):
        forbid(GovernorInsufficientProposerVotes=self.votes[caller] < THRESHOLD)
        self.proposals.append(Proposal(caller, payments, self.votes.copy(), self.hour + VOTING_DELAY_H))

    def vote(self, caller, index, ballot):
        proposal = self.proposals[index]
        forbid(
            GovernorUnexpectedProposalState=self.state(index) != "Active",
            NoVotingWeight=not proposal.weights[caller],
            GovernorAlreadyCastVote=caller in proposal.ballots,
        )
        proposal.ballots[caller] = ballot

    def queue(self, caller, index):
        forbid(GovernorUnexpectedProposalState=self.state(index) != "Succeeded")
        self.proposals[index].due = self.hour + TIME_LOCK_H

    def execute(self, caller, index):
        proposal = self.proposals[index]
        forbid(GovernorUnexpectedProposalState=self.state(index) != "Queued")
        forbid(TimeLocked=self.hour < proposal.due)
        for in_tickets, player, units in proposal.payments:
            forbid(OverSpendingCap=units > self.spendable(), EnforcedPause=in_tickets and self.paused)
            self.fund_payments.append((self.hour, units))
            self.transfer("fund", "game" if in_tickets else player, units)
            self.tickets[player] += units if in_tickets else 0
        proposal.ending = "Executed"

    def cancel(self, caller, index):
        proposal, state = self.proposals[index], self.state(index)
        forbid(
            GovernorUnableToCancel=caller != proposal.proposer and (caller, state) != ("guardian", "Queued"),
            GovernorUnexpectedProposalState=state in ("Canceled", "Expired", "Executed"),
        )
        proposal.ending = "Canceled"

    def state(self, index):
        return self.proposals[index].state(self.hour)

    def pots(self):
        return sum(batch.burnt - batch.credited for batch in self.released + self.pending)

    def cap_left(self):
        today = [batch for batch in self.released + self.pending if batch.hour // 24 == self.hour // 24]
        return [DAILY_CAP - sum(getattr(batch, side) for batch in today) for side in ("burnt", "credited")]

    def cost_of(self, count):
        sold = self.shares.total()
        return sum(SHARE_BASE + k * SHARE_STEP for k in range(sold, sold + count))

    def spendable(self):
        recent = sum(units for hour, units in self.fund_payments if self.hour < hour + WINDOW_H)
        return max(0, (self.tokens["fund"] + recent) * SPENDING_PERCENT // 100 - recent)

    def _charge(self, payer, units):
        """Pay the fee on `units`, and return the rest."""
        parts = {to: floor(units * rate) for to, rate in FEE.items()}
        self._pay_fee(payer, parts)
        return units - sum(parts.values())

    def _pay_fee(self, payer, parts):
        for to, units in parts.items():
            self.transfer(payer, to, units)
        self._sweep()

    def _sweep(self):
        """Income that found no shares, a gift included, moves on when the Treasury is next called."""
        if not self.shares.total():
            self.transfer("treasury", "fund", self.tokens["treasury"])
