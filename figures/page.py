"""What the staff's page shows of a report."""

from typing import Any

from django.utils.translation import gettext as _

from figures import charts, chore, tables
from figures.charts import percent
from figures.models import RECIPIENTS, RETURNS, Measure
from figures.report import Report, game_title
from figures.tables import HEADINGS
from figures.tallies import FIRST_STEPS


def context(report: Report) -> dict[str, Any]:
    headings, *days = tables.by_day(report)
    return {
        "period": report.period,
        "is_far_behind": chore.is_far_behind(),
        "totals": dict(report.totals),
        "active_players": report.active_players(),
        "income_units": report.income_units,
        "charts": [
            *(
                charts.daily(report, str(HEADINGS[each]), each)
                for each in (Measure.VISITS, Measure.SIGN_UPS, Measure.ACTIVE, Measure.GAMES)
            ),
            charts.daily(report, str(HEADINGS[Measure.STAKED_UNITS]), Measure.STAKED_UNITS),
            charts.daily(report, _("Income, in tokens"), *RECIPIENTS),
        ],
        "steps": _steps(report),
        "returns": _returns(report),
        "games": _games(report),
        "income": [
            (HEADINGS[each], report.totals[each], percent(report.totals[each], report.income_units))
            for each in RECIPIENTS
        ],
        "day_headings": headings,
        "days": days[::-1],
    }


def _steps(report: Report) -> list[dict[str, Any]]:
    """Visits were not counted before this page existed, so there may be fewer of them than sign-ups."""
    totals, steps = report.totals, (Measure.VISITS, Measure.SIGN_UPS, *FIRST_STEPS)
    visits, sign_ups = totals[Measure.VISITS], totals[Measure.SIGN_UPS]
    shares = {each: percent(totals[each], sign_ups) for each in FIRST_STEPS}
    shares[Measure.SIGN_UPS] = percent(sign_ups, visits) if sign_ups <= visits else ""
    return [
        {"name": HEADINGS[each], "count": totals[each], "share": shares.get(each, "")}
        | {"width": percent(totals[each], max(visits, sign_ups))}
        for each in steps
    ]


def _returns(report: Report) -> list[dict[str, Any]]:
    counts = {measure: report.returns(days) for days, measure in RETURNS.items()}
    return [
        {"name": HEADINGS[measure], "back": back, "of": sign_ups, "share": percent(back, sign_ups)}
        for measure, (back, sign_ups) in counts.items()
    ]


def _games(report: Report) -> list[dict[str, Any]]:
    ranked = sorted(report.by_game.items(), key=lambda each: (-each[1][Measure.GAMES], each[0]))
    most = max((sums[Measure.GAMES] for _key, sums in ranked), default=0)
    return [
        {"name": game_title(game_key), "width": percent(sums[Measure.GAMES], most)}
        | {measure.value: sums[measure] for measure in tables.OF_A_GAME}
        for game_key, sums in ranked
    ]
