"""Doing each action on the chain and in the model, and comparing the two."""

from collections import Counter
from copy import deepcopy
from functools import cache
from math import floor

from eth_abi import decode, encode
from eth_utils import keccak

from tests.contracts import model as rules
from tests.contracts.economy import KEYS, Economy
from tests.contracts.model import PLAYERS, STATES, Forbidden, Model
from wallet.chain.client import Reverted
from wallet.chain.parameters import DAY_S, HOUR_S

FOREVER = 2**256 - 1
PERMIT = keccak(text="Permit(address owner,address spender,uint256 value,uint256 nonce,uint256 deadline)")

# The chain's clock also follows the wall clock. Each run starts just after a full hour and each wait
# overshoots, so a period of whole hours is always either clearly over or most of an hour from its end.
OVERSHOOT_S = 5


class MismatchError(AssertionError):
    def __init__(self, action, differences):
        super().__init__(f"After {action}, as (model, chain): {differences}")
        self.action, self.differences = action, differences


def deploy_small(chain, folder):
    economy = Economy.deploy(
        chain,
        folder,
        batch_delay_s=rules.BATCH_DELAY_H * HOUR_S,
        large_batch_delay_s=rules.LARGE_DELAY_H * HOUR_S,
        payout_percent=rules.PAYOUT_PERCENT,
        daily_cap_units=rules.DAILY_CAP,
        share_cap=rules.SHARE_CAP,
        share_base_units=rules.SHARE_BASE,
        share_step_units=rules.SHARE_STEP,
        proposal_threshold_units=rules.THRESHOLD,
        quorum_percent=rules.QUORUM_PERCENT,
        quorum_floor_units=rules.QUORUM_FLOOR,
        voting_delay_s=rules.VOTING_DELAY_H * HOUR_S,
        voting_period_s=rules.VOTING_PERIOD_H * HOUR_S,
        time_lock_s=rules.TIME_LOCK_H * HOUR_S,
        grace_period_s=rules.GRACE_H * HOUR_S,
        spending_percent=rules.SPENDING_PERCENT,
    )
    for key in (getattr(KEYS, player) for player in PLAYERS):
        economy.send(economy.reserve.faucet(key.address), key)
        economy.send(economy.reserve.approve(economy.at.token, FOREVER), key)
        economy.send(economy.token.approve(economy.at.treasury, FOREVER), key)
    return economy


@cache
def calldata(function, arguments):
    types = ["address" if isinstance(each, str) else "uint256" for each in arguments]
    return "0x" + (keccak(text=f"{function}({','.join(types)})")[:4] + encode(types, arguments)).hex()


