"""Which games and formats may be played. It is asked before a contest begins, so running ones go on."""

from django.conf import settings
from django.utils.translation import gettext as _

from core import switches
from core.refusals import Refusal
from engine.games import GameType
from engine.models import Mode, PaidGame

PAID_MODES = (
    Mode.HIGH_SCORE,
    Mode.DUEL,
    Mode.MULTIPLAYER,
    Mode.TOURNAMENT,
    Mode.TOUR,
    Mode.DAILY,
    Mode.POTATO,
)


def is_paid(game_type: GameType, mode: str = "") -> bool:
    if not (game_type.modes and game_type.is_on and switches.is_on(mode)):
        return False
    is_safe = game_type.resists_programs or not settings.CHAIN_URL
    return is_safe or PaidGame.objects.filter(game_key=game_type.key).exists()


def check(game_type: GameType, mode: str, *, is_free: bool = False) -> None:
    if not game_type.is_on:
        raise Refusal(
            _("%s is turned off on this site for now. Nothing was charged.") % game_type, code="off"
        )
    if not (is_free or switches.is_on(mode)):
        text = _("%s cannot be played for tickets just now. Nothing was charged.")
        raise Refusal(text % Mode(mode).label, code="off")
    if not (is_free or is_paid(game_type)):
        raise Refusal(_("%s is only played free on this site. Nothing was charged.") % game_type, code="off")
