"""Reading a stretch of the chain so that all of it belongs to one fork."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from eth_typing import ChecksumAddress
from web3.types import LogReceipt

from wallet.chain.client import Chain, ChainError, NodeDown

# Whoever books a span holds a lock meanwhile, and on SQLite that stops every game.
MOST_LOGS = 100


@dataclass(frozen=True)
class Span:
    last: int
    last_hash: str
    logs: list[tuple[LogReceipt, datetime]]  # in order, each with its block's time


def read_span(chain: Chain, addresses: Sequence[ChecksumAddress], first: int, last: int) -> Span:
    """The contracts' logs from block `first` to `last`, or to an earlier block if they are many."""
    with chain.explained():
        asked_for, asked_hash = last, hash_of(chain, last)
        logs = sorted(chain.logs({"address": list(addresses)}, first, last), key=position)
        last_hash = asked_hash
        if len(logs) > MOST_LOGS:
            last, last_hash = logs[MOST_LOGS]["blockNumber"], logs[MOST_LOGS]["blockHash"].to_0x_hex()
            logs = [log for log in logs if log["blockNumber"] <= last]
        blocks = {number: chain.eth.get_block(number) for number in {log["blockNumber"] for log in logs}}
        forked = any(log["blockHash"] != blocks[log["blockNumber"]]["hash"] for log in logs)
        if forked or hash_of(chain, asked_for) != asked_hash:
            raise ChainError("The chain was reorganised while it was being read.")
    times = {number: datetime.fromtimestamp(block["timestamp"], UTC) for number, block in blocks.items()}
    return Span(last, last_hash, [(log, times[log["blockNumber"]]) for log in logs])


def has_block(chain: Chain, number: int, block_hash: str) -> bool:
    with chain.explained():
        return number <= chain.eth.block_number and hash_of(chain, number) == block_hash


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
