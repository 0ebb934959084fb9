"""Reading a stretch of the chain so that all of it belongs to one fork."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from eth_typing import ChecksumAddress
from web3.types import LogReceipt

from wallet.chain.client import Chain, ChainError, NodeDown

# Whoever books a span holds a lock meanwhile, and on SQLite that stops every game.
MOST_LOGS = 100
MAX_BLOCKS = 2000
MAX_LOG_REQUESTS = 25


@dataclass(frozen=True)
class Span:
    last: int
    last_hash: str
    last_at: datetime
    logs: list[tuple[LogReceipt, datetime]]  # in order, each with its block's time


def widest(chain: Chain) -> int:
    """The most blocks to read as one span. A span that fails is lost whole."""
    return min(MAX_BLOCKS, MAX_LOG_REQUESTS * chain.log_width.blocks)


def read_span(chain: Chain, addresses: Sequence[ChecksumAddress], first: int, last: int) -> Span:
    """The contracts' logs from block `first` to `last`, or to an earlier block if they are many."""
    with chain.explained():
        asked_for, blocks = last, {last: chain.eth.get_block(last)}
        logs = sorted(chain.logs({"address": list(addresses)}, first, last), key=position)
        if len(logs) > MOST_LOGS:
            last = logs[MOST_LOGS]["blockNumber"]
            logs = [log for log in logs if log["blockNumber"] <= last]
        for number in {log["blockNumber"] for log in logs} - {asked_for}:
            blocks[number] = chain.eth.get_block(number)
        forked = any(log["blockHash"] != blocks[log["blockNumber"]]["hash"] for log in logs)
        # A span without logs keeps the hash from before the fork, by which the next span sees it.
        if forked or (logs and hash_of(chain, asked_for) != blocks[asked_for]["hash"].to_0x_hex()):
            raise ChainError("The chain was reorganised while it was being read.")
    times = {number: datetime.fromtimestamp(block["timestamp"], UTC) for number, block in blocks.items()}
    timed = [(log, times[log["blockNumber"]]) for log in logs]
    return Span(last, blocks[last]["hash"].to_0x_hex(), times[last], timed)


def has_block(chain: Chain, number: int, block_hash: str) -> bool:
    """Return False if the node has another block there. Raises NodeBehind if it has none."""
    return hash_of(chain, number) == block_hash


def hash_of(chain: Chain, number: int) -> str:
    with chain.explained():
        return chain.eth.get_block(number)["hash"].to_0x_hex()


def kept_hash(chain: Chain, number: int) -> str | None:
    """None if the node has pruned the block, or has not reached it."""
    try:
        return hash_of(chain, number)
    except NodeDown:
        raise
    except ChainError:
        return None


def position(log: LogReceipt) -> tuple[int, int]:
    return log["blockNumber"], log["logIndex"]
