"""The geometry of the charts. Templates draw it as SVG in a box of WIDTH by HEIGHT, with y downwards."""

from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count

from django.db.models import F, Min, Sum
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from dao.models import Income, Mirror

WIDTH, HEIGHT = 600, 200
MOST_BARS, FEWEST_BARS = 40, 12
DAY_S = 24 * 3600
BAR_SPANS_S = {
    60: _("Each bar is a minute."),
    600: _("Each bar is 10 minutes."),
    3600: _("Each bar is an hour."),
    6 * 3600: _("Each bar is 6 hours."),
    DAY_S: _("Each bar is a day."),
    7 * DAY_S: _("Each bar is a week."),
    30 * DAY_S: _("Each bar is 30 days."),
}


@dataclass(frozen=True)
class PriceCurve:
    """The price of the first `shares` shares, and the point that sales have reached."""

    shares: int
    low_units: int
    high_units: int
    start_y: int
    x: int
    y: int


@dataclass(frozen=True)
class Bar:
    start: datetime
    units: int
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class IncomeChart:
    bars: list[Bar]
    start: datetime
    high_units: int
    caption: StrOrPromise


def round_up(number: int) -> int:
    """To 1, 2 or 5 times a power of ten."""
    return next(
        step for power in count() for digit in (1, 2, 5) if (step := int(digit * 10**power)) >= number
    )


def price_curve(mirror: Mirror) -> PriceCurve:
    """Only as far as twice what is sold: drawn to the cap, the first thousand sales would be a dot."""
    terms, sold = mirror.terms, mirror.shares_sold
    shares = max(1, min(terms.share_cap, round_up(max(100, 2 * sold))))
    low, high = terms.price_units(0), terms.price_units(shares)
    start_y = HEIGHT * 9 // 10 if high > low else 0
    return PriceCurve(shares, low, high, start_y, WIDTH * sold // shares, start_y * (shares - sold) // shares)


def income_chart(at: datetime) -> IncomeChart | None:
    if (first := Income.objects.aggregate(first=Min("timestamp"))["first"]) is None:
        return None
    last = int(at.timestamp())
    span_s = next(
        (each for each in BAR_SPANS_S if last // each - first // each < MOST_BARS), max(BAR_SPANS_S)
    )
    slots = min(MOST_BARS, max(FEWEST_BARS, last // span_s - first // span_s + 1))
    start = (last // span_s - slots + 1) * span_s
    shown = Income.objects.filter(timestamp__gte=start).annotate(slot=(F("timestamp") - start) / span_s)
    sums = dict(shown.values("slot").annotate(sum=Sum("units")).order_by("slot").values_list("slot", "sum"))
    high, width = round_up(max(sums.values(), default=1)), WIDTH // slots
    bars = []
    for slot, units in sums.items():
        height = max(2, HEIGHT * units // high)
        bars.append(
            Bar(
                _time(start + slot * span_s),
                units,
                WIDTH * slot // slots + 2,
                HEIGHT - height,
                width - 4,
                height,
            )
        )
    return IncomeChart(bars, _time(start), high, BAR_SPANS_S[span_s])


def _time(timestamp: int) -> datetime:
    return datetime.fromtimestamp(timestamp, UTC)
