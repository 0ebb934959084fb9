"""Votes by signature for any client. The signature is the proof, so there is no login and no CSRF token."""

import json
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_GET, require_http_methods

from core import rates
from core.refusals import Refusal
from dao import operator, relaying
from dao.models import Proposal, SignedVote
from dao.pages.ballot_forms import BallotForm, SignedBallotForm, VoterForm
from wallet.actions.reasons import reason_for
from wallet.chain.client import ChainError

# The first is for requests that can reach the node.
RATE, STATUS_RATE = "30/minute;300/day", "120/minute"
MAX_BODY_BYTES = 8192
STATUSES = {"not_found": HTTPStatus.NOT_FOUND, "too_fast": HTTPStatus.TOO_MANY_REQUESTS}


def answers_client(view: Callable[[HttpRequest, Proposal], dict[str, Any]]) -> Callable[..., HttpResponse]:
    @never_cache
    @wraps(view)
    def answering(request: HttpRequest, proposal_id: str) -> HttpResponse:
        try:
            if not (proposal := Proposal.objects.filter(pk=proposal_id).first()):
                raise Refusal(_("The site knows no such proposal."), code="not_found")
            return JsonResponse(view(request, proposal))
        except Refusal as refusal:
            status = STATUSES.get(refusal.code, HTTPStatus.BAD_REQUEST)
            return JsonResponse({"error": str(refusal), "code": refusal.code}, status=status)
        except ChainError as error:
            answer = {"error": reason_for(error), "code": "node_down"}
            return JsonResponse(answer, status=HTTPStatus.SERVICE_UNAVAILABLE)

    return answering


@require_GET
@answers_client
def ballot(request: HttpRequest, proposal: Proposal) -> dict[str, Any]:
    _check_rate(request, RATE, "ballot")
    return BallotForm(request.GET).prepare(proposal, timezone.now()).typed_data()


@csrf_exempt
@require_http_methods(["GET", "POST"])
@answers_client
def signed_vote(request: HttpRequest, proposal: Proposal) -> dict[str, Any]:
    if request.method == "GET":
        _check_rate(request, STATUS_RATE, "vote status")
        return _status(proposal, VoterForm(request.GET).checked()["voter"])
    _check_rate(request, RATE, "ballot")
    form = SignedBallotForm(_body(request))
    form.accept(proposal, timezone.now())
    return _status(proposal, form.cleaned_data["voter"])


def _check_rate(request: HttpRequest, rate: str, action: str) -> None:
    if not rates.allow(rate, action, rates.network_of(request)):
        raise Refusal(_("That is too many requests. Try again later."), code="too_fast")


def _body(request: HttpRequest) -> dict[str, str]:
    try:
        sent = json.loads(request.read(MAX_BODY_BYTES))
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict) or not all(isinstance(each, str | int) for each in sent.values()):
        raise Refusal(_("Send a JSON object of texts and whole numbers, of at most 8 kB."), code="malformed")
    return {name: str(each) for name, each in sent.items()}


def _status(proposal: Proposal, voter: str) -> dict[str, Any]:
    if vote := proposal.votes.filter(voter=voter).first():
        return {"status": SignedVote.Status.COUNTED, "support": vote.support}
    if not (signed := SignedVote.objects.filter(proposal_id=proposal.pk, voter=voter).first()):
        return {"status": "none"}
    problem = signed.problem
    if signed.status == SignedVote.Status.WAITING and not operator.can_send():
        problem = str(relaying.CANNOT_SEND)
    return {"status": signed.status, "support": signed.support} | ({"problem": problem} if problem else {})
