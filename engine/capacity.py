"""Refusing new games, so that those being played stay fast."""

from math import ceil, exp, inf

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from engine.models import Run

# Time spent late adds to the backlog, and time spent on time takes half as much from it.
STRAINED_S, CAUGHT_UP_S, BEHIND_S, MAX_BACKLOG_S = 0.5, 2, 3, 4
MAX_SAMPLE_S = 0.5  # so that one long stall counts for little
BUSY_SHARE, BUSY_OVER_S = 0.5, 3  # of one core
# The rate starts at this share of what it has been lately.
FIRST_CUT, LATELY_S = 0.9, 15
HALVES_IN_S = 15
# Each second the rate rises by a share of itself, a constant, and more the idler the process is.
GROWTH, MIN_GROWTH = 0.01, 0.01
SPARE_BELOW, SPARE_GROWTH = 0.75, 0.4
MAX_BURST = 5
MAX_RATE = 10  # Above this, there is no limit any more.
FREE_ROOMS_SHARE = 0.7  # of the live runs, so that free rooms cannot shut out the games for tickets
REMEMBER_S = 2 * 3600  # longer than any room waits
FULL = _("Every table is taken just now. Nothing was charged or used up; try again in a minute.")


class Load:
    """How well this process keeps up. `ops.load` measures it in a web process, and nothing does elsewhere.

    Once it falls behind, games are let in at a steady rate, which sinks while it is behind and rises after.
    Were all refused and then all let in, the games would begin and end in waves, with idle time between.
    """

    def __init__(self) -> None:
        self.is_behind = self.is_short_of_files = False
        self._backlog_s = self._cpu_share = 0.0
        self._rate = inf  # of games that may be let in, each second
        self._allowance = inf
        self._lately = 0.0  # the games let in during about the last LATELY_S

    @property
    def is_busy(self) -> bool:
        """Work that can be gathered is then done less often."""
        return self._cpu_share > BUSY_SHARE

    @property
    def is_strained(self) -> bool:
        """It will be behind if this goes on."""
        return self._backlog_s > STRAINED_S

    @property
    def is_refusing(self) -> bool:
        return self.is_short_of_files or self._allowance < 1

    def note(self, seconds: float, *, is_late: bool, cpu_s: float = 0) -> None:
        change_s = min(seconds, MAX_SAMPLE_S) if is_late else -seconds / 2
        self._backlog_s = min(max(self._backlog_s + change_s, 0), MAX_BACKLOG_S)
        self._cpu_share = self._cpu_share * exp(-seconds / BUSY_OVER_S) + cpu_s / BUSY_OVER_S
        self._lately *= exp(-seconds / LATELY_S)
        was_behind = self.is_behind
        self.is_behind = self._backlog_s > (CAUGHT_UP_S if was_behind else BEHIND_S)
        if self.is_behind and not was_behind:
            self._rate, self._allowance = FIRST_CUT * min(self._rate, self._lately / LATELY_S), 0
        elif was_behind and not self.is_behind:
            self._allowance = max(self._allowance, 1)
        if self.is_behind:
            self._rate *= 0.5 ** (seconds / HALVES_IN_S)
        else:
            spare = max(0, SPARE_BELOW - self._cpu_share)
            self._rate += (self._rate * GROWTH + MIN_GROWTH + spare * SPARE_GROWTH) * seconds
        if self._rate > MAX_RATE:
            self._rate = self._allowance = inf
        else:
            self._allowance = min(self._allowance + self._rate * seconds, MAX_BURST)

    def admit(self) -> bool:
        if self.is_refusing:
            return False
        self._allowance -= 1
        self._lately += 1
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
        raise Refusal(str(FULL), code="full")


def has_turned_away(contest: str) -> bool:
    return bool(cache.get(f"turned-away:{contest}"))
