"""Refusing new games, so that those being played stay fast."""

from math import ceil, inf

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext as _

from core.refusals import Refusal
from engine.models import Run

# Time spent late adds to the backlog, and time spent on time takes half as much from it.
CAUGHT_UP_S, BEHIND_S, MAX_BACKLOG_S = 2, 3, 4
MAX_SAMPLE_S = 0.5  # so that one long stall counts for little
FREE_ROOMS_SHARE = 0.7  # of the live runs, so that free rooms cannot shut out the games for tickets
REMEMBER_S = 2 * 3600  # longer than any room waits


class Load:
    """How well this process keeps up. `ops.load` measures it in a web process, and nothing does elsewhere."""

    def __init__(self) -> None:
        self.is_behind = self.is_short_of_files = False
        self._backlog_s, self._caught_up_for_s, self._admitted = 0.0, inf, 0

    def note(self, seconds: float, *, is_late: bool) -> None:
        change_s = min(seconds, MAX_SAMPLE_S) if is_late else -seconds / 2
        self._backlog_s = min(max(self._backlog_s + change_s, 0), MAX_BACKLOG_S)
        self.is_behind = self._backlog_s > (CAUGHT_UP_S if self.is_behind else BEHIND_S)
        self._caught_up_for_s += seconds
        if self.is_behind:
            self._caught_up_for_s, self._admitted = 0, 0

    def admit(self) -> bool:
        """Once it has caught up, a little more is let in each second than in the one before.

        Otherwise all who were refused would come back at once, before their load could be measured.
        """
        if self.is_behind or self._admitted >= (1 + self._caught_up_for_s / 4) ** 2:
            return False
        self._admitted += 1
        return True


load = Load()


def check_room_for_a_game(
    contest: str = "", *, is_last_seat: bool = False, is_free_room: bool = False
) -> None:
    """Not for a game that is paid for and cannot wait.

    A process that is only behind still sells a room's last seat, or the rooms that it let in would lapse.
    """
    most = ceil(settings.MOST_LIVE_RUNS * (FREE_ROOMS_SHARE if is_free_room else 1))
    is_admitted = not load.is_short_of_files and (is_last_seat or load.admit())
    if not is_admitted or Run.objects.filter(is_sealed=False)[:most].count() >= most:
        if contest:
            cache.set(f"turned-away:{contest}", True, REMEMBER_S)
        raise Refusal(
            _("Every table is taken just now. Nothing was charged or used up; try again in a minute."),
            code="full",
        )


def has_turned_away(contest: str) -> bool:
    return bool(cache.get(f"turned-away:{contest}"))
