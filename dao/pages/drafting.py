"""Writing a proposal, with a preview that follows the typing."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core import rates
from core.refusals import Refusal
from dao import drafts, figures
from dao.actions.proposing import PaymentForm, Propose, check_affordable, check_votes_exist, too_little_weight
from dao.models import Draft, Member, Mirror
from dao.pages.frame import mirrored, show
from dao.terms import MOST_PAYMENTS
from wallet.actions.plans import Actor
from wallet.models import Operation, Wallet
from wallet.pages.forms import begin, typed_before
from wallet.pages.requests import wallet_required

PREVIEW_RATE = "120/minute"


@wallet_required
@mirrored
def new(request: HttpRequest, mirror: Mirror, wallet: Wallet) -> HttpResponse:
    is_sent, opened = request.method == "POST", drafts.find(wallet.player_id, request.GET.get("draft", ""))
    if not (is_sent or opened) and "draft" in request.GET:
        messages.error(request, _("That draft has been sent or deleted."))
        return redirect(f"{request.path}?empty")
    form = Propose(mirror, request.POST if is_sent else _restored(request, wallet, opened) or None)
    if is_sent and (answer := (_save if "save" in request.POST else _review)(request, wallet, form)):
        return answer
    context = _preview(mirror, form) | {
        "form": form,
        "blank": PaymentForm(prefix="payN"),
        "most": MOST_PAYMENTS,
        "mirror": mirror,
        "drafts": drafts.unsent(wallet.player_id),
        "opened": opened,
        "is_restored": form.is_bound and not (is_sent or opened),
    }
    if opened:
        _hide_errors_of_empty_fields(form)
    elif not form.is_bound:
        context["shortfall"] = _shortfall(mirror, wallet)
    return show(request, "new", context)


@require_POST
@login_required
def delete_draft(request: HttpRequest, draft_id: str) -> HttpResponse:
    if Draft.objects.filter(pk=draft_id, player=request.user.pk).delete()[0]:
        messages.success(request, _("The draft is deleted."))
    return redirect(f"{reverse('proposal_new')}?empty")


@require_POST
@login_required
@mirrored
def preview(request: HttpRequest, mirror: Mirror) -> HttpResponse:
    if not rates.allow(PREVIEW_RATE, "preview", str(request.user.pk)):
        return render(
            request, "dao/preview.html", {"problem": _("The preview is resting. It is back within a minute.")}
        )
    form = Propose(mirror, request.POST)
    return render(request, "dao/preview.html", _preview(mirror, form) | {"problem": _problem(mirror, form)})


def _save(request: HttpRequest, wallet: Wallet, form: Propose) -> HttpResponse | None:
    try:
        draft = drafts.save(wallet.player_id, form.typed, now=timezone.now())
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return None
    messages.success(request, _("Your draft is saved."))
    return redirect(f"{request.path}?draft={draft.pk}")


def _review(request: HttpRequest, wallet: Wallet, form: Propose) -> HttpResponse | None:
    def page_of_proposal(actor: Actor) -> str:
        drafts.note_reviewed(
            wallet.player_id, form.cleaned_data["draft"], proposal_id=form.proposal_id(actor)
        )
        return form.page(actor)

    return begin(request, wallet, form, page_of_proposal)


def _restored(request: HttpRequest, wallet: Wallet, opened: Draft | None) -> dict[str, str]:
    """A saved draft, or what was last reviewed but not sent. The browser's Back button finds that too."""
    if "empty" in request.GET:
        return {}
    operations = Operation.objects.filter(player=wallet.player_id, form_url=request.path)
    if opened:
        operations = operations.filter(typed__draft__iexact=str(opened.pk), created_at__gt=opened.saved_at)
    last = operations.order_by("created_at").last()
    saved = {**opened.typed, "draft": str(opened.pk)} if opened else {}
    return typed_before(request) or (last.typed if last and last.is_editable else saved)


def _hide_errors_of_empty_fields(form: Propose) -> None:
    for each in (form, *form.rows):
        for field in each:
            if not field.value():
                each.errors.pop(field.name, None)


def _shortfall(mirror: Mirror, wallet: Wallet) -> str:
    member = Member.objects.filter(pk=wallet.address).first() or Member()
    if member.weight_units >= (needed := figures.threshold_units(mirror.terms)):
        return ""
    if member.delegate:
        return _("You have delegated your votes. Take them back to propose with them.")
    return too_little_weight(member.weight_units, needed_units=needed)


def _preview(mirror: Mirror, form: Propose) -> dict[str, Any]:
    form.is_valid()
    effects, now = form.effects, timezone.now()
    return {
        "draft": form.cleaned_data if form.is_bound else {},
        "effects": effects,
        "funds": figures.funds(mirror, now),
        "needed_units": figures.votes_needed_units(mirror, effects.total_units, now),
    }


def _problem(mirror: Mirror, form: Propose) -> str:
    """In the rows that are filled in. The others are still being typed."""
    if form.asks_only:
        return ""
    for row in form.rows:
        if row["to"].value() and row["amount"].value() and row.errors:
            return str(next(iter(row.errors.values()))[0])
    units, now = form.effects.total_units, timezone.now()
    try:
        check_affordable(units, **vars(figures.funds(mirror, now)))
        check_votes_exist(mirror, units, now)
    except Refusal as refusal:
        return str(refusal)
    return ""
