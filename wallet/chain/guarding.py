"""What the guardian needs to look up before it can act."""

from collections.abc import Iterator
from typing import Any

from eth_abi.abi import decode
from eth_utils.address import to_checksum_address
from eth_utils.crypto import keccak
from web3.contract.contract import ContractEvent, ContractFunction
from web3.types import EventData

from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment

PROPOSAL_FIELDS = "uint256 address address[] uint256[] string[] bytes[] uint256 uint256 bytes".split()  # noqa: SIM905


def pending_batches(deployment: Deployment) -> list[dict[str, Any]]:
    """The arguments of `BatchSettled` for each batch that is neither released nor struck, oldest first."""
    chain, game = deployment.chain, deployment.game
    with chain.explained():
        head = chain.eth.block_number
    count = chain.read(game.functions.pendingBatches(), head)
    newest = chain.read(game.functions.nextBatch(), head) - 1
    # Struck numbers leave gaps, so look further and further back until all are found.
    span, pending = count, dict[int, Any]()
    while len(pending) < count:
        oldest = max(1, newest - span + 1)
        first = chain.first_block_from(chain.read(game.functions.settledAt(oldest)))
        pending = {
            each["args"]["number"]: each["args"]
            for each in _events(deployment, game.events.BatchSettled(), first, head)
        }
        for ending in (game.events.BatchReleased(), game.events.BatchStruck()):
            for each in _events(deployment, ending, first, head):
                pending.pop(each["args"]["number"], None)
        if oldest == 1 and len(pending) < count:
            raise ChainError("The node's logs lack some of the pending batches. Try another node.")
        span *= 2
    return list(pending.values())


def cancellation(deployment: Deployment, proposal_id: int) -> ContractFunction:
    """The Fund cancels a proposal by its contents, which only the log of its creation has."""
    chain, fund = deployment.chain, deployment.fund
    if not (snapshot := chain.read(fund.functions.proposalSnapshot(proposal_id))):
        raise ChainError(f"There is no proposal {proposal_id}.")
    first, past = chain.first_block_from(snapshot + 1), chain.first_block_from(snapshot + 2)
    created = fund.events.ProposalCreated()
    for log in chain.logs({"address": fund.address, "topics": [created.topic]}, first, past - 1):
        # The description as bytes: a proposer must not escape by making it invalid UTF-8.
        found, _, targets, values, _, calls, _, _, description = decode(PROPOSAL_FIELDS, log["data"])
        if found == proposal_id:
            return fund.functions.cancel(
                [to_checksum_address(each) for each in targets], values, calls, keccak(description)
            )
    raise ChainError(f"The node's logs lack proposal {proposal_id}. Try another node.")


def _events(deployment: Deployment, event: ContractEvent, first: int, last: int) -> Iterator[EventData]:
    for log in deployment.chain.logs({"address": event.address, "topics": [event.topic]}, first, last):
        yield event.process_log(log)