class Driver:
    def __init__(self, economy, tally):
        self.economy, self.tally, self.model = economy, tally, Model()
        self.at = vars(economy.at) | {name: key.address for name, key in vars(KEYS).items()}
        self.last_action, self.proposal_ids, self.received = "deployment", [], Counter()
        self.seen = self.expected()
        economy.rpc("evm_mine")
        now = economy.chain.eth.get_block("latest")["timestamp"]
        economy.wait((rules.FIRST_HOUR * HOUR_S + 60 - now) % DAY_S)
        economy.send(economy.game.keepAlive(), KEYS.operator)

    def wait(self, hours):
        self.economy.wait(hours * HOUR_S + OVERSHOOT_S)
        self.model.hour += hours

    def do(self, action, caller, *arguments):
        """The chain must accept what the model accepts, and refuse the rest for one of its reasons."""
        after, reasons = deepcopy(self.model), ()
        try:
            getattr(after, action)(caller, *arguments)
        except Forbidden as forbidden:
            reasons = forbidden.args
        if action == "propose":
            self.wait(0)  # Votes count from the second after their claim.
        try:
            receipt = self.economy.send(self.call(action, caller, *arguments), getattr(KEYS, caller))
        except Reverted as refusal:
            if refusal.name not in reasons:
                raise MismatchError(action, {"refusal": (reasons, refusal.name)}) from refusal
            self.tally[refusal.name] += 1
            return
        if reasons:
            raise MismatchError(action, {"refusal": (reasons, None)})
        self.model, self.last_action = after, action
        self.tally[action] += 1
        self.note(action, receipt)

    def note(self, action, receipt):
        if action == "propose":
            self.proposal_ids.append(int.from_bytes(receipt["logs"][0]["data"][:32]))
        for log in receipt["logs"]:
            if log["topics"][0] == keccak(text="Claimed(address,uint256,uint256)"):
                self.received[log["topics"][1][-20:].hex()] += int.from_bytes(log["data"][32:])

    def call(self, action, caller, *arguments):
        at, economy = self.at, self.economy
        token, game, treasury, fund = economy.token, economy.game, economy.treasury, economy.fund
        return {
            "mint": lambda to, units: token.mint(at[to], units),
            "redeem": token.redeem,
            "transfer": lambda to, units: token.transfer(at[to], units),
            "approve": lambda units: token.approve(at["game"], units),
            "buy": game.buy,
            "buy_with_permit": lambda units: game.buyWithPermit(units, FOREVER, *self.permit(caller, units)),
            "settle": lambda batch: game.settle(self.encoded(batch)),
            "release": lambda batch: game.release(self.encoded(batch)),
            "strike": lambda batch: game.strike(self.encoded(batch)),
            "pause": game.pause,
            "unpause": game.unpause,
            "replace_operator": lambda operator: game.setOperator(at[operator]),
            "replace_watcher": lambda watcher: game.setWatcher(at[watcher]),
            "keep_alive": game.keepAlive,
            "wind_down": game.windDown,
            "refund": lambda holder: game.refund(at[holder]),
            "sweep": game.sweep,
            "delegate": lambda to: economy.votes.delegate(at[to]),
            "claim": lambda winner: game.claim(at[winner]),
            "claim_and_buy": game.claimAndBuy,
            "buy_shares": treasury.buy,
            "transfer_shares": lambda to, count: treasury.transfer(at[to], count),
            "withdraw": treasury.withdraw,
            "propose": lambda payments: fund.propose(*self.calls(payments), str(len(self.proposal_ids))),
            "vote": lambda index, ballot: fund.castVote(self.proposal_ids[index], ballot),
            "queue": lambda index: fund.queue(*self.contents(index)),
            "execute": lambda index: fund.execute(*self.contents(index)),
            "cancel": lambda index: fund.cancel(*self.contents(index)),
        }[action](*arguments)

    def permit(self, owner, units):
        token, read = self.economy.token, self.economy.read
        fields = [PERMIT, self.at[owner], self.at["game"], units, read(token.nonces(self.at[owner])), FOREVER]
        message = keccak(encode(["bytes32", "address", "address", "uint256", "uint256", "uint256"], fields))
        digest = keccak(b"\x19\x01" + read(token.DOMAIN_SEPARATOR()) + message)
        signed = getattr(KEYS, owner).unsafe_sign_hash(digest)
        return signed.v, signed.r.to_bytes(32), signed.s.to_bytes(32)

    def encoded(self, batch):
        burns, rewards = (
            [(self.at[who], *rest) for who, *rest in each] for each in (batch.burns, batch.rewards)
        )
        return self.economy.batch(burns, rewards, batch.fees, batch.number)

    def calls(self, payments):
        calls = [
            calldata("payTickets" if in_tickets else "payTokens", (self.at[to], units))
            for in_tickets, to, units in payments
        ] or [calldata("poll", ())]
        return [self.at["fund"]] * len(calls), [0] * len(calls), calls

    def contents(self, index):
        return *self.calls(self.model.proposals[index].payments), keccak(text=str(index))

    def expected(self):
        """{(contract, view, *arguments): the words that it should return, or the first of them}"""
        model = self.model
        standing = model.released + model.pending
        figures = {
            ("reserve", "balanceOf", "token"): model.reserve["token"],
            ("token", "totalSupply"): model.tokens.total(),
            ("ticket", "totalSupply"): model.tickets.total(),
            ("votes", "totalSupply"): model.votes.total(),
            ("treasury", "totalWithdrawn"): model.withdrawn,
            ("game", "totalUnclaimed"): model.unclaimed.total(),
            ("game", "pendingBatches"): len(model.pending),
            ("game", "totals"): [
                sum(b.burnt for b in standing),
                sum(b.credited for b in standing) + model.swept,
            ],
            ("game", "isWoundDown"): model.is_wound_down,
            ("game", "capLeft"): model.cap_left(),
            ("fund", "spendable"): model.spendable(),
        }
        for holder in (*PLAYERS, "author", "treasury", "fund", "game"):
            figures["token", "balanceOf", holder] = model.tokens[holder]
        for player in PLAYERS:
            figures |= {
                ("reserve", "balanceOf", player): model.reserve[player],
                ("ticket", "balanceOf", player): model.tickets[player],
                ("votes", "balanceOf", player): model.votes[player],
                ("votes", "getVotes", player): model.weights()[player],
                ("badge", "records", player): model.badges.get(player, [0, 0]),
                ("treasury", "balanceOf", player): model.shares[player],
                ("treasury", "dividendsOf", player): floor(model.dividends[player]),
                ("game", "winnings", player): model.unclaimed[player],
            }
        for index, proposal_id in enumerate(self.proposal_ids):
            figures["fund", "state", proposal_id] = STATES.index(model.state(index))
        return figures

    def compare(self, *, everything):
        """Read every figure, or only those that the model has changed."""
        expected = self.expected()
        views = [view for view in expected if everything or expected[view] != self.seen.get(view)]
        for view, words in zip(views, self.read(views), strict=True):
            self.seen[view] = words if isinstance(expected[view], list) else words[0]
        if wrong := {
            view: (expected[view], self.seen[view]) for view in views if expected[view] != self.seen[view]
        }:
            raise MismatchError(self.last_action, wrong)

    def read(self, views):
        """In one request and past web3's contract objects, which take longer than the node does."""
        requests = []
        for contract, function, *arguments in views:
            data = calldata(function, tuple(self.at.get(each, each) for each in arguments))
            requests.append(("eth_call", [{"to": self.at[contract], "data": data}, "latest"]))
        answers = self.economy.chain.web3.provider.make_batch_request(requests) if requests else []
        results = [bytes.fromhex(answer["result"][2:]) for answer in answers]
        return [list(decode(["uint256"] * (len(result) // 32), result)) for result in results]
