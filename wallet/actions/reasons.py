"""What to tell a player when the chain says no. A ChainError's own words may name the site's node."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from wallet.chain.client import ChainError, Reverted

REVERTS = {
    "ERC20InsufficientBalance": gettext_lazy("Your wallet no longer holds enough for this."),
    "ERC20InsufficientAllowance": gettext_lazy(
        "The contract may not take that much from your wallet. Start again, and allow the whole amount."
    ),
    "EnforcedPause": gettext_lazy("The game’s contract is paused for now. Redeeming tokens still works."),
    "Ended": gettext_lazy("This site has closed for good, so no tickets are sold."),
    "NothingToClaim": gettext_lazy("There is nothing to claim. It may have been claimed already."),
    "ReserveShort": gettext_lazy("The reserve coin delivered less than was sent, so nothing was minted."),
}


def outdates_plan(error: Reverted) -> bool:
    """A pause ends, and the same call then works. After any other refusal the plan is made again."""
    return error.name != "EnforcedPause"


def reason_for(error: ChainError, own: Mapping[str, str] | None = None) -> str:
    if not isinstance(error, Reverted):
        return _("The chain is not answering. Your money is safe. Try again in a minute.")
    return str({**REVERTS, **(own or {})}.get(error.name, error))
