"""What the chain's logs come to, worked out afresh from the deployment on."""

from collections import Counter
from datetime import UTC, datetime

from web3.constants import ADDRESS_ZERO
from web3.contract.contract import ContractFunction
from web3.types import LogReceipt

from wallet.bridge import booking
from wallet.chain import spans, supplies
from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment
from wallet.chain.provider import TRIES
from wallet.models import Batch


class History:
    def __init__(self, deployment: Deployment) -> None:
        self.deployment = deployment
        self.block, self.block_hash = deployment.first_block - 1, ""
        self.tickets, self.tokens = Counter[str](), Counter[str]()
        self.batches: dict[int, Batch] = {}
        self.supplies = supplies.AT_DEPLOYMENT
        self.wound_down_at: datetime | None = None

    @property
    def pots_units(self) -> int:
        """Burnt, and not credited."""
        standing = (batch for batch in self.batches.values() if batch.status in booking.ON_CHAIN)
        return sum(batch.burnt_units - batch.rewarded_units - batch.fee_units for batch in standing)

    def read_to(self, block: int) -> None:
        if block <= self.block:
            return
        chain = self.deployment.chain
        ends = {self.block: self.block_hash, block: spans.hash_of(chain, block)}
        for log in self._logs_to(block):
            self._add(log)
        if not all(spans.has_block(chain, number, known) for number, known in ends.items() if known):
            raise ChainError("The chain was reorganised while it was being read. Try again.")
        self.block, self.block_hash = block, ends[block]

    def _logs_to(self, block: int) -> list[LogReceipt]:
        deployment = self.deployment
        # Before the logs, whose reading may outlast the state.
        found = supplies.read(deployment, block, head=block)
        for _ in range(TRIES):
            logs = list(deployment.chain.logs({"address": deployment.own_addresses}, self.block + 1, block))
            if found in (None, reached := supplies.after(deployment, self.supplies, logs)):
                self.supplies = reached
                return sorted(logs, key=spans.position)
        raise ChainError("The node's logs do not add up to the contracts' supplies. Use another node.")

    def _add(self, log: LogReceipt) -> None:
        for coin, balances in ((self.deployment.ticket, self.tickets), (self.deployment.token, self.tokens)):
            if args := booking.arguments(coin.events.Transfer, log):
                balances[args["from"]] -= args["value"]
                balances[args["to"]] += args["value"]
                del balances[ADDRESS_ZERO]
        game = self.deployment.game.events
        if args := booking.arguments(game.BatchSettled, log):
            at = self._time(self.deployment.game.functions.settledAt(args["number"]))
            self.batches[args["number"]] = booking.logged_batch(args, log["transactionHash"].to_0x_hex(), at)
        elif args := booking.arguments(game.BatchReleased, log):
            self.batches[args["number"]].status = Batch.Status.RELEASED
        elif args := booking.arguments(game.BatchStruck, log):
            self.batches[args["number"]].status = Batch.Status.STRUCK
        elif booking.arguments(game.WoundDown, log):
            self.wound_down_at = self._time(self.deployment.game.functions.woundDownAt())

    def _time(self, call: ContractFunction) -> datetime:
        """From the state, since a node may have pruned the log's block."""
        if not (seconds := self.deployment.chain.read(call)):
            raise ChainError("The node's state is behind its logs. Try again.")
        return datetime.fromtimestamp(seconds, UTC)
