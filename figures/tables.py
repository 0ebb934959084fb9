"""The figures by day, as rows of text for the page and for CSV."""

import csv
from collections import Counter
from collections.abc import Callable
from datetime import date

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from figures.models import RECIPIENTS, RETURNS, Measure
from figures.report import Report, game_title
from wallet.amounts import format_units

Rows = list[list[str]]

HEADINGS = {
    Measure.VISITS: gettext_lazy("Visits"),
    Measure.SIGN_UPS: gettext_lazy("Sign-ups"),
    Measure.FIRST_GAME: gettext_lazy("Finished a game"),
    Measure.FIRST_WALLET: gettext_lazy("Linked a wallet"),
    Measure.FIRST_STAKE: gettext_lazy("Played a stake"),
    Measure.BACK_1: gettext_lazy("Back after 1 day"),
    Measure.BACK_7: gettext_lazy("Back after 7 days"),
    Measure.BACK_30: gettext_lazy("Back after 30 days"),
    Measure.ACTIVE: gettext_lazy("Active players"),
    Measure.GAMES: gettext_lazy("Games"),
    Measure.STAKES: gettext_lazy("Stakes"),
    Measure.STAKED_UNITS: gettext_lazy("Tickets played"),
    Measure.RETURNED_UNITS: gettext_lazy("Tickets returned"),
    Measure.AUTHOR: gettext_lazy("Author"),
    Measure.TREASURY: gettext_lazy("Treasury"),
    Measure.FUND: gettext_lazy("Fund"),
}
IN_UNITS = {Measure.STAKED_UNITS, Measure.RETURNED_UNITS, *RECIPIENTS}
OF_A_GAME = (Measure.GAMES, Measure.STAKES, Measure.STAKED_UNITS)
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def by_day(report: Report) -> Rows:
    rows = [[_("Day"), *map(str, HEADINGS.values())]]
    return rows + [_day_row(report, day, sums) for day, sums in report.by_day.items()]


def by_day_and_game(report: Report) -> Rows:
    rows = [[_("Day"), _("Game"), *(str(HEADINGS[measure]) for measure in OF_A_GAME)]]
    return rows + [
        [day.isoformat(), game_title(game_key), *(written(each, sums[each]) for each in OF_A_GAME)]
        for (day, game_key), sums in sorted(report.by_day_and_game.items())
    ]


DOWNLOADS: dict[str, Callable[[Report], Rows]] = {"days": by_day, "games": by_day_and_game}


def download(report: Report, name: str) -> HttpResponse:
    file_name = f"figures-{name}-{report.period.first}-{report.period.last}.csv"
    response = HttpResponse(
        "\N{BYTE ORDER MARK}",  # Without it, Excel does not read UTF-8.
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="{file_name}"'},
    )
    csv.writer(response).writerows(map(_as_text, row) for row in DOWNLOADS[name](report))
    return response


def written(measure: Measure, value: int) -> str:
    return format_units(value) if measure in IN_UNITS else str(value)


def _day_row(report: Report, day: date, sums: Counter[str]) -> list[str]:
    unknown = {measure for days, measure in RETURNS.items() if not report.is_return_known(day, days)}
    return [day.isoformat(), *("" if each in unknown else written(each, sums[each]) for each in HEADINGS)]


def _as_text(cell: str) -> str:
    return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
