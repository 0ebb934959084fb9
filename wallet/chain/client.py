"""A connection to any EVM node."""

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
from hexbytes import HexBytes
from requests import RequestException
from web3 import HTTPProvider, Web3
from web3.contract import Contract
from web3.contract.contract import ContractConstructor, ContractFunction
from web3.exceptions import ContractLogicError, TimeExhausted, Web3Exception, Web3RPCError
from web3.middleware import ExtraDataToPOAMiddleware
from web3.types import FilterParams, LogReceipt, TxReceipt

from wallet.chain.artifacts import artifact, decode_error

Call = ContractFunction | ContractConstructor

REQUEST_TIMEOUT_S = 15
MINING_TIMEOUT_S = 300
WIDEST_LOG_RANGE = 10_000


class ChainError(Exception):
    """Says in one line what went wrong."""


class NodeDown(ChainError):
    pass


class Reverted(ChainError):
    def __init__(self, name: str, arguments: dict[str, Any]) -> None:
        details = ", ".join(f"{key}={value}" for key, value in arguments.items())
        super().__init__(f"The contract refuses: {name}({details}).")
        self.name = name
        self.arguments = arguments


@dataclass(frozen=True)
class Identity:
    """The id alone will not do: every fresh development chain has the same one."""

    chain_id: int
    genesis: str

    def __str__(self) -> str:
        return f"chain {self.chain_id} (genesis {self.genesis[:10]})"


class Chain:
    def __init__(self, url: str) -> None:
        # Only the host is ever shown, because the rest of a node's address often holds an API key.
        self.host = urlsplit(url).netloc.rpartition("@")[2]
        if urlsplit(url).scheme not in ("http", "https") or not self.host:
            raise ChainError("A node's address begins with http:// or https://.")
        provider = HTTPProvider(url, {"timeout": REQUEST_TIMEOUT_S}, exception_retry_configuration=None)
        # Otherwise a stranger's contract could make this process fetch any address.
        provider.global_ccip_read_enabled = False
        self.web3 = Web3(provider, middleware=[ExtraDataToPOAMiddleware])
        self.eth = self.web3.eth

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
        except Web3RPCError as error:
            raise ChainError(f"The node says: {rpc_error(error).get('message', error.message)}") from error
        except (Web3Exception, JSONDecodeError) as error:
            raise ChainError(f"The node at {self.host} gave an answer that cannot be read.") from error

    @cached_property
    def identity(self) -> Identity:
        with self.explained():
            return Identity(self.eth.chain_id, self.eth.get_block(0)["hash"].to_0x_hex())

    def contract(self, name: str, address: ChecksumAddress) -> Contract:
        return self.eth.contract(address, abi=artifact(name)["abi"])

    def constructor(self, name: str, *arguments: Any) -> ContractConstructor:
        return self.eth.contract(**artifact(name)).constructor(*arguments)  # type: ignore[no-any-return]

    def read(self, call: ContractFunction, block: int | None = None) -> Any:
        with self.explained():
            return call.call(block_identifier="latest" if block is None else block)

    def has_code(self, address: ChecksumAddress) -> bool:
        with self.explained():
            return bool(self.eth.get_code(address))

    def prepare(self, call: Call, sender: ChecksumAddress, *, nonce: int | None = None) -> Any:
        """The transaction, ready to sign. A call that would revert raises Reverted."""
        with self.explained():
            if nonce is None:
                nonce = self.eth.get_transaction_count(sender, "pending")
            fields: Any = {"from": sender, "nonce": nonce, "chainId": self.identity.chain_id}
            # A margin, since a few more storage slots may be new by the time that it is mined.
            fields["gas"] = call.estimate_gas({"from": sender}) * 5 // 4 + 50_000
            return call.build_transaction(fields | self.fees())

    def send(self, call: Call, signer: LocalAccount, *, nonce: int | None = None) -> TxReceipt:
        """Sign, send and wait for one block."""
        transaction = self.prepare(call, signer.address, nonce=nonce)
        with self.explained():
            sent = self.eth.send_raw_transaction(signer.sign_transaction(transaction).raw_transaction)
            receipt = self.wait_for(sent)
        if not receipt["status"]:
            raise ChainError(f"Transaction {sent.to_0x_hex()} was mined but failed.")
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

    def logs(self, wanted: FilterParams, first: int, last: int) -> Iterator[LogReceipt]:
        """The logs of blocks `first` to `last`, asked for in ranges as narrow as the node demands."""
        width = WIDEST_LOG_RANGE
        while first <= last:
            end = min(last, first + width - 1)
            with self.explained():
                try:
                    found = self.eth.get_logs({**wanted, "fromBlock": first, "toBlock": end})
                except Web3RPCError:
                    # Nodes agree on no code for "too many", so any refusal is tried again with less.
                    if end == first:
                        raise
                    width = (end - first + 1) // 2
                    continue
            yield from found
            first = end + 1

    def first_block_from(self, timestamp: int, *, low: int = 0) -> int:
        """The first block at or after this time, or one past the newest."""
        with self.explained():
            numbers = range(self.eth.block_number + 1)
            return bisect_left(
                numbers, timestamp, low, key=lambda number: self.eth.get_block(number)["timestamp"]
            )


def rpc_error(error: Web3RPCError) -> dict[str, Any]:
    details = (error.rpc_response or {}).get("error")
    return dict(details) if isinstance(details, dict) else {}
