"""A player's vote: signed for the operator to send, or sent from their own wallet."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from core.refusals import Refusal
from dao import figures, relaying
from dao.actions.deciding import CastVote
from dao.ballots import Ballot
from dao.models import Proposal, Support
from dao.pages.acting import MODAL_IDS
from dao.pages.ballot_forms import BallotForm, SignedBallotForm
from wallet.actions.reasons import reason_for
from wallet.addresses import parse_address
from wallet.chain.client import ChainError
from wallet.models import Wallet
from wallet.network import contracts, site_network
from wallet.pages.connecting import app_links
from wallet.pages.forms import RATE, begin, form_context, typed_before
from wallet.pages.requests import answers_script, check_rate, player_of, wallet_required
from wallet.practice import wallets


@wallet_required
def vote(request: HttpRequest, wallet: Wallet, proposal_id: str) -> HttpResponse:
    proposal = get_object_or_404(Proposal, pk=proposal_id)
    initial = {"proposal": proposal, "support": request.GET.get("support"), **typed_before(request)}
    form = CastVote(request.POST if request.method == "POST" else None, initial=initial, auto_id=MODAL_IDS)
    back = proposal.get_absolute_url()
    if form.is_valid() and form.cleaned_data["is_relayed"]:
        answer = _review(request, wallet, form)
    else:
        answer = begin(request, wallet, form, lambda _actor: back)
    if answer:
        return answer
    if obstacle := relaying.obstacle(proposal, wallet.address, timezone.now()):
        form.intro = "" if str(obstacle) in form.non_field_errors() else str(obstacle)
        del form.fields["is_relayed"]
    return render(request, "dao/action.html", form_context(form, wallet) | {"back": back})


@login_required
@answers_script
def sign(request: HttpRequest, proposal_id: str) -> dict[str, Any]:
    """For signer.js: first the `typed_data` for the wallet, and with its signature where to go on."""
    proposal, now = get_object_or_404(Proposal, pk=proposal_id), timezone.now()
    check_rate(RATE, "confirm", request.user.pk)
    if "signature" not in request.POST:
        return {"typed_data": BallotForm(_fields(request)).prepare(proposal, now).typed_data()}
    SignedBallotForm(_fields(request)).accept(proposal, now)
    return {"redirect": proposal.get_absolute_url()}


@require_POST
@wallet_required
def sign_with_practice_key(request: HttpRequest, wallet: Wallet, proposal_id: str) -> HttpResponse:
    proposal, now = get_object_or_404(Proposal, pk=proposal_id), timezone.now()
    try:
        check_rate(RATE, "confirm", request.user.pk)
        if wallet.is_practice:
            ballot = BallotForm(_fields(request) | {"voter": wallet.address}).prepare(proposal, now)
            signed = wallets.key_of(player_of(request)).sign_typed_data(full_message=ballot.typed_data())
            relaying.accept(contracts(), proposal, ballot, bytes(signed.signature), now)
    except Refusal as refusal:
        if refusal.code != "waiting":  # A second click. The page says that the vote is on its way.
            messages.error(request, str(refusal))
    except ChainError as error:
        messages.error(request, reason_for(error))
    return redirect(proposal)


def _fields(request: HttpRequest) -> dict[str, str]:
    """A form sends each line break as two characters, which would count against the reason's length."""
    return {name: str(request.POST[name]).replace("\r", "") for name in request.POST}


def _review(request: HttpRequest, wallet: Wallet, form: CastVote) -> HttpResponse | None:
    """None if the site will not send this vote. The form then says why."""
    try:
        check_rate(RATE, "propose", wallet.player_id)
        ballot = _ballot(wallet, form)
    except (Refusal, ChainError) as error:
        form.add_error(None, reason_for(error) if isinstance(error, ChainError) else str(error))
        # Unticked, so that the next press sends it from the player's wallet.
        form.data = {name: value for name, value in form.data.items() if name != "is_relayed"}
        return None
    context = {
        "heading": _("Sign your vote"),
        "proposal": form.proposal,
        "ballot": ballot,
        "support": Support(ballot.support),
        "weight_units": figures.weight_units(wallet.address, before=form.proposal.created_at),
        "wallet": wallet,
        "network": site_network(),
        "apps": app_links(request, form.proposal.get_absolute_url()),
    }
    return render(request, "dao/signing.html", context)


def _ballot(wallet: Wallet, form: CastVote) -> Ballot:
    support, reason = form.cleaned_data["support"], form.cleaned_data["reason"]
    voter = parse_address(wallet.address)
    return relaying.prepare(contracts(), form.proposal, voter, support, reason, timezone.now())
