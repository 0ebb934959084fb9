"""The shapes of the page's charts. Their labels are HTML, so that they keep their size on a phone."""

from dataclasses import dataclass
from datetime import date

from figures.models import Measure
from figures.report import Report
from figures.tables import HEADINGS, IN_UNITS, written
from wallet.amounts import UNIT

HEIGHT = 100
BAR_WIDTH = 0.8  # of a day


@dataclass(frozen=True)
class Chart:
    title: str
    top: str
    series: list[tuple[str, str]]  # a name and an SVG path, from the bottom up
    hints: list[str]  # one for each day


def daily(report: Report, title: str, *measures: Measure) -> Chart:
    """A bar for each day, in which the measures are stacked."""
    days = list(report.by_day.values())
    highest = max(sum(sums[measure] for measure in measures) for sums in days)
    top = _round_up(highest or (UNIT if measures[0] in IN_UNITS else 1))
    floors, series = [0] * len(days), []
    for measure in measures:
        bars = []
        for number, sums in enumerate(days):
            if value := sums[measure]:
                bars.append(_bar(number, floors[number] / top, value / top))
                floors[number] += value
        series.append((str(HEADINGS[measure]), "".join(bars)))
    hints = [_hint(report, day, measures) for day in report.by_day]
    return Chart(title, written(measures[0], top), series, hints)


def percent(part: int, whole: int) -> str:
    """With a decimal point in every language, since it is also an SVG length."""
    return f"{100 * part / whole:.1f}%" if whole else ""


def _bar(number: int, floor: float, height: float) -> str:
    left = number + (1 - BAR_WIDTH) / 2
    return f"M{left:.1f} {HEIGHT * (1 - floor):.2f}h{BAR_WIDTH}v-{HEIGHT * height:.2f}h-{BAR_WIDTH}z"


def _hint(report: Report, day: date, measures: tuple[Measure, ...]) -> str:
    values = (f"{HEADINGS[each]} {written(each, report.by_day[day][each])}" for each in measures)
    return f"{day}: {', '.join(values)}"


def _round_up(value: int) -> int:
    """To one significant digit."""
    step: int = 10 ** (len(str(value)) - 1)
    return -(-value // step) * step
