"""Random histories of the whole economy. Most steps are allowed ones, so that a history gets somewhere."""

import sys

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.contracts.driver import Driver
from tests.contracts.model import (
    ABSTAIN,
    AGAINST,
    FOR,
    GRACE_H,
    LARGE_DELAY_H,
    PLAYERS,
    SILENCE_H,
    WINDOW_H,
    YEAR_H,
    Batch,
)
from wallet.amounts import UNIT
from wallet.fees import after_fee

OPERATORS = ("operator", "deployer")
FAULTS = ("stranger", "replayed", "skipped", "overpaid", "overburnt")

players = st.sampled_from(PLAYERS)
guardians = st.sampled_from(["guardian"] * 5 + ["operator"])
picks = st.sampled_from([0, 0, 0, 0, 1, 2])
# Of what there is. Sevenths leave remainders to round.
portions = st.sampled_from([3, 1, 2, 4, 5, 6, 7, 7, "a speck", "too much", 0])
sevenths = st.sampled_from(range(1, 8))
batches = {
    "burns": st.lists(st.tuples(players, sevenths), min_size=1, max_size=3),
    "rewards": st.lists(st.tuples(players, sevenths), min_size=1, max_size=3),
    "fees": st.sampled_from([3, 0, 1, 7]),
}
# None for a poll.
payments = st.lists(st.tuples(st.booleans(), players, portions), min_size=1, max_size=2) | st.just([])


def part(units, portion):
    if isinstance(portion, int):
        return units * portion // 7
    return {"a speck": 49, "too much": units + 1}[portion]


def holder(balances, pick):
    """The richest player, for a pick of 0."""
    return sorted(PLAYERS, key=lambda player: -balances[player])[pick]


