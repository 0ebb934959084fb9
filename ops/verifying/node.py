"""Asking a node of the verifier's own choice what was settled."""

from eth_typing import HexStr
from eth_utils.address import is_address, to_checksum_address

from engine.verifying.reading import Disagreement, Unreadable
from ops.verifying.settlement import Batch
from wallet.chain.client import Chain, ChainError

# After the wallet, which keeps web3 from raising the recursion limit.
from web3.exceptions import TransactionNotFound  # isort: skip
from web3.logs import DISCARD  # isort: skip


def check(batch: Batch, url: str, contract: str) -> None:
    if not is_address(contract):
        raise Unreadable(f"{contract} is not an address.")
    address = to_checksum_address(contract)
    try:
        chain = Chain(url)
        with chain.explained():
            if (chain_id := chain.eth.chain_id) != batch.chain_id:
                raise Unreadable(f"That node is on chain {chain_id}, and the settlement on {batch.chain_id}.")
            try:
                receipt = chain.eth.get_transaction_receipt(HexStr(batch.transaction))
            except TransactionNotFound:
                raise Disagreement("batch.transaction: the node knows no such transaction.") from None
    except ChainError as error:
        raise Unreadable(str(error)) from None
    logs = chain.contract("Game", address).events.BatchSettled().process_receipt(receipt, errors=DISCARD)
    settled = [
        log["args"]["batch"]["recordsHash"].hex()
        for log in logs
        if log["address"] == address and log["args"]["number"] == batch.number
    ]
    if not settled:
        raise Disagreement(f"batch.transaction: it did not settle batch {batch.number} at {address}.")
    if settled[0] != batch.records_hash:
        raise Disagreement(f"batch.records_hash: the chain has 0x{settled[0]}.")
