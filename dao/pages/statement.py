from dataclasses import dataclass
from datetime import UTC, datetime

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from dao.models import Mirror, Proposal
from dao.pages.frame import mirrored, show
from dao.payments import effects_of
from dao.statement import first_income_at, statement

GRANTS_A_PAGE = 20


@dataclass(frozen=True)
class Period:
    key: str
    label: str
    start: datetime
    end: datetime


@mirrored
def page(request: HttpRequest, mirror: Mirror) -> HttpResponse:
    now, wanted = mirror.chain_time(timezone.now()), request.GET.get("period", "")
    periods = _periods(first_income_at() or now, now, opened_year=wanted[:4])
    chosen = next((each for each in periods if each.key == wanted), periods[0])
    executed = Proposal.objects.filter(executed_at__gte=chosen.start, executed_at__lt=chosen.end)
    newest_first = executed.defer("description").order_by("-executed_at", "-number")
    grants = Paginator(newest_first, GRANTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "periods": periods,
        "chosen": chosen,
        "is_over": chosen.end <= now,
        "statement": statement(chosen.start, chosen.end),
        "page": grants,
        "grants": list(zip(grants, effects_of(*(each.calls for each in grants)), strict=True)),
    }
    return show(request, "statement", context)


def _periods(first: datetime, now: datetime, *, opened_year: str) -> list[Period]:
    """All time, each year, and the months of the opened year. They begin at midnight UTC."""
    periods = [Period("", _("All time"), _month(1970, 1), _month(9000, 1))]
    for year in range(first.year, now.year + 1):
        periods.append(Period(str(year), str(year), _month(year, 1), _month(year + 1, 1)))
        for month in range(1, 13) if str(year) == opened_year else ():
            start, end = _month(year, month), _month(year + month // 12, month % 12 + 1)
            if first < end and start <= now:
                periods.append(Period(f"{year}-{month:02}", format_date(start, "M Y"), start, end))
    return periods


def _month(year: int, month: int) -> datetime:
    return datetime(year, month, 1, tzinfo=UTC)
