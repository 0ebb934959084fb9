"""Trying a call to the Fund before the player is asked to send it."""

from django.utils.translation import gettext as _
from web3.contract.contract import ContractFunction

from core.refusals import Refusal
from wallet.actions.money import tokens
from wallet.actions.plans import Actor, Step
from wallet.actions.reasons import reason_for
from wallet.chain.client import Reverted

WRONG_STATE = "GovernorUnexpectedProposalState"


def rehearsed(
    actor: Actor, label: str, call: ContractFunction, reasons: dict[str, str], *, subject: str = ""
) -> list[Step]:
    """The chain is asked, since the mirror may be some blocks behind."""
    try:
        with actor.deployment.chain.explained():
            call.estimate_gas({"from": actor.address})
    except Reverted as error:
        raise Refusal(_in_detail(error) or reason_for(error, reasons)) from error
    return [Step.of(label, call, subject=subject)]


def over_cap(spendable_units: int) -> str:
    return _("The Fund’s 30-day limit lets it pay only %s for now.") % tokens(spendable_units)


def _in_detail(error: Reverted) -> str:
    # A proposal that exists already is refused with this error too, but with no state expected.
    if error.name != WRONG_STATE or not any(error.arguments["expectedStates"]):
        return ""
    states = (
        _("Voting has not opened yet."),
        _("Voting is still open."),
        _("This proposal has been cancelled."),
        _("Voting has closed, and the proposal was defeated."),
        _("Voting has closed. The proposal has passed, and waits to be queued."),
        _("Voting has closed, and the proposal is queued already."),
        _("This proposal has expired."),
        _("This proposal has been executed already."),
    )
    return str(states[error.arguments["current"]])
