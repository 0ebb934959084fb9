"""Runs calls without keeping their effects, and estimates their gas."""

from contextlib import suppress
from dataclasses import replace
from typing import cast

from eth.abc import ComputationAPI, SignedTransactionAPI
from eth.constants import CREATE_CONTRACT_ADDRESS, ZERO_ADDRESS
from eth.exceptions import OutOfGas, Revert
from eth.vm.forks.cancun.transactions import CancunTransactionBuilder
from eth.vm.spoof import SpoofTransaction

from wallet.practice.node import admission
from wallet.practice.node.chain import GAS_LIMIT, Chain
from wallet.practice.node.store import Block
from wallet.practice.node.wire import REVERTED, Call, RpcError, to_hex
from wallet.practice.process import CHAIN_ID

ERROR_STRING_SELECTOR = bytes.fromhex("08c379a0")
# SSTORE fails unless more than this is left, even when it costs less (EIP-2200).
SSTORE_RESERVE_GAS = 2300


def output(chain: Chain, call: Call, block: Block) -> bytes:
    return _succeeded(_run(chain, call, block, _ceiling(call))).output


def estimate_gas(chain: Chain, call: Call, block: Block) -> int:
    """Work the gas out from one run with plenty, and confirm it with a second."""
    ceiling = _ceiling(call)
    ample = _succeeded(_run(chain, call, block, ceiling))
    gas = _gas_limit_for(ample, ceiling)
    # The transaction may land a second later. A balance history that would overwrite this
    # second's entry then appends one, which costs far more.
    later = replace(block, timestamp=block.timestamp + 1)
    if _course(_run(chain, call, later, gas)) == _course(ample):
        return gas
    gas = _confirmed_gas(chain, call, block, ample)
    with suppress(RpcError):
        gas = max(gas, _confirmed_gas(chain, call, later, _succeeded(_run(chain, call, later, ceiling))))
    return gas


def _confirmed_gas(chain: Chain, call: Call, block: Block, ample: ComputationAPI) -> int:
    """Code that reads `gasleft()` can need more than it uses."""
    ceiling = _ceiling(call)
    gas = _gas_limit_for(ample, ceiling)
    while gas < ceiling and _course(_run(chain, call, block, gas)) != _course(ample):
        gas = min(2 * gas, ceiling)
    return gas


def _gas_limit_for(ample: ComputationAPI, ceiling: int) -> int:
    intrinsic = ceiling - ample.msg.gas
    reserve = SSTORE_RESERVE_GAS if ample.msg.code else 0
    return min(intrinsic + _gas_needed(ample) + reserve, ceiling)


def _gas_needed(frame: ComputationAPI) -> int:
    """Gas used before refunds, plus the 64th that each level of calls holds back (EIP-150)."""
    held_back = [_gas_needed(child) * 64 // 63 + 1 - child.get_gas_used() for child in frame.children]
    return frame.get_gas_used() + max(held_back, default=0)


def _course(frame: ComputationAPI) -> tuple[object, ...]:
    """Success alone proves too little: a try/catch succeeds when its inner call runs out of gas."""
    return frame.is_success, frame.get_gas_used(), [_course(child) for child in frame.children]


def _ceiling(call: Call) -> int:
    return min(call.gas or GAS_LIMIT, GAS_LIMIT)


def _run(chain: Chain, call: Call, block: Block, gas: int) -> ComputationAPI:
    state = chain.state(block, base_fee_wei=0)
    sender = call.sender or ZERO_ADDRESS
    unsigned = CancunTransactionBuilder.new_unsigned_dynamic_fee_transaction(
        chain_id=CHAIN_ID,
        nonce=state.get_nonce(sender),
        max_priority_fee_per_gas=0,
        max_fee_per_gas=0,
        gas=gas,
        to=call.to or CREATE_CONTRACT_ADDRESS,
        value=call.value or 0,
        data=call.input or call.data or b"",
        access_list=[(entry.address, entry.storage_keys) for entry in call.access_list or []],
    )
    transaction = cast(SignedTransactionAPI, SpoofTransaction(unsigned, from_=sender))
    admission.check(transaction, state)
    executor = state.get_transaction_executor()
    return executor.build_computation(executor.build_evm_message(transaction), transaction)


def _succeeded(computation: ComputationAPI) -> ComputationAPI:
    if computation.is_success:
        return computation
    error = computation.error
    if isinstance(error, Revert):
        raise RpcError(_revert_message(computation.output), REVERTED, to_hex(computation.output))
    if isinstance(error, OutOfGas):
        # py-evm reports code over the size limit as a lack of gas.
        raise RpcError("max code size exceeded" if "EIP170" in str(error) else f"out of gas: {error}")
    raise RpcError(f"execution failed: {error}")


def _revert_message(data: bytes) -> str:
    if not data.startswith(ERROR_STRING_SELECTOR):
        return "execution reverted"
    length, text = int.from_bytes(data[36:68]), data[68:]
    return f"execution reverted: {text[:length].decode(errors='replace')}"
