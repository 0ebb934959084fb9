"""What became of the transaction that a wallet was asked to send.

It is known by its nonce as well as its hash: speeding it up or cancelling it changes the hash, and a page
that is closed too early never reports one.
"""

from bisect import bisect_right
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.utils.translation import gettext as _
from eth_utils.address import to_checksum_address
from hexbytes import HexBytes
from web3.exceptions import TransactionNotFound, Web3RPCError
from web3.types import TxData, TxReceipt

from wallet.actions import receipts
from wallet.actions.reasons import outdates_plan, reason_for, reserve_trouble
from wallet.chain.client import Chain, ChainError, Reverted
from wallet.chain.deployment import Deployment
from wallet.extensions.following import booked_block
from wallet.models import Operation

Status = Operation.Status
LOST_AFTER = timedelta(minutes=10)


def follow(deployment: Deployment, operation: Operation, *, now: datetime) -> None:
    """Bring the operation up to date. Raises ChainError if the node fails."""
    if operation.nonce is None or operation.status == Status.CONFIRMED:
        return
    chain, sender = deployment.chain, to_checksum_address(operation.address)
    with chain.explained():
        # Read first, or a transaction mined just now would look like a replaced one.
        nonce_is_used = chain.eth.get_transaction_count(sender) > operation.nonce
        if known := _transaction(chain, operation.transaction_hash):
            _follow_known(deployment, operation, known, now)
        elif nonce_is_used:
            _follow_nonce(deployment, operation, operation.nonce, now)
        elif chain.eth.get_transaction_count(sender, "pending") > operation.nonce:
            operation.move(status=Status.WAITING, reason="", seen_at=now, mined_block=None)
        elif operation.status == Status.WAITING and now - (operation.seen_at or now) > LOST_AFTER:
            _fail(operation, _("The network has lost it. Look at your history before you try again."))


def _transaction(chain: Chain, transaction_hash: str) -> TxData | None:
    with suppress(TransactionNotFound):
        return chain.eth.get_transaction(HexBytes(transaction_hash)) if transaction_hash else None
    return None


def _follow_known(deployment: Deployment, operation: Operation, known: TxData, now: datetime) -> None:
    chain = deployment.chain
    fields: dict[str, Any] = {"transaction_hash": known["hash"].to_0x_hex(), "seen_at": now, "reason": ""}
    if known["from"] == operation.address:
        # A wallet picks its own nonce, and may let its owner edit an allowance.
        fields["nonce"] = known["nonce"]
        if known.get("to") == operation.step["to"]:
            fields["data"] = known["input"].to_0x_hex()
    try:
        receipt = chain.eth.get_transaction_receipt(known["hash"])
    except TransactionNotFound:
        operation.move(status=Status.WAITING, mined_block=None, **fields)
        return
    if not receipts.took_effect(operation, known, receipt):
        operation.move(**fields | _failure(deployment, operation, receipt))
    elif not operation.is_at_last_step:
        operation.move(
            status=Status.READY,
            position=operation.position + 1,
            reason="",
            nonce=None,
            transaction_hash="",
            prompted_at=None,
            is_outdated=False,
        )
    else:
        # Not confirmed until the balances show it.
        booked = booked_block(operation.step["to"]) >= receipt["blockNumber"]
        status = Status.CONFIRMED if booked else Status.WAITING
        plan = receipts.report(deployment, operation, receipt)
        operation.move(status=status, plan=plan, mined_block=receipt["blockNumber"], **fields)


def _follow_nonce(deployment: Deployment, operation: Operation, nonce: int, now: datetime) -> None:
    taker = _mined_with(deployment.chain, operation, nonce)
    if taker and (taker.get("to"), taker["input"].to_0x_hex()) == (operation.step["to"], operation.data):
        _follow_known(deployment, operation, taker, now)
    elif taker is None:
        _fail(
            operation, _("Your wallet has sent something since. Look at your history before you try again.")
        )
    elif operation.status == Status.WAITING:
        _fail(operation, _("It was cancelled in your wallet, or replaced by another transaction."))
    else:
        # A prompt that is still open would be sent under the next nonce.
        operation.move(nonce=nonce + 1 if operation.is_in_wallet else None)


def _mined_with(chain: Chain, operation: Operation, nonce: int) -> TxData | None:
    """None if the node no longer keeps the state of that time."""
    sender, blocks = to_checksum_address(operation.address), range(chain.eth.block_number + 1)
    with suppress(Web3RPCError):
        number = bisect_right(
            blocks, nonce, operation.asked_block, key=lambda at: chain.eth.get_transaction_count(sender, at)
        )
        mined: Any = chain.eth.get_block(min(number, blocks[-1]), full_transactions=True)["transactions"]
        return next((each for each in mined if (each["from"], each["nonce"]) == (sender, nonce)), None)
    return None


def _failure(deployment: Deployment, operation: Operation, receipt: TxReceipt) -> dict[str, Any]:
    """A receipt holds no reason, so the call is made again on the state that it left."""
    call: Any = {"from": operation.address, "to": operation.step["to"], "data": operation.data}
    try:
        with deployment.chain.explained():
            deployment.chain.eth.call(call, receipt["blockNumber"])
    except Reverted as error:
        if trouble := reserve_trouble(deployment, call["to"], error):
            return {"status": Status.FAILED, "reason": trouble}
        return {
            "status": Status.FAILED,
            "reason": reason_for(error, operation.plan["reasons"]),
            "is_outdated": outdates_plan(error),
        }
    except ChainError:
        pass
    reason = _("It failed on the chain, probably for too low a gas limit. Only its gas was spent.")
    return {"status": Status.FAILED, "reason": reason}


def _fail(operation: Operation, reason: str) -> None:
    operation.move(status=Status.FAILED, reason=reason, mined_block=None)
