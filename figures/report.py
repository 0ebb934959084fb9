"""The figures of one period, from the daily sums."""

from collections import Counter, defaultdict
from datetime import date, timedelta

from django.utils.translation import gettext as _

from engine import games
from figures.models import RECIPIENTS, RETURNS, ActiveDay, Measure, Tally
from figures.periods import Period


class Report:
    def __init__(self, period: Period, today: date) -> None:
        self.period, self.today = period, today
        self.totals = Counter[str]()
        self.by_day = {day: Counter[str]() for day in period.days}
        self.by_game = defaultdict[str, Counter[str]](Counter)
        self.by_day_and_game = defaultdict[tuple[date, str], Counter[str]](Counter)
        tallies = Tally.objects.filter(day__range=(period.first, period.last))
        for day, measure, game_key, value in tallies.values_list("day", "measure", "game_key", "value"):
            self.totals[measure] += value
            self.by_day[day][measure] += value
            if measure in (Measure.GAMES, Measure.STAKES, Measure.STAKED_UNITS):
                self.by_game[game_key][measure] += value
                self.by_day_and_game[day, game_key][measure] = value

    @property
    def income_units(self) -> int:
        return sum(self.totals[recipient] for recipient in RECIPIENTS)

    def active_players(self) -> int:
        """Each is counted once, on however many days they played."""
        days = ActiveDay.objects.filter(day__range=(self.period.first, self.period.last))
        return days.values("player").distinct().count()

    def is_return_known(self, day: date, after_days: int) -> bool:
        return day + timedelta(days=after_days) < self.today

    def returns(self, after_days: int) -> tuple[int, int]:
        """How many came back, of how many sign-ups whose day for that is over."""
        known = [sums for day, sums in self.by_day.items() if self.is_return_known(day, after_days)]
        return sum(sums[RETURNS[after_days]] for sums in known), sum(sums[Measure.SIGN_UPS] for sums in known)


def game_title(game_key: str) -> str:
    if not game_key:
        return _("Fees for leaving")
    return str(games.get(game_key).title) if game_key in games.installed() else game_key
