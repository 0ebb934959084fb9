"""Writing a proposal, with a preview that follows the typing."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core import rates
from core.refusals import Refusal
from dao import figures
from dao.actions.proposing import PaymentForm, Propose, check_affordable, too_little_weight
from dao.models import Member, Mirror
from dao.pages.frame import mirrored, show
from dao.terms import MOST_PAYMENTS
from wallet.models import Operation, Wallet
from wallet.pages.forms import begin, typed_before
from wallet.pages.requests import wallet_required

PREVIEW_RATE = "120/minute"


@wallet_required
@mirrored
def new(request: HttpRequest, mirror: Mirror, wallet: Wallet) -> HttpResponse:
    is_sent = request.method == "POST"
    form = Propose(request.POST if is_sent else _draft(request, wallet) or None)
    if is_sent and (answer := begin(request, wallet, form, form.page)):
        return answer
    member = Member.objects.filter(pk=wallet.address).first() or Member()
    context = {"form": form, "blank": PaymentForm(prefix="payN"), "most": MOST_PAYMENTS, "mirror": mirror}
    context["is_restored"] = form.is_bound and not is_sent
    if not form.is_bound and member.votes_units < mirror.terms.threshold_units:
        context["shortfall"] = too_little_weight(
            member.votes_units, needed_units=mirror.terms.threshold_units
        )
    return show(request, "new", context | _preview(mirror, form))


@require_POST
@login_required
@mirrored
def preview(request: HttpRequest, mirror: Mirror) -> HttpResponse:
    if not rates.allow(PREVIEW_RATE, "preview", str(request.user.pk)):
        return render(
            request, "dao/preview.html", {"problem": _("The preview is resting. It is back within a minute.")}
        )
    form = Propose(request.POST)
    return render(request, "dao/preview.html", _preview(mirror, form) | {"problem": _problem(mirror, form)})


def _draft(request: HttpRequest, wallet: Wallet) -> dict[str, str]:
    """The proposal that was last reviewed, unless it was sent. The browser's Back button finds it too."""
    if "empty" in request.GET:
        return {}
    last = (
        Operation.objects.filter(player=wallet.player_id, form_url=request.path).order_by("created_at").last()
    )
    return typed_before(request) or (last.typed if last and last.is_editable else {})


def _preview(mirror: Mirror, form: Propose) -> dict[str, Any]:
    form.is_valid()
    draft = form.cleaned_data if form.is_bound else {}
    return {"draft": draft, "effects": form.effects, "funds": figures.funds(mirror, timezone.now())}


def _problem(mirror: Mirror, form: Propose) -> str:
    """In the rows that are filled in. The others are still being typed."""
    for row in form.rows:
        if row["to"].value() and row["amount"].value() and row.errors:
            return str(next(iter(row.errors.values()))[0])
    try:
        check_affordable(form.effects.total_units, **vars(figures.funds(mirror, timezone.now())))
    except Refusal as refusal:
        return str(refusal)
    return ""
