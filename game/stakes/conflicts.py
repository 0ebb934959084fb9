"""Nobody decides on a contest in which they have a stake."""

from collections.abc import Callable

from django.conf import settings
from django.utils.translation import gettext as _

from players.models import Player
from players.refusals import Refusal

# An app whose players bet on other apps' contests says here whether one has a bet on the contest at a page.
BETS: list[Callable[[Player, str], bool]] = []


def may_decide(staff: Player, *, has_stake: bool) -> bool:
    """On the practice chain a superuser may, so that one person can try everything."""
    return not has_stake or (staff.is_superuser and not settings.CHAIN_URL)


def check(staff: Player, *, has_stake: bool, page: str = "") -> None:
    if not may_decide(staff, has_stake=has_stake or any(has_bet(staff, page) for has_bet in BETS if page)):
        raise Refusal(_("You have a stake in this, so someone else must decide."), code="own_stake")
