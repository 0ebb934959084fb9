"""What the guardian needs to look up before it can act."""

from typing import Any

from eth_abi.abi import decode
from eth_utils.address import to_checksum_address
from eth_utils.crypto import keccak
from web3.contract.contract import ContractFunction

from wallet.chain.client import ChainError
from wallet.chain.deployment import Deployment
from wallet.chain.spans import position

PROPOSAL_FIELDS = "uint256 address address[] uint256[] string[] bytes[] uint256 uint256 bytes".split()  # noqa: SIM905


def pending_batches(deployment: Deployment) -> list[dict[str, Any]]:
    """The arguments of `BatchSettled` for each batch that is neither released nor struck, oldest first."""
    chain, game = deployment.chain, deployment.game
    head = chain.head()
    count = chain.read(game.functions.pendingBatches(), head)
    newest = chain.read(game.functions.nextBatch(), head) - 1
    # Struck numbers leave gaps, so look further and further back until all are found.
    span, pending = count, dict[int, Any]()
    while len(pending) < count:
        oldest = max(1, newest - span + 1)
        settled_at = chain.read(game.functions.settledAt(oldest), head)
        first = chain.first_block_from(settled_at, deployment.first_block, head)
        pending = _settled_and_not_ended(deployment, first, head)
        if len(pending) > count or (oldest == 1 and len(pending) < count):
            raise ChainError("The node's logs lack some of the pending batches. Try another node.")
        span *= 2
    return list(pending.values())


def cancellation(deployment: Deployment, proposal_id: int) -> ContractFunction:
    """The Fund cancels a proposal by its contents, which only the log of its creation has."""
    chain, fund = deployment.chain, deployment.fund
    if not (snapshot := chain.read(fund.functions.proposalSnapshot(proposal_id))):
        raise ChainError(f"There is no proposal {proposal_id}.")
    head = chain.head()
    first = chain.first_block_from(snapshot + 1, deployment.first_block, head)
    past = chain.first_block_from(snapshot + 2, first, head)
    created = fund.events.ProposalCreated()
    for log in chain.logs({"address": fund.address, "topics": [created.topic]}, first, past - 1):
        # The description as bytes: a proposer must not escape by making it invalid UTF-8.
        found, _, targets, values, _, calls, _, _, description = decode(PROPOSAL_FIELDS, log["data"])
        if found == proposal_id:
            return fund.functions.cancel(
                [to_checksum_address(each) for each in targets], values, calls, keccak(description)
            )
    raise ChainError(f"The node's logs lack proposal {proposal_id}. Try another node.")


def _settled_and_not_ended(deployment: Deployment, first: int, last: int) -> dict[int, Any]:
    game = deployment.game
    settled, *endings = game.events.BatchSettled(), game.events.BatchReleased(), game.events.BatchStruck()
    wanted = {"address": game.address, "topics": [[event.topic for event in (settled, *endings)]]}
    pending = {}
    for log in sorted(deployment.chain.logs(wanted, first, last), key=position):
        number = int.from_bytes(log["topics"][1])
        if log["topics"][0].to_0x_hex() == settled.topic:
            pending[number] = settled.process_log(log)["args"]
        else:
            pending.pop(number, None)
    return pending
