"""A connection to any EVM node."""

import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from json import JSONDecodeError
from typing import Any
from urllib.parse import urlsplit

from eth_account.signers.local import LocalAccount
from eth_typing import ChecksumAddress
from eth_utils.address import to_checksum_address
from hexbytes import HexBytes
from requests import RequestException
from web3 import Web3
from web3.contract import Contract
from web3.contract.contract import ContractConstructor, ContractFunction
from web3.exceptions import BlockNotFound, ContractLogicError, TimeExhausted, Web3Exception, Web3RPCError
from web3.middleware import ExtraDataToPOAMiddleware
from web3.types import BlockIdentifier, LogReceipt, TxReceipt

from wallet.chain.artifacts import artifact, decode_error
from wallet.chain.provider import LAG, TRIES, Provider
from wallet.chain.ranges import LogWidth, narrower

Call = ContractFunction | ContractConstructor

REQUEST_TIMEOUT_S = 15
MINING_TIMEOUT_S = 300


class ChainError(Exception):
    """Says in one line what went wrong."""


class NodeDown(ChainError):
    pass


class NodeBehind(ChainError):
    """The node lacks a block, or some of its logs. Another behind the same address may have them."""


class Reverted(ChainError):
    def __init__(self, name: str, arguments: dict[str, Any]) -> None:
        details = ", ".join(f"{key}={value}" for key, value in arguments.items())
        self.shown = f"{name}({details})"
        super().__init__(f"The contract refuses: {self.shown}.")
        self.name = name
        self.arguments = arguments


@dataclass(frozen=True)
class Identity:
    chain_id: int

    def __str__(self) -> str:
        return f"chain {self.chain_id}"


