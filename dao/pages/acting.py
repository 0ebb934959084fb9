"""From an action's form to the wallet's panel that sends it, and then back to the DAO."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from eth_utils.address import to_checksum_address

from dao.models import Proposal
from players.refusals import Refusal
from players.visitors import player_of
from wallet.actions.plans import Action, Actor, propose
from wallet.actions.reasons import reason_for
from wallet.chain.client import ChainError
from wallet.models import Wallet
from wallet.network import contracts
from wallet.pages.operations import RATE
from wallet.pages.requests import check_rate, wallet_required

# The page behind the modal may hold the same form.
MODAL_IDS = "act_%s"


def begin(
    request: HttpRequest, wallet: Wallet, form: Action, back: Callable[[Actor], str]
) -> HttpResponse | None:
    """None if the form is to be shown, with whatever is wrong."""
    if form.is_valid():
        try:
            check_rate(RATE, "propose", wallet.player_id)
            actor = Actor(
                contracts(), player_of(request), to_checksum_address(wallet.address), timezone.now()
            )
            return redirect(propose(form, actor, next_url=back(actor)))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        except ChainError as error:
            form.add_error(None, reason_for(error))
    return None


@wallet_required
def on_shares(request: HttpRequest, wallet: Wallet, action: type[Action]) -> HttpResponse:
    return _act(request, wallet, action, reverse("shares"))


@wallet_required
def on_proposal(request: HttpRequest, wallet: Wallet, action: type[Action], proposal_id: str) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=proposal_id)
    back = proposal.get_absolute_url()
    return _act(request, wallet, action, back, proposal=proposal, support=request.GET.get("support"))


def _act(
    request: HttpRequest, wallet: Wallet, action: type[Action], back: str, **initial: object
) -> HttpResponse:
    form = action(request.POST if request.method == "POST" else None, initial=initial, auto_id=MODAL_IDS)
    return begin(request, wallet, form, lambda _actor: back) or render(
        request, "dao/action.html", {"form": form, "back": back}
    )
