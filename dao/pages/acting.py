"""From an action's form to the wallet's panel that sends it, and then back to the DAO."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from dao.models import Proposal
from wallet.actions.plans import Action
from wallet.models import Wallet
from wallet.pages.forms import begin, form_context, typed_before
from wallet.pages.requests import wallet_required

# The page behind the modal may hold the same form.
MODAL_IDS = "act_%s"


@wallet_required
def on_shares(request: HttpRequest, wallet: Wallet, action: type[Action]) -> HttpResponse:
    return _act(request, wallet, action, reverse("shares"))


@wallet_required
def on_votes(request: HttpRequest, wallet: Wallet, action: type[Action]) -> HttpResponse:
    return _act(request, wallet, action, reverse("members"))


@wallet_required
def on_proposal(request: HttpRequest, wallet: Wallet, action: type[Action], proposal_id: str) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=proposal_id)
    return _act(request, wallet, action, proposal.get_absolute_url(), proposal=proposal)


def _act(
    request: HttpRequest, wallet: Wallet, action: type[Action], back: str, **initial: object
) -> HttpResponse:
    initial |= typed_before(request)
    form = action(request.POST if request.method == "POST" else None, initial=initial, auto_id=MODAL_IDS)
    return begin(request, wallet, form, lambda _actor: back) or render(
        request, "dao/action.html", form_context(form, wallet) | {"back": back}
    )
