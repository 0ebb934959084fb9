"""The periods that the page offers. None is longer than a year, which bounds its work."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _

from figures.models import Tally

DEFAULT = "90d"  # long enough to show who was back after 30 days
LAST_DAYS = (7, 30, 90, 365)


@dataclass(frozen=True)
class Period:
    label: str
    first: date
    last: date

    @property
    def days(self) -> list[date]:
        return [self.first + timedelta(days=number) for number in range((self.last - self.first).days + 1)]


def offered(today: date) -> dict[str, Period]:
    periods = {
        f"{days}d": Period(_("%d days") % days, today - timedelta(days=days - 1), today) for days in LAST_DAYS
    }
    earliest = Tally.objects.order_by("day").values_list("day", flat=True).first() or today
    for year in range(today.year, earliest.year - 1, -1):
        periods[str(year)] = Period(str(year), date(year, 1, 1), min(today, date(year, 12, 31)))
    return periods
