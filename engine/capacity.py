from django.conf import settings
from django.utils.translation import gettext as _

from core.refusals import Refusal
from engine.models import Run


def check_room_for_a_game() -> None:
    """So that the games being played stay fast. Not for a game that is paid for and cannot wait."""
    most = settings.MOST_LIVE_RUNS
    if Run.objects.filter(is_sealed=False)[:most].count() >= most:
        raise Refusal(
            _("Every table is taken just now. Nothing was charged or used up; try again in a minute."),
            code="full",
        )
