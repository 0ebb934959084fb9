"""Nobody decides on a contest in which they have a stake."""

from collections.abc import Callable

from django.conf import settings
from django.utils.translation import gettext as _

from core.refusals import Refusal
from game.stakes.models import Engagement
from players.models import Player

# Each says whether a player has a stake other than a seat, such as a bet, in the contest at a page.
STAKES: list[Callable[[Player, str], bool]] = []
# Each says whether two players are in the same unfinished contest, also between its games.
RIVALS: list[Callable[[Player, Player], bool]] = []


def may_decide(staff: Player, *, has_stake: bool) -> bool:
    """On the practice chain a superuser may, so that one person can try everything."""
    return not has_stake or (staff.is_superuser and not settings.CHAIN_URL)


def has_stake_at(staff: Player, page: str) -> bool:
    return bool(page) and any(has_stake(staff, page) for has_stake in STAKES)


def are_rivals(staff: Player, player: Player) -> bool:
    """Return True if staff have a stake in a contest that the player has yet to finish."""
    page = Engagement.objects.filter(player=player).values_list("page", flat=True).first() or ""
    is_in_same_game = Engagement.objects.filter(player=staff, page=page).exists() or has_stake_at(staff, page)
    return is_in_same_game or any(share_one(staff, player) for share_one in RIVALS)


def check(staff: Player, *, has_stake: bool = False, page: str = "") -> None:
    if not may_decide(staff, has_stake=has_stake or has_stake_at(staff, page)):
        raise Refusal(_("You have a stake in this, so someone else must decide."), code="own_stake")
