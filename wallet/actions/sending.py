"""Getting an operation's steps sent: by the browser's wallet, or with the practice key."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from eth_abi.abi import encode
from eth_utils.address import to_checksum_address

from core.refusals import Refusal
from wallet import permits
from wallet.actions.following import follow
from wallet.actions.reasons import outdates_plan, reason_for, reserve_trouble
from wallet.barriers import check_may_buy
from wallet.bridge import indexer
from wallet.chain.client import ChainError, Reverted
from wallet.chain.deployment import Deployment
from wallet.extensions import following as extensions
from wallet.models import Operation, Wallet
from wallet.practice import wallets
from wallet.practice.keys import alone

Status = Operation.Status


def is_due(deployment: Deployment, operation: Operation, *, position: int, now: datetime) -> bool:
    """Whether this step is still to be sent. An earlier try may have landed after all."""
    follow(deployment, operation, now=now)
    if not operation.needs_player or operation.position != position:
        return False
    check_sendable(operation, now=now)
    return True


def check_sendable(operation: Operation, *, now: datetime) -> None:
    """Raises a Refusal, whose code is "outdated" if starting again would help."""
    if operation.buys_tickets:
        check_may_buy(operation.player, now=now)
    if operation.is_stale(now):
        raise Refusal(_("This was worked out too long ago. Start it again."), code="outdated")
    if not Wallet.objects.filter(player=operation.player_id, address=operation.address).exists():
        raise Refusal(
            _("This was meant for a wallet that is no longer connected. Start it again."), code="outdated"
        )
    if operation.is_outdated:
        raise Refusal(operation.reason or _("This can no longer be sent. Start it again."), code="outdated")


def permit_to_sign(deployment: Deployment, operation: Operation) -> dict[str, Any] | None:
    terms = operation.step["permit"]
    return permits.permit(deployment, owner=operation.address, **terms) if terms else None


def ask(
    deployment: Deployment,
    operation: Operation,
    signature: bytes = b"",
    *,
    prompted_at: datetime | None = None,
) -> dict[str, Any]:
    """The step's transaction, tried out first. Its nonce is noted, so that it is found whatever its hash."""
    chain, step, sender = deployment.chain, operation.step, to_checksum_address(operation.address)
    data = step["data"]
    if step["permit"]:
        if len(signature) != 65:
            raise Refusal(_("Your wallet gave a signature that cannot be read."))
        data += encode(["uint8", "bytes32", "bytes32"], permits.split(signature)).hex()
    if not settings.CHAIN_URL:
        wallets.give_gas(deployment, sender)
    call: Any = {"from": sender, "to": step["to"], "data": data}
    with chain.explained():
        block, nonce = chain.eth.block_number, chain.eth.get_transaction_count(sender, "pending")
        # A margin, since a few more storage slots may be new by the time that it is mined.
        gas = _try_out(deployment, operation, call) * 5 // 4
        # Someone else pays for a contract wallet's gas.
        if chain.eth.get_balance(sender) < gas * chain.eth.gas_price and not chain.has_code(sender):
            raise Refusal(lack_of_gas())
        if operation.nonce == nonce and not chain.has_code(sender):
            # It was asked for before. Under one nonce, only one of the two requests can be mined.
            call["nonce"] = nonce
    # Or one transaction could pass for two operations.
    Operation.objects.filter(player=operation.player_id, status=Status.READY, nonce=nonce).update(nonce=None)
    asked = {"status": Status.READY, "data": data, "nonce": nonce, "prompted_at": prompted_at}
    operation.move(reason="", asked_block=block, transaction_hash="", mined_block=None, **asked)
    if any(getattr(operation, name) != value for name, value in asked.items()):
        raise Refusal(_("This step has just been sent from another tab."))
    return {**call, "gas": gas}


def _try_out(deployment: Deployment, operation: Operation, call: Any) -> int:
    """Return the gas that the call needs. A plan that no longer holds is marked as outdated, and refused."""
    chain, reviewed = deployment.chain, operation.plan.get("claimed_units")
    try:
        _look_ahead(deployment, operation)
        with chain.explained():
            gas = chain.eth.estimate_gas(call)
        if not reviewed or chain.read(deployment.game.functions.winnings(operation.address))[0] == reviewed:
            return gas
        reason = _(
            "Your winnings have changed since this review, so nothing was sent. Review the new amount."
        )
    except Reverted as error:
        if trouble := reserve_trouble(deployment, call["to"], error):
            raise Refusal(trouble) from error
        if not outdates_plan(error):
            raise
        reason = reason_for(error, operation.plan["reasons"])
    operation.move(reason=reason, is_outdated=True)
    raise Refusal(reason, code="outdated")


def _look_ahead(deployment: Deployment, operation: Operation) -> None:
    """No allowance is given for a last step that will fail for a reason of its own, such as a moved price."""
    last, reasons = operation.plan["steps"][-1], operation.plan["reasons"]
    if operation.is_at_last_step or last["permit"] or not reasons:
        return
    call: Any = {"from": operation.address, "to": last["to"], "data": last["data"]}
    try:
        with deployment.chain.explained():
            deployment.chain.eth.call(call)
    except Reverted as error:
        if error.name in reasons:
            raise


def lack_of_gas() -> str:
    return _(
        "Your wallet has too little %(coin)s to pay the network’s fee, called gas. "
        "Add a little %(coin)s to it on this network, then try again."
    ) % {"coin": settings.GAS_COIN}


def note_sent(operation: Operation, *, position: int, transaction_hash: str, now: datetime) -> None:
    if operation.position == position and operation.may_be_in_flight and not operation.transaction_hash:
        operation.move(status=Status.WAITING, transaction_hash=transaction_hash, seen_at=now)


def note_declined(operation: Operation, *, position: int) -> None:
    """The nonce stays, so the transaction is still found should the wallet send it after all."""
    if operation.position == position:
        operation.move(prompted_at=None)


def send_with_practice_key(deployment: Deployment, operation: Operation, *, now: datetime) -> None:
    """All the remaining steps. A second click waits for the lock, and then finds none."""
    with alone(operation.address):
        operation.refresh_from_db()
        follow(deployment, operation, now=now)
        try:
            for position in range(operation.position, len(operation.plan["steps"])):
                if is_due(deployment, operation, position=position, now=now):
                    _send_step(deployment, operation, now)
        except ChainError as error:
            operation.move(status=Status.FAILED, reason=reason_for(error, operation.plan["reasons"]))
    # The timer would do the same within a second.
    with suppress(ChainError):
        indexer.catch_up(deployment, now=now)
        extensions.catch_up(deployment, now=now)


def _send_step(deployment: Deployment, operation: Operation, now: datetime) -> None:
    chain, key, position = deployment.chain, wallets.key_of(operation.player), operation.position
    permit = permit_to_sign(deployment, operation)
    call = ask(deployment, operation, key.sign_typed_data(full_message=permit).signature if permit else b"")
    with chain.explained():
        fields: Any = call | chain.fees() | {"nonce": operation.nonce, "chainId": chain.identity.chain_id}
        sent = chain.eth.send_raw_transaction(key.sign_transaction(fields).raw_transaction)
    note_sent(operation, position=position, transaction_hash=sent.to_0x_hex(), now=now)
