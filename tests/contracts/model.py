"""The economy's rules in plain Python, with exact fractions. Accounts are names, and time is whole hours."""

from collections import Counter
from dataclasses import dataclass, field, replace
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
LARGE_DELAY_H, SILENCE_H, YEAR_H, PAYOUT_PERCENT = 24, 90 * 24, 365 * 24, 2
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
    due: int = field(default=0, compare=False)

    @property
    def burnt(self):
        return sum(units for _, units in self.burns)

    @property
    def credited(self):
        return self.fees + sum(units for _, units, *_ in self.rewards)


@dataclass
class Proposal:
    proposer: str
    payments: list  # (in tickets?, player, units). A poll has none
    weights: Counter
    quorum: Fraction
    opens: int
    ballots: dict = field(default_factory=dict)
    due: int | None = None
    ending: str | None = None

    @property
    def closes(self):
        return self.opens + VOTING_PERIOD_H

    def tally(self, side):
        return sum(self.weights[voter] for voter, ballot in self.ballots.items() if ballot == side)

    def passes(self):
        against, pro, abstaining = map(self.tally, (AGAINST, FOR, ABSTAIN))
        return pro > against and pro + abstaining >= self.quorum

    def state(self, hour):
        if self.ending:
            return self.ending
        if hour < self.closes:
            return "Pending" if hour < self.opens else "Active"
        if not self.passes():
            return "Defeated"
        if self.payments and hour >= (self.due or self.closes) + GRACE_H:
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
        self.watcher, self.last_sign, self.is_wound_down, self.swept = "watcher", FIRST_HOUR, False, 0
        self.delegates, self.votes_won = {}, []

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
            Ended=self.is_wound_down,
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
            Ended=self.is_wound_down,
            EnforcedPause=self.paused,
            WrongBatchNumber=batch.number != self.next_batch,
            OverDailyCap=batch.burnt > burn_left or batch.credited > credit_left,
            MoreThanBurnt=batch.credited > self.pots() + batch.burnt,
            ERC20InsufficientBalance=any(units < 0 for units in self.tickets.values()),
        )
        self.next_batch += 1
        self.last_sign = self.hour
        taken = max(
            map(sum, zip(self._settled_within(BATCH_DELAY_H), (batch.burnt, batch.credited), strict=True))
        )
        is_large = 10 * taken > self.tokens["game"] - self.unclaimed.total()
        self.pending.append(replace(batch, due=self.hour + (LARGE_DELAY_H if is_large else BATCH_DELAY_H)))

    def release(self, caller, batch):
        forbid(
            EnforcedPause=self.paused and not self.is_wound_down,
            NotOldestPending=self.pending[:1] != [batch],
            StillDelayed=bool(self.pending) and self.hour < self.pending[0].due,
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
        forbid(OnlyGuardian=caller not in ("guardian", self.watcher), EnforcedPause=self.paused)
        self.paused = True

    def unpause(self, caller):
        forbid(OnlyGuardian=caller != "guardian", ExpectedPause=not self.paused)
        self.paused = False

    def replace_operator(self, caller, operator):
        forbid(OnlyGuardian=caller != "guardian", KeysNotSeparate=operator in ("guardian", self.watcher))
        self.operator = operator

    def replace_watcher(self, caller, watcher):
        forbid(OnlyGuardian=caller != "guardian", KeysNotSeparate=watcher in ("guardian", self.operator))
        self.watcher = watcher

    def keep_alive(self, caller):
        forbid(OnlyOperator=caller != self.operator, Ended=self.is_wound_down, EnforcedPause=self.paused)
        self.last_sign = self.hour

    def wind_down(self, caller):
        is_gone = self.hour >= self.last_sign + SILENCE_H
        forbid(Ended=self.is_wound_down, OperatorNotGone=caller != "guardian" and not is_gone)
        self.is_wound_down = True

    def refund(self, caller, holder):
        forbid(NotEnded=not self.is_wound_down, ZeroAmount=not self.tickets[holder])
        self.transfer("game", holder, self.tickets.pop(holder))

    def sweep(self, caller):
        units = self.tokens["game"] - self.tickets.total() - self.unclaimed.total()
        forbid(NotEnded=not self.is_wound_down, BatchesPending=bool(self.pending), ZeroAmount=not units)
        self.swept = self.pots()
        self.transfer("game", "fund", units)

    def delegate(self, caller, to):
        self.delegates[caller] = to

    def weights(self):
        weights = Counter()
        for holder, units in self.votes.items():
            weights[self.delegates.get(holder, holder)] += units
        return weights

    def claim(self, caller, winner):
        forbid(NothingToClaim=not self.unclaimed[winner])
        received = self._charge("game", self.unclaimed.pop(winner))
        self.transfer("game", winner, received)
        self.votes[winner] += received
        self.votes_won.append((self.hour, received))
        self.badges[winner] = self.records[winner]
        return received

    def claim_and_buy(self, caller):
        received = self.claim(caller, caller)
        forbid(Ended=self.is_wound_down, EnforcedPause=self.paused)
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
        self.transfer(caller, "fund", cost)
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
        forbid(
            GovernorInsufficientProposerVotes=self.weights()[caller]
            < (1 if self.is_wound_down else THRESHOLD)
        )
        recent = sum(units for hour, units in self.votes_won if self.hour < hour + YEAR_H)
        least = (
            min(QUORUM_FLOOR, self.votes.total() * QUORUM_PERCENT // 100)
            if self.is_wound_down
            else QUORUM_FLOOR
        )
        quorum = max(least, Fraction(recent * QUORUM_PERCENT, 100))
        self.proposals.append(Proposal(caller, payments, self.weights(), quorum, self.hour + VOTING_DELAY_H))

    def vote(self, caller, index, ballot):
        proposal = self.proposals[index]
        forbid(
            GovernorUnexpectedProposalState=self.state(index) != "Active",
            NoVotingWeight=not proposal.weights[caller],
            GovernorAlreadyCastVote=caller in proposal.ballots,
        )
        proposal.ballots[caller] = ballot

    def queue(self, caller, index):
        forbid(
            GovernorUnexpectedProposalState=self.state(index) != "Succeeded",
            GovernorProposalQueueingNotRequired=not self.proposals[index].payments,
        )
        self.proposals[index].due = self.hour + TIME_LOCK_H

    def execute(self, caller, index):
        proposal = self.proposals[index]
        forbid(
            GovernorUnexpectedProposalState=self.state(index)
            != ("Queued" if proposal.payments else "Succeeded")
        )
        forbid(OnlyAPoll=not proposal.payments)
        forbid(TimeLocked=self.hour < proposal.due)
        for in_tickets, player, units in proposal.payments:
            forbid(
                OverSpendingCap=units > self.spendable(),
                Ended=in_tickets and self.is_wound_down,
                EnforcedPause=in_tickets and self.paused,
            )
            self.fund_payments.append((self.hour, units))
            self.transfer("fund", "game" if in_tickets else player, units)
            self.tickets[player] += units if in_tickets else 0
        paid = sum(units for hour, units in self.fund_payments if self.hour < hour + YEAR_H)
        own_share = (
            self.is_wound_down and (self.tokens["fund"] + paid) * proposal.tally(FOR) // self.votes.total()
        )
        forbid(OverVoteCap=paid > max(own_share, proposal.tally(FOR) * PAYOUT_PERCENT // 100))
        proposal.ending = "Executed"

    def cancel(self, caller, index):
        proposal, state = self.proposals[index], self.state(index)
        forbid(
            GovernorUnableToCancel=(caller != proposal.proposer and (caller, state) != ("guardian", "Queued"))
            or (not proposal.payments and self.hour >= proposal.closes),
            GovernorUnexpectedProposalState=state in ("Canceled", "Expired", "Executed"),
        )
        proposal.ending = "Canceled"

    def state(self, index):
        return self.proposals[index].state(self.hour)

    def pots(self):
        return sum(batch.burnt - batch.credited for batch in self.released + self.pending)

    def cap_left(self):
        return [DAILY_CAP - units for units in self._settled_within(24)]

    def _settled_within(self, hours):
        recent = [batch for batch in self.released + self.pending if self.hour < batch.hour + hours]
        return [sum(getattr(batch, side) for batch in recent) for side in ("burnt", "credited")]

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
