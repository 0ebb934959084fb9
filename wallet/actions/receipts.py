"""What a mined transaction really did, read from its logs."""

from typing import Any

from django.utils.translation import gettext as _
from hexbytes import HexBytes
from web3.contract.contract import ContractEvent
from web3.types import TxData, TxReceipt

from wallet.actions import money
from wallet.bridge.booking import arguments
from wallet.chain.deployment import Deployment
from wallet.models import Operation

SELECTOR_BYTES = 4


def took_effect(operation: Operation, sent: TxData, receipt: TxReceipt) -> bool:
    """A smart wallet's transaction succeeds even if the call inside fails, but then nothing is logged."""
    step = operation.step
    if not receipt["status"]:
        return False
    is_direct = (sent["from"], sent.get("to")) == (operation.address, step["to"])
    if is_direct and sent["input"][:SELECTOR_BYTES] == HexBytes(step["data"])[:SELECTOR_BYTES]:
        return True
    # One transaction may bundle the calls of many wallets, so the log must be about this one.
    subject = int(step.get("subject") or operation.address, 16).to_bytes(32)
    return any(
        log["address"] == step["to"] and (subject in log["topics"] or log["data"].startswith(subject))
        for log in receipt["logs"]
    )


def report(deployment: Deployment, operation: Operation, receipt: TxReceipt) -> dict[str, Any]:
    """The plan with the amount that was paid. A claim or withdrawal takes all that is there by then."""

    def total(event: ContractEvent, owner: str, field: str) -> int:
        found = (arguments(event, log) for log in receipt["logs"] if log["address"] == operation.step["to"])
        return sum(args[field] for args in found if args and args[owner] == operation.address)

    plan, claimed = dict(operation.plan), deployment.game.events.Claimed
    if won := total(claimed, "winner", "amount"):
        plan |= money.claim_words(won, as_tickets=operation.buys_tickets)
    elif paid := total(deployment.treasury.events.Withdrawn, "holder", "amount"):
        plan |= {
            "title": _("Withdraw %s") % money.tokens(paid),
            "done": _("You got %s!") % money.tokens(paid),
        }
    return plan