class EconomyMachine(RuleBasedStateMachine):
    def __init__(self, economy, tally, *, thorough):
        super().__init__()
        self.economy, self.thorough = economy, thorough
        self.snapshot = economy.rpc("evm_snapshot")
        self.driver = Driver(economy, tally)

    def teardown(self):
        try:
            if not self.thorough:
                self.driver.compare(everything=True)
            if sys.exception() is None:
                self.close_for_good()
        finally:
            self.economy.rpc("evm_revert", self.snapshot)

    def close_for_good(self):
        """With no key at all, every ticket and reward turns into tokens, once, and the Game is left empty."""
        self.thorough = False
        self.wait(SILENCE_H)
        self.do("wind_down", "stranger")
        for batch in self.model.pending:
            self.do("release", "stranger", batch)
        before = self.model
        for _ in range(2):
            for player in PLAYERS:
                self.do("refund", "stranger", player)
                self.do("claim", "stranger", player)
            self.do("sweep", "stranger")
        self.driver.compare(everything=True)
        seen = self.driver.seen
        for player in PLAYERS:
            owed = before.tickets[player] + after_fee(before.unclaimed[player])
            assert seen["token", "balanceOf", player] == before.tokens[player] + owed
        assert (
            seen["token", "balanceOf", "game"]
            == seen["ticket", "totalSupply"]
            == seen["game", "totalUnclaimed"]
            == 0
        )

    @property
    def model(self):
        return self.driver.model

    def do(self, action, caller, *arguments):
        before = self.model
        self.driver.do(action, caller, *arguments)
        if self.model is not before:
            self.driver.compare(everything=self.thorough)

    def wait(self, hours):
        self.driver.wait(hours)
        self.driver.compare(everything=self.thorough)

    @initialize(stakes=st.tuples(*[st.integers(20 * UNIT, 60 * UNIT)] * len(PLAYERS)))
    def open_with_rewards_to_claim(self, stakes):
        for player, units in zip(PLAYERS, stakes, strict=True):
            self.driver.do("mint", player, player, 9 * units)
            self.driver.do("buy_with_permit", player, 5 * units)
        burns = list(zip(PLAYERS, stakes, strict=True))
        batch = Batch(1, burns, [(*burn, 1, 0) for burn in burns], 0, self.model.hour)
        self.driver.do("settle", "operator", batch)
        self.driver.wait(LARGE_DELAY_H)
        self.do("release", "stranger", batch)

    @invariant()
    def the_games_tokens_cover_what_it_owes(self):
        seen = self.driver.seen
        burnt, credited = seen["game", "totals"]
        pending = sum(batch.credited for batch in self.model.pending)
        owed = seen["ticket", "totalSupply"] + (burnt - credited) + pending + seen["game", "totalUnclaimed"]
        assert seen["token", "balanceOf", "game"] >= owed

    @invariant()
    def the_reserve_covers_the_supply(self):
        assert self.driver.seen["reserve", "balanceOf", "token"] >= self.driver.seen["token", "totalSupply"]

    @invariant()
    def dividends_never_exceed_income(self):
        seen = self.driver.seen
        owed = sum(seen["treasury", "dividendsOf", player] for player in PLAYERS)
        assert seen["treasury", "totalWithdrawn"] + owed <= self.model.income
        assert owed <= seen["token", "balanceOf", "treasury"]

    @invariant()
    def no_more_is_credited_than_was_burnt(self):
        burnt, credited = self.driver.seen["game", "totals"]
        assert credited <= burnt

    @invariant()
    def votes_equal_what_claims_paid(self):
        for player in PLAYERS:
            received = self.driver.received[self.driver.at[player][2:].lower()]
            assert self.driver.seen["votes", "balanceOf", player] == received

    @rule(hours=st.sampled_from([1, 1, 2, 23, 30, GRACE_H, WINDOW_H - 1, SILENCE_H - 1, YEAR_H]))
    def pass_time(self, hours):
        self.wait(hours)

    @rule(player=players, to=players, portion=portions)
    def mint(self, player, to, portion):
        self.do("mint", player, to, part(self.model.reserve[player], portion))

    @rule(player=players, portion=portions)
    def redeem(self, player, portion):
        self.do("redeem", player, part(self.model.tokens[player], portion))

    @rule(player=players, to=st.sampled_from(["treasury", "fund", "game", *PLAYERS]), portion=portions)
    def transfer(self, player, to, portion):
        self.do("transfer", player, to, part(self.model.tokens[player], portion))

    @rule(player=players, portion=portions, way=st.sampled_from(["approval", "permit", "short approval"]))
    def buy(self, player, portion, way):
        units = part(self.model.tokens[player], portion)
        if way != "permit":
            self.do("approve", player, units if way == "approval" else units // 2)
        self.do("buy_with_permit" if way == "permit" else "buy", player, units)

    def batch(self, burns, rewards, fees):
        model, tickets = self.model, self.model.tickets.copy()
        batch = Batch(model.next_batch, [], [], 0, model.hour)
        for player, portion in burns:
            batch.burns.append((player, units := part(tickets[player], portion)))
            tickets[player] -= units
        pot = model.pots() + batch.burnt
        for player, portion in rewards:
            batch.rewards.append(
                (player, part(pot - batch.credited, portion), batch.number, 100 * batch.number)
            )
        batch.fees = part(pot - batch.credited, fees)
        return batch

    @rule(**batches)
    def settle(self, **contents):
        self.do("settle", self.model.operator, self.batch(**contents))

    @rule(fault=st.sampled_from(FAULTS), **batches)
    def settle_wrongly(self, fault, **contents):
        batch, caller = self.batch(**contents), self.model.operator
        match fault:
            case "stranger":
                (caller,) = set(OPERATORS) - {caller}
            case "replayed" | "skipped":
                batch.number += 1 if fault == "skipped" else -1
            case "overpaid":
                batch.fees += self.model.pots() + batch.burnt - batch.credited + 1
            case "overburnt":
                batch.burns = [("first", self.model.tickets["first"] + 1)]
        self.do("settle", caller, batch)

    @rule(pick=picks, patient=st.sampled_from([LARGE_DELAY_H, 1, 0]), **batches)
    def release(self, pick, patient, **contents):
        if not self.model.pending:
            self.settle(**contents)
        if patient:
            self.wait(patient)
        known = self.model.pending + self.model.released
        self.do("release", "stranger", known[pick % len(known)])

    @rule(caller=guardians, pick=picks, **batches)
    def strike(self, caller, pick, **contents):
        if not self.model.pending:
            self.settle(**contents)
        known = self.model.released + self.model.pending
        self.do("strike", caller, known[-1 - pick % len(known)])

    @rule(caller=st.sampled_from(["watcher", "guardian", "guardian", "operator"]))
    def pause_or_unpause(self, caller):
        self.do("unpause" if self.model.paused else "pause", caller)

    @precondition(lambda self: self.model.paused)
    @rule()
    def unpause(self):
        self.do("unpause", "guardian")

    @rule(caller=guardians, operator=st.sampled_from([*reversed(OPERATORS), "guardian"]))
    def replace_operator(self, caller, operator):
        self.do("replace_operator", caller, operator)

    @rule(caller=guardians, watcher=st.sampled_from(["author", "watcher", "operator"]))
    def replace_watcher(self, caller, watcher):
        self.do("replace_watcher", caller, watcher)

    @rule(caller=st.sampled_from([*OPERATORS, "watcher"]))
    def keep_alive(self, caller):
        self.do("keep_alive", caller)

    @rule(caller=st.sampled_from(["stranger", "watcher", "operator", "stranger", "guardian"]), pick=picks)
    def try_to_leave(self, caller, pick):
        self.do("refund", "stranger", holder(self.model.tickets, pick))
        self.do("sweep", "stranger")
        self.do("wind_down", caller)

    @rule(player=players, to=players)
    def delegate(self, player, to):
        self.do("delegate", player, to)

    @rule(caller=players, pick=picks)
    def claim(self, caller, pick):
        self.do("claim", caller, holder(self.model.unclaimed, pick))

    @rule(pick=picks)
    def claim_and_buy(self, pick):
        self.do("claim_and_buy", holder(self.model.unclaimed, pick))

    @rule(
        player=players, count=st.sampled_from([3, 1, 7, 11, 20, 0]), slack=st.sampled_from([0, 0, UNIT, -1])
    )
    def buy_shares(self, player, count, slack):
        self.do("buy_shares", player, count, max(0, self.model.cost_of(count) + slack))

    @precondition(lambda self: self.model.shares.total())
    @rule(pick=picks, to=players, portion=portions)
    def transfer_shares(self, pick, to, portion):
        player = holder(self.model.shares, pick)
        self.do("transfer_shares", player, to, part(self.model.shares[player], portion))

    @precondition(lambda self: self.model.shares.total())
    @rule(pick=picks)
    def withdraw(self, pick):
        self.do("withdraw", holder(self.model.dividends, pick))

    @rule(buyer=players, to=players, count=sevenths, portion=sevenths)
    def earn_dividends_across_a_transfer(self, buyer, to, count, portion):
        self.buy_shares(buyer, count, 0)
        self.redeem(to, portion)
        self.transfer_shares(0, to, portion)
        self.transfer(buyer, "treasury", "a speck")
        self.withdraw(0)

    @rule(pick=picks, wanted=payments)
    def propose(self, pick, wanted):
        amounts = [(kind, to, max(1, part(self.model.spendable(), portion))) for kind, to, portion in wanted]
        self.do("propose", holder(self.model.weights(), pick), amounts)

    def proposal(self, pick):
        """The newest, for a pick of 0."""
        return (-1 - pick) % len(self.model.proposals)

    @precondition(lambda self: self.model.proposals)
    @rule(voter=players, pick=picks, ballot=st.sampled_from([FOR, AGAINST, ABSTAIN]))
    def vote(self, voter, pick, ballot):
        self.do("vote", voter, self.proposal(pick), ballot)

    @precondition(lambda self: self.model.proposals)
    @rule(action=st.sampled_from(["execute", "queue"]), pick=picks)
    def queue_or_execute(self, action, pick):
        self.do(action, "stranger", self.proposal(pick))

    @precondition(lambda self: self.model.proposals)
    @rule(caller=st.sampled_from([None, "guardian", "operator"]), pick=picks)
    def cancel(self, caller, pick):
        index = self.proposal(pick)
        self.do("cancel", caller or self.model.proposals[index].proposer, index)

    @rule(stages=st.sampled_from([5, 4, 3, 2, 1]), wanted=payments)
    def campaign(self, stages, wanted):
        """Take a proposal some stages on. Chance alone would seldom find these steps in order."""
        for _ in range(stages):
            index = len(self.model.proposals) - 1
            match self.model.state(index) if self.model.proposals else None:
                case "Pending":
                    self.wait(self.model.proposals[index].opens - self.model.hour)
                case "Active":
                    for voter in PLAYERS:
                        self.do("vote", voter, index, FOR)
                    self.wait(self.model.proposals[index].closes - self.model.hour)
                case "Succeeded" if self.model.proposals[index].payments:
                    self.do("queue", "stranger", index)
                case "Queued":
                    self.wait(max(0, self.model.proposals[index].due - self.model.hour))
                    self.do("execute", "stranger", index)
                case _:
                    self.claim("stranger", 0)
                    self.propose(0, wanted)
