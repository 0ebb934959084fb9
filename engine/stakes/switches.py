"""Which games may be played for tickets."""

from django.conf import settings
from django.utils.translation import gettext as _

from core.refusals import Refusal
from engine.games import GameType
from engine.models import PaidGame


def is_paid(game_type: GameType) -> bool:
    if not game_type.modes:
        return False
    is_safe = game_type.resists_programs or not settings.CHAIN_URL
    return is_safe or PaidGame.objects.filter(game_key=game_type.key).exists()


def check_paid(game_type: GameType) -> None:
    """For whatever begins a contest or buys into a daily round. A contest that has begun goes on."""
    if not is_paid(game_type):
        raise Refusal(_("%s is only played free on this site. Nothing was charged.") % game_type, code="off")
