"""Nobody decides on a contest in which they have a stake."""

from django.conf import settings
from django.utils.translation import gettext as _

from core.refusals import Refusal
from engine.contests import FORMATS, Contest
from engine.models import Engagement
from players.models import Player


def may_decide(staff: Player, *, has_stake: bool) -> bool:
    """On a site that is not public a superuser may, so that one person can try everything."""
    return not has_stake or (staff.is_superuser and not (settings.CHAIN_URL or settings.PRODUCTION))


def has_stake_in(staff: Player, contest: str) -> bool:
    return bool(contest) and any(each.has_stake(staff, Contest.parse(contest)) for each in FORMATS.values())


def are_rivals(staff: Player, player: Player) -> bool:
    """Return True if staff have a stake in a contest that the player has yet to finish."""
    contest = Engagement.objects.filter(player=player).values_list("contest", flat=True).first() or ""
    if Engagement.objects.filter(player=staff, contest=contest).exists() or has_stake_in(staff, contest):
        return True
    return any(each.are_rivals(staff, player) for each in FORMATS.values())


def check(staff: Player, *, has_stake: bool = False, contest: str = "") -> None:
    if not may_decide(staff, has_stake=has_stake or has_stake_in(staff, contest)):
        raise Refusal(_("You have a stake in this, so someone else must decide."), code="own_stake")
