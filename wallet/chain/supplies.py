"""Figures that both the logs and the state give, so that logs which a node left out are missed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from web3.types import LogReceipt

from wallet.chain import multicall, spans
from wallet.chain.client import Chain, ChainError, NodeBehind, NodeDown, Reverted
from wallet.chain.deployment import Deployment
from wallet.chain.provider import TRIES

Supplies = dict[str, int]

COINS = ("ticket", "token", "votes", "treasury")
AT_DEPLOYMENT = dict.fromkeys((*COINS, "fund", "withdrawn", "pending_batches"), 0) | {"next_batch": 1}
# Every usual node keeps the state of so many blocks.
KEPT_STATES = 64


@dataclass(frozen=True)
class CheckedSpan:
    span: spans.Span
    supplies: Supplies | None  # at its end, if they are known


def read_checked(
    deployment: Deployment, first: int, last: int, *, head: int, before: Supplies | None = None
) -> CheckedSpan:
    """A span of all the contracts' logs, read until they lead from the supplies before it to those after.

    Where the node no longer has the state, the logs' own result is handed on to be checked with a later span.
    """
    before = before or read(deployment, first - 1, head=head)
    for _ in range(TRIES):
        span = spans.read_span(deployment.chain, deployment.own_addresses, first, last)
        expected = before and after(deployment, before, (log for log, _ in span.logs))
        found = read(deployment, span.last, head=head)
        if expected is None or found is None or expected == found:
            return CheckedSpan(span, found or expected)
    raise NodeBehind(f"The node's logs up to block {span.last} do not add up to the contracts' supplies.")


def read(deployment: Deployment, block: int, *, head: int) -> Supplies | None:
    """None if the deployment was unfinished at that block, or the node has pruned its state."""
    if block < deployment.first_block:
        return AT_DEPLOYMENT
    at, read_of = deployment.addresses, multicall.read_of
    reads = {coin: read_of(at[coin], "totalSupply") for coin in COINS} | {
        "fund": read_of(at["token"], "balanceOf", at["fund"]),
        "withdrawn": read_of(at["treasury"], "totalWithdrawn"),
        "pending_batches": read_of(at["game"], "pendingBatches"),
        "next_batch": read_of(at["game"], "nextBatch"),
    }
    numbers = read_if_kept(deployment.chain, list(reads.values()), block, head=head)
    return None if numbers is None else dict(zip(reads, numbers, strict=True))


def read_if_kept(chain: Chain, reads: Sequence[bytes], block: int, *, head: int) -> list[int] | None:
    """None if a contract did not exist at that block, or the node has pruned its state."""
    try:
        return multicall.read_all(chain, reads, block)
    except Reverted:
        return None
    except ChainError as error:
        # Nodes agree on no words for a pruned state, so the block's age decides.
        if isinstance(error, NodeDown | NodeBehind) or head - block < KEPT_STATES:
            raise
        return None


def after(deployment: Deployment, before: Supplies, logs: Iterable[LogReceipt]) -> Supplies:
    roles = {address: role for role, address in deployment.addresses.items()}
    game, fund = deployment.game.events, int(deployment.fund.address, 16)
    moved, withdrawn = deployment.token.events.Transfer.topic, deployment.treasury.events.Withdrawn.topic
    supplies = dict(before)
    for log in logs:
        role, topic = roles[log["address"]], log["topics"][0].to_0x_hex()
        if role in COINS and topic == moved:
            sender, receiver, units = map(int.from_bytes, (*log["topics"][1:], log["data"]))
            supplies[role] += units * ((sender == 0) - (receiver == 0))
            if role == "token":
                supplies["fund"] += units * ((receiver == fund) - (sender == fund))
        elif role == "treasury" and topic == withdrawn:
            supplies["withdrawn"] += int.from_bytes(log["data"])
        elif role == "game" and topic == game.BatchSettled.topic:
            supplies["next_batch"] += 1
            supplies["pending_batches"] += 1
        elif role == "game" and topic in (game.BatchReleased.topic, game.BatchStruck.topic):
            supplies["pending_batches"] -= 1
    return supplies
