"""anvil's methods for moving time and undoing blocks, offered only to tests and the simulator."""

import itertools
import time
from typing import Annotated

from pydantic import Field

from wallet.practice.node.chain import Chain
from wallet.practice.node.methods import Methods
from wallet.practice.node.store import Block
from wallet.practice.node.wire import INVALID_PARAMS, Account, Count, RpcError, Word

Seconds = Annotated[Count, Field(lt=2**40)]


def controls(chain: Chain) -> Methods:
    control = Control(chain)
    return {
        "evm_increaseTime": control.increase_time,
        "evm_mine": control.mine,
        "evm_snapshot": control.snapshot,
        "evm_revert": control.revert,
        "anvil_setBalance": control.set_balance,
    }


class Control:
    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.store = chain.store
        self.snapshots: dict[int, tuple[Block, int]] = {}
        self.snapshot_ids = itertools.count()

    def increase_time(self, seconds: Seconds) -> int:
        offset_s = self.store.clock_offset_s() + seconds
        self.store.set_clock_offset(offset_s)
        return offset_s

    def mine(self, timestamp: Seconds | None = None) -> str:
        if timestamp is None:
            timestamp = self.chain.pending().timestamp
        elif timestamp < self.store.head().timestamp:
            raise RpcError(f"{timestamp} is lower than previous block's timestamp", INVALID_PARAMS)
        else:
            self.store.set_clock_offset(timestamp - int(time.time()))
        self.chain.mine_empty(timestamp)
        return "0x0"

    def snapshot(self) -> str:
        snapshot_id = next(self.snapshot_ids)
        self.snapshots[snapshot_id] = self.store.head(), self.store.clock_offset_s()
        return hex(snapshot_id)

    def revert(self, snapshot_id: Word) -> bool:
        """Go back to a snapshot, which uses up that one and all later ones."""
        if snapshot_id not in self.snapshots:
            return False
        head, offset_s = self.snapshots[snapshot_id]
        self.store.reset_head(head.number, head.state_root)
        self.store.set_clock_offset(offset_s)
        self.snapshots = {key: kept for key, kept in self.snapshots.items() if key < snapshot_id}
        return True

    def set_balance(self, address: Account, wei: Word) -> None:
        head = self.store.head()
        state = self.chain.state(head)
        state.set_balance(address, wei)
        state.persist()
        self.store.reset_head(head.number, state.state_root)