class Chain:
    def __init__(self, url: str) -> None:
        # Only the host is ever shown, because the rest of a node's address often holds an API key.
        self.host = urlsplit(url).netloc.rpartition("@")[2]
        if urlsplit(url).scheme not in ("http", "https") or not self.host:
            raise ChainError("A node's address begins with http:// or https://.")
        self._provider = Provider(url, REQUEST_TIMEOUT_S)
        self.web3 = Web3(self._provider, middleware=[ExtraDataToPOAMiddleware])
        self.eth = self.web3.eth
        self.log_width = LogWidth()
        self._own_block: int | None = None

    @contextmanager
    def in_sequence(self) -> Iterator[None]:
        """In here, no state is read that is older than the newest block now, or than an earlier `send`."""
        outer, self._own_block = self._own_block, max(self.head() for _ in range(TRIES))
        try:
            yield
        finally:
            self._own_block = None if outer is None else self._own_block

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn whatever the node or web3 raises into a ChainError."""
        try:
            yield
        except ContractLogicError as error:
            data = error.data if isinstance(error.data, str) and error.data.startswith("0x") else "0x"
            raise Reverted(*decode_error(HexBytes(data)) or ("Error", {"reason": error.message})) from error
        except RequestException as error:
            status = "" if error.response is None else f" (HTTP {error.response.status_code})"
            raise NodeDown(f"The node at {self.host} does not answer{status}.") from None
        except TimeExhausted as error:
            raise ChainError(
                f"The transaction was sent, but not mined within {MINING_TIMEOUT_S} s."
            ) from error
        except BlockNotFound as error:
            raise NodeBehind(f"The node at {self.host} lacks a block that was asked for.") from error
        except Web3RPCError as error:
            message = f"The node says: {rpc_error(error).get('message', error.message)}"
            raise (NodeBehind if LAG.search(message) else ChainError)(message) from error
        except (Web3Exception, JSONDecodeError) as error:
            raise ChainError(f"The node at {self.host} gave an answer that cannot be read.") from error

    @cached_property
    def identity(self) -> Identity:
        with self.explained():
            return Identity(self.eth.chain_id)

    def contract(self, name: str, address: ChecksumAddress) -> Contract:
        return self.eth.contract(address, abi=artifact(name)["abi"])

    def constructor(self, name: str, *arguments: Any) -> ContractConstructor:
        return self.eth.contract(**artifact(name)).constructor(*arguments)  # type: ignore[no-any-return]

    def head(self, at_least: int = 0) -> int:
        """The newest block's number. An answer below `at_least` may be stale, so it is asked for again."""
        highest = self._own_block or 0
        with self.explained():
            for _ in range(TRIES):
                if (highest := max(highest, self.eth.block_number)) >= at_least:
                    break
        return highest

    def read(self, call: ContractFunction, block: int | None = None) -> Any:
        with self.explained():
            return call.call(block_identifier=self._newest() if block is None else block)

    def has_code(self, address: ChecksumAddress) -> bool:
        with self.explained():
            return bool(self.eth.get_code(address, self._newest()))

    def prepare(self, call: Call, sender: ChecksumAddress, *, nonce: int | None = None) -> Any:
        """The transaction, ready to sign. A call that would revert raises Reverted."""
        with self.explained():
            if nonce is None:
                nonce = self.eth.get_transaction_count(sender, "pending")
                if self._own_block:
                    nonce = max(nonce, self.eth.get_transaction_count(sender, self._newest()))
            fields: Any = {"from": sender, "nonce": nonce, "chainId": self.identity.chain_id}
            block = self._newest() if self._own_block else None
            fields["gas"] = gas_limit(call.estimate_gas({"from": sender}, block))
            return call.build_transaction(fields | self.fees())

    def send(self, call: Call, signer: LocalAccount, *, nonce: int | None = None) -> TxReceipt:
        """Sign, send and wait until the node's state shows it."""
        transaction = self.prepare(call, signer.address, nonce=nonce)
        with self.explained():
            sent = self.eth.send_raw_transaction(signer.sign_transaction(transaction).raw_transaction)
            receipt = self.wait_for(sent)
        if not receipt["status"]:
            raise ChainError(f"Transaction {sent.to_0x_hex()} was mined but failed.")
        self._wait_for_nonce(signer.address, transaction["nonce"])
        if self._own_block is not None:
            self._own_block = receipt["blockNumber"]
        return receipt

    def wait_for(self, transaction: HexBytes) -> TxReceipt:
        try:
            return self.eth.wait_for_transaction_receipt(transaction, 0.5, poll_latency=0.01)
        except TimeExhausted:
            return self.eth.wait_for_transaction_receipt(transaction, MINING_TIMEOUT_S, poll_latency=1)

    def fees(self) -> dict[str, int]:
        base_fee = self.eth.get_block("latest").get("baseFeePerGas")
        if base_fee is None:
            return {"gasPrice": self.eth.gas_price}
        tip = self.eth.max_priority_fee
        return {"maxPriorityFeePerGas": tip, "maxFeePerGas": 2 * base_fee + tip}

    def logs(self, wanted: dict[str, Any], first: int, last: int) -> Iterator[LogReceipt]:
        """The logs of blocks `first` to `last`, asked for in ranges as narrow as the node demands."""
        width = self.log_width.blocks
        while first <= last:
            end = min(last, first + width - 1)
            with self.explained():
                answer = self._provider.request_logs(wanted, first, end)
                if not isinstance(found := answer.get("result"), list):
                    # Nodes agree on no code for "too many", so any other refusal is tried again with less.
                    if end == first or LAG.search(str(answer)):
                        raise Web3RPCError("no list of logs", answer)
                    width = narrower(end - first + 1)
                    continue
            self.log_width.note_answer(width)
            yield from map(_log, found)
            first, width = end + 1, self.log_width.blocks

    def first_block_from(self, timestamp: int, low: int, high: int) -> int:
        """The first block from `low` to `high` that is at or after this time, or one past `high`."""

        def time_of(number: int) -> int:
            return self.eth.get_block(number)["timestamp"]

        with self.explained():
            # From the newest backwards, since a node may have pruned the old ones.
            end, step = high + 1, 64
            while end - step > low and time_of(end - step) >= timestamp:
                end, step = end - step, 2 * step
            return bisect_left(range(end), timestamp, max(low, end - step), key=time_of)

    def _newest(self) -> BlockIdentifier:
        """By its number, a node that lags refuses a block. As "latest", it would give an older one."""
        return self.head() if self._own_block else "latest"

    def _wait_for_nonce(self, sender: ChecksumAddress, nonce: int) -> None:
        """A rollup's node gives the receipt before it has the block."""
        give_up, pause_s = time.monotonic() + MINING_TIMEOUT_S, 0.001
        with self.explained():
            while self.eth.get_transaction_count(sender) <= nonce:
                if time.monotonic() > give_up:
                    raise TimeExhausted
                time.sleep(pause_s)
                pause_s = min(1, 2 * pause_s)


def gas_limit(estimate: int) -> int:
    """With a margin, since a few more storage slots may be new by the time that it is mined."""
    return estimate * 5 // 4 + 50_000


def _log(raw: dict[str, Any]) -> LogReceipt:
    log: Any = {name: int(raw[name], 16) for name in ("blockNumber", "logIndex", "transactionIndex")}
    log |= {name: HexBytes(raw[name]) for name in ("blockHash", "transactionHash", "data")}
    log |= {"address": to_checksum_address(raw["address"]), "topics": list(map(HexBytes, raw["topics"]))}
    return log  # type: ignore[no-any-return]


def rpc_error(error: Web3RPCError) -> dict[str, Any]:
    details = (error.rpc_response or {}).get("error")
    return dict(details) if isinstance(details, dict) else {}
