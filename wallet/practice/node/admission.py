"""Which transactions may be mined. Refusals use geth's words, because clients match on them."""

import sys

from eth.abc import SignedTransactionAPI, StateAPI
from eth.vm.forks.cancun.transactions import CancunTransactionBuilder
from eth.vm.forks.shanghai.constants import MAX_INITCODE_SIZE

from wallet.practice.node.wire import RpcError, to_hex
from wallet.practice.process import CHAIN_ID

MAX_TRANSACTION_BYTES = 128 * 1024
FIRST_UNSUPPORTED_TYPE = 3
FIRST_LEGACY_BYTE = 0x80
DECODING_RECURSION_LIMIT = 200


def decode(raw: bytes) -> SignedTransactionAPI:
    if len(raw) > MAX_TRANSACTION_BYTES:
        raise RpcError("oversized data")
    if raw and FIRST_UNSUPPORTED_TYPE <= raw[0] < FIRST_LEGACY_BYTE:
        raise RpcError("transaction type not supported")
    # rlp copies the payload at every level of nesting, so a deep list would take gigabytes.
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(DECODING_RECURSION_LIMIT)
    try:
        transaction = CancunTransactionBuilder.decode(raw)
    except Exception as error:
        raise RpcError("rlp: invalid transaction encoding") from error
    finally:
        sys.setrecursionlimit(usual_limit)
    _check_signature(transaction)
    return transaction


def _check_signature(transaction: SignedTransactionAPI) -> None:
    if transaction.chain_id is None:
        raise RpcError("only replay-protected (EIP-155) transactions allowed over RPC")
    if transaction.chain_id != CHAIN_ID:
        raise RpcError(
            f"invalid sender: invalid chain id for signer: have {transaction.chain_id} want {CHAIN_ID}"
        )
    try:
        transaction.check_signature_validity()
    except Exception as error:
        raise RpcError("invalid sender: invalid transaction v, r, s values") from error


def check(transaction: SignedTransactionAPI, state: StateAPI) -> None:
    sender, gas, fee_cap = transaction.sender, transaction.gas, transaction.max_fee_per_gas
    nonce, balance = state.get_nonce(sender), state.get_balance(sender)
    cost = gas * fee_cap + transaction.value
    if transaction.nonce != nonce:
        side = "low" if transaction.nonce < nonce else "high"
        raise RpcError(f"nonce too {side}: next nonce {nonce}, tx nonce {transaction.nonce}")
    if not transaction.to and len(transaction.data) > MAX_INITCODE_SIZE:
        raise RpcError(
            f"max initcode size exceeded: code size {len(transaction.data)}, limit {MAX_INITCODE_SIZE}"
        )
    if gas > state.gas_limit:
        raise RpcError("exceeds block gas limit")
    if gas < transaction.intrinsic_gas:
        raise RpcError(f"intrinsic gas too low: gas {gas}, minimum needed {transaction.intrinsic_gas}")
    if transaction.max_priority_fee_per_gas > fee_cap:
        raise RpcError("max priority fee per gas higher than max fee per gas")
    if fee_cap < state.base_fee:
        raise RpcError(
            f"max fee per gas less than block base fee: maxFeePerGas: {fee_cap}, baseFee: {state.base_fee}"
        )
    if balance < cost:
        raise RpcError(
            f"insufficient funds for gas * price + value: address {to_hex(sender)} have {balance} want {cost}"
        )
