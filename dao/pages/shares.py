from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from core import parts
from core.refusals import Refusal
from dao import charts
from dao.actions.shares import BuyShares, check_for_sale
from dao.models import SCALE, Holder, Mirror
from dao.pages.frame import address_of, mirrored, show
from dao.people import parties

HOLDERS_A_PAGE = 10


@parts.shared
@mirrored
def overview(request: HttpRequest, mirror: Mirror) -> HttpResponse:
    ranked = Holder.objects.filter(shares__gt=0).order_by("-shares", "address")
    page = Paginator(ranked, HOLDERS_A_PAGE).get_page(request.GET.get("holders"))
    known = parties(holder.address for holder in page)
    own = Holder.objects.filter(pk=address_of(request)).first() or Holder()
    form = BuyShares()
    context = {
        "mirror": mirror,
        "curve": SimpleLazyObject(lambda: charts.price_curve(mirror)),
        "last_price_units": mirror.terms.price_units(mirror.terms.share_cap - 1),
        "income": SimpleLazyObject(lambda: charts.income_chart(mirror.chain_time(timezone.now()))),
        "page": page,
        "holders": [(holder, known[holder.address]) for holder in page],
        "own": own,
        "dividends_units": own.owed_scaled(mirror) // SCALE,
        "form": form,
    }
    return show(request, "shares", context | _quote(mirror, form["amount"].initial))


@mirrored
def quote(request: HttpRequest, mirror: Mirror) -> HttpResponse:
    return render(request, "dao/quote.html", _quote(mirror, request.GET.get("amount", "")))


def _quote(mirror: Mirror, typed: str) -> dict[str, Any]:
    form = BuyShares({"amount": typed})
    if not form.is_valid():
        return {"problem": form.errors["amount"][0]}
    count = form.cleaned_data["amount"]
    try:
        check_for_sale(count, left=mirror.shares_left)
    except Refusal as refusal:
        return {"problem": str(refusal)}
    cost_units = mirror.terms.cost_units(count, sold=mirror.shares_sold)
    return {"count": count, "cost_units": cost_units, "sold_after": mirror.shares_sold + count}
