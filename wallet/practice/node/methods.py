"""The JSON-RPC methods that every practice chain offers. Their annotations parse the parameters."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from eth.abc import StateAPI
from pydantic import Field

from wallet.practice.node import calls, shapes, wire
from wallet.practice.node.chain import BASE_FEE_WEI, GAS_LIMIT, Chain, header
from wallet.practice.node.store import Block
from wallet.practice.node.wire import Account, BlockId, BlockTag, Call, Hash, Json, RpcError, to_hex
from wallet.practice.process import CHAIN_ID

Methods = dict[str, Callable[..., object]]
Percentiles = Annotated[list[Annotated[float, Field(ge=0, le=100)]], Field(max_length=100)]

TIP_WEI = 10**8
MAX_LOGS = 10_000
MAX_FEE_HISTORY = 1024


def public(chain: Chain) -> Methods:
    node = Node(chain)
    return {
        "web3_clientVersion": lambda: "FindItFirst/practice/py-evm",
        "net_version": lambda: str(CHAIN_ID),
        "net_listening": lambda: True,
        "eth_chainId": lambda: hex(CHAIN_ID),
        "eth_syncing": lambda: False,
        "eth_accounts": lambda: [],
        "eth_gasPrice": lambda: hex(BASE_FEE_WEI + TIP_WEI),
        "eth_maxPriorityFeePerGas": lambda: hex(TIP_WEI),
        "eth_blockNumber": lambda: hex(chain.store.head().number),
        "eth_feeHistory": node.fee_history,
        "eth_getBlockByNumber": node.block,
        "eth_getBlockByHash": node.block,
        "eth_getBalance": node.balance,
        "eth_getCode": node.code,
        "eth_getStorageAt": node.storage,
        "eth_getTransactionCount": node.nonce,
        "eth_call": node.call,
        "eth_estimateGas": node.estimate_gas,
        "eth_sendRawTransaction": node.send,
        "eth_getTransactionByHash": node.transaction,
        "eth_getTransactionReceipt": node.receipt,
        "eth_getLogs": node.logs,
    }


class Node:
    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self.store = chain.store

    def block(self, at: BlockTag | Hash, full: bool = False) -> Json | None:
        if at == "pending":
            return shapes.block(header(self.chain.pending()), [])
        if not (block := self._find(at)):
            return None
        body = self.store.block_body(block.number)
        if full:
            body["transactions"] = [self.store.transaction_body(each) for each in body["transactions"]]
        return body

    def balance(self, address: Account, at: BlockId | None = None) -> str:
        return hex(self._state(at).get_balance(address))

    def code(self, address: Account, at: BlockId | None = None) -> str:
        return to_hex(self._state(at).get_code(address))

    def storage(self, address: Account, slot: wire.Word, at: BlockId | None = None) -> str:
        return to_hex(self._state(at).get_storage(address, slot).to_bytes(32))

    def nonce(self, address: Account, at: BlockId | None = None) -> str:
        return hex(self._state(at).get_nonce(address))

    def call(self, call: Call, at: BlockId | None = None) -> str:
        block = self.chain.pending() if at == "pending" else self._require(at)
        if at in (None, "latest"):
            # The last block may be hours old, and a vote may have opened or closed since.
            block = replace(block, timestamp=self.chain.pending().timestamp)
        return to_hex(calls.output(self.chain, call, block))

    def estimate_gas(self, call: Call, at: BlockId | None = None) -> str:
        block = self.chain.pending() if at in (None, "latest", "pending") else self._require(at)
        return hex(calls.estimate_gas(self.chain, call, block))

    def send(self, raw: wire.Data) -> str:
        return self.chain.mine(raw)

    def transaction(self, transaction_hash: Hash) -> Json | None:
        return self.store.transaction_body(transaction_hash)

    def receipt(self, transaction_hash: Hash) -> Json | None:
        return self.store.receipt(transaction_hash)

    def logs(self, wanted: wire.LogFilter) -> list[Json]:
        listed = wanted.address if isinstance(wanted.address, list) else [wanted.address]
        addresses = [to_hex(address) for address in listed if address]
        topics = [_alternatives(topic) for topic in wanted.topics or []]
        first, last = self._range(wanted)
        found = self.store.logs(first, last, addresses, topics, limit=MAX_LOGS + 1)
        if len(found) > MAX_LOGS:
            raise RpcError(f"query returned more than {MAX_LOGS} results", wire.LIMIT_EXCEEDED)
        return found

    def fee_history(
        self, count: wire.Count, newest: BlockTag, percentiles: Percentiles | None = None
    ) -> Json:
        end = self._require(newest).number + 1
        numbers = range(max(0, end - min(count, MAX_FEE_HISTORY)), end)
        blocks = [self.store.receipts(number) for number in numbers]
        gas_used = [sum(int(each["gasUsed"], 16) for each in receipts) for receipts in blocks]
        tips = [sum(int(each["effectiveGasPrice"], 16) - BASE_FEE_WEI for each in block) for block in blocks]
        history: Json = {
            "oldestBlock": hex(numbers.start),
            "baseFeePerGas": [hex(BASE_FEE_WEI)] * (len(numbers) + 1),
            "gasUsedRatio": [gas / GAS_LIMIT for gas in gas_used],
        }
        if percentiles:
            history["reward"] = [[hex(tip)] * len(percentiles) for tip in tips]
        return history

    def _range(self, wanted: wire.LogFilter) -> tuple[int, int]:
        ends = wanted.from_block, wanted.to_block
        if wanted.block_hash:
            if ends != (None, None):
                raise RpcError("cannot specify both blockHash and fromBlock/toBlock", wire.INVALID_PARAMS)
            number = self._require(wanted.block_hash).number
            return number, number
        first, last = (end if isinstance(end, int) else self._require(end).number for end in ends)
        # Pollers ask from the block after the last one they saw up to "latest".
        if first > last and isinstance(wanted.to_block, int):
            raise RpcError("invalid block range params", wire.INVALID_PARAMS)
        return first, last

    def _state(self, at: BlockId | None) -> StateAPI:
        return self.chain.state(self._require(at))

    def _require(self, at: BlockId | None) -> Block:
        if block := self._find(at):
            return block
        raise RpcError("header not found")

    def _find(self, at: BlockId | None) -> Block | None:
        match at:
            case wire.ByHash():
                return self._find(at.block_hash)
            case wire.ByNumber():
                return self._find(at.block_number)
            case int():
                return self.store.block_by_number(at)
            case "earliest":
                return self.store.block_by_number(0)
            case str() if at.startswith("0x"):
                return self.store.block_by_hash(at)
            case _:
                return self.store.head()


def _alternatives(topic: str | list[str | None] | None) -> list[str]:
    listed = topic if isinstance(topic, list) else [topic]
    return [] if None in listed else [each for each in listed if each]
