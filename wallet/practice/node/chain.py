"""Mines blocks. py-evm only executes: its own chain class insists on a later timestamp for every block."""

import secrets
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from eth.abc import SignedTransactionAPI, StateAPI
from eth.constants import BLANK_ROOT_HASH, ZERO_ADDRESS, ZERO_HASH32
from eth.db.atomic import AtomicDB
from eth.db.trie import make_trie_root_and_nodes
from eth.vm.execution_context import ExecutionContext
from eth.vm.forks.cancun import CancunVM
from eth.vm.forks.cancun.blocks import CancunBlockHeader
from eth.vm.forks.cancun.state import CancunState
from eth_typing import Address, BlockNumber, Hash32
from eth_utils.exceptions import ValidationError

from wallet.practice.node import admission, shapes
from wallet.practice.node.store import Block, Store
from wallet.practice.node.wire import RpcError, to_hex
from wallet.practice.process import CHAIN_ID

GAS_LIMIT = 30_000_000
BASE_FEE_WEI = 10**9
GENESIS_BALANCE_WEI = 10**27


class Chain:
    """Every method runs inside its caller's SQL transaction, and no state is kept outside the store."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def begin(self, funded: Iterable[Address]) -> None:
        """Write the genesis, unless there is one."""
        if self.store.block_by_number(0):
            return
        genesis = Block(0, to_hex(ZERO_HASH32), int(time.time()), BLANK_ROOT_HASH)
        state = self.state(genesis)
        for address in funded:
            state.set_balance(address, GENESIS_BALANCE_WEI)
        state.persist()
        self._append(
            header(replace(genesis, state_root=state.state_root), extra_data=secrets.token_bytes(32))
        )

    def pending(self) -> Block:
        """The block that would be mined now. Having no hash yet, it carries its parent's."""
        head = self.store.head()
        now = int(time.time()) + self.store.clock_offset_s()
        return replace(head, number=head.number + 1, timestamp=max(now, head.timestamp))

    def state(self, block: Block, base_fee_wei: int = BASE_FEE_WEI) -> StateAPI:
        context = ExecutionContext(
            coinbase=ZERO_ADDRESS,
            timestamp=block.timestamp,
            block_number=BlockNumber(block.number),
            difficulty=0,
            mix_hash=ZERO_HASH32,
            gas_limit=GAS_LIMIT,
            prev_hashes=self.store.hashes_before(block.number),
            chain_id=CHAIN_ID,
            base_fee_per_gas=base_fee_wei,
            excess_blob_gas=0,
        )
        return CancunState(AtomicDB(self.store.trie), context, block.state_root)

    def mine_empty(self, timestamp: int) -> None:
        self._append(header(replace(self.pending(), timestamp=timestamp)))

    def mine(self, raw: bytes) -> str:
        """Mine a signed transaction in a block of its own, and return its hash."""
        signed = admission.decode(raw)
        if self.store.transaction_body(to_hex(signed.hash)):
            raise RpcError("already known")
        pending = self.pending()
        state = self.state(pending)
        admission.check(signed, state)
        try:
            computation = state.apply_transaction(signed)
        except ValidationError as error:
            raise RpcError(f"invalid transaction: {error}") from error
        outcome = CancunVM.make_receipt(header(pending), signed, computation, state)
        state.persist()
        sealed = header(
            replace(pending, state_root=state.state_root),
            transaction_root=make_trie_root_and_nodes((signed,))[0],
            receipt_root=make_trie_root_and_nodes((outcome,))[0],
            bloom=outcome.bloom,
            gas_used=outcome.gas_used,
        )
        gas_price = state.get_gas_price(signed)
        receipt = shapes.receipt(
            signed,
            sealed,
            outcome,
            gas_price=gas_price,
            succeeded=computation.is_success,
            created=None if signed.to else computation.msg.storage_address,
        )
        block = self._append(sealed, signed)
        self.store.add_transaction(block, shapes.transaction(signed, sealed, gas_price), receipt)
        return to_hex(signed.hash)

    def _append(self, sealed: CancunBlockHeader, *transactions: SignedTransactionAPI) -> Block:
        block = Block(sealed.block_number, to_hex(sealed.hash), sealed.timestamp, sealed.state_root)
        self.store.add_block(block, shapes.block(sealed, list(transactions)))
        return block


def header(pending: Block, **fields: Any) -> CancunBlockHeader:
    return CancunBlockHeader(
        difficulty=0,
        block_number=BlockNumber(pending.number),
        gas_limit=GAS_LIMIT,
        timestamp=pending.timestamp,
        parent_hash=Hash32(bytes.fromhex(pending.hash[2:])),
        state_root=pending.state_root,
        nonce=bytes(8),
        base_fee_per_gas=BASE_FEE_WEI,
        **fields,
    )
