"""What to tell a player when the chain says no. A ChainError's own words may name the site's node."""

import re
from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from wallet.chain.client import ChainError, Reverted
from wallet.chain.deployment import Deployment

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
    unexplained = _("The contract refuses: %s.") % error.shown
    return str({**REVERTS, **(own or {})}.get(error.name, unexplained))


def reserve_trouble(deployment: Deployment, called: str, error: Reverted) -> str:
    """Words for a refusal that is the reserve coin's own, or nothing. Coins agree on no error for these."""
    is_ours = error.name not in ("Error", "EnforcedPause", "SafeERC20FailedOperation")
    if is_ours or called not in (deployment.token.address, deployment.reserve.address):
        return ""
    said = str(error).lower()
    if re.search("allowance|balance", said):
        return ""
    if "pause" in said:
        return _(
            "The dollar coin behind the tokens is paused by its issuer. Nothing was moved. Try again later."
        )
    if re.search("blacklist|blocklist|blocked|frozen|denylist", said):
        return _(
            "The issuer of the dollar coin behind the tokens has blocked your address or the site’s. "
            "Nothing was moved, and your tokens stay yours."
        )
    return _(
        "The dollar coin behind the tokens refused the transfer. Its issuer may have paused it, or blocked "
        "an address. Nothing was moved."
    )
