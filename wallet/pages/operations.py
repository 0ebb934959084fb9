"""An action's form, and the panel in which its operation is reviewed, sent and followed."""

import re
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from eth_utils.address import to_checksum_address

from players.refusals import Refusal
from wallet.actions import sending
from wallet.actions.following import follow
from wallet.actions.models import Operation
from wallet.actions.plans import Action, Actor, propose
from wallet.actions.reasons import reason_for
from wallet.bridge.models import Bridge
from wallet.chain.client import ChainError, Reverted
from wallet.models import Wallet
from wallet.network import contracts, site_network
from wallet.pages.connecting import app_links
from wallet.pages.requests import (
    answers_script,
    check_rate,
    next_url,
    player_of,
    posted_signature,
    render_live,
    wallet_required,
)

RATE = "60/minute"


@wallet_required
def act(request: HttpRequest, wallet: Wallet, action: type[Action], **initial: Any) -> HttpResponse:
    """Route an action with `path(…, act, {"action": MyAction})`.

    The path's own arguments become `initial`.
    """
    form = action(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            check_rate(RATE, "propose", wallet.player_id)
            actor = Actor(
                contracts(), player_of(request), to_checksum_address(wallet.address), timezone.now()
            )
            return redirect(propose(form, actor, next_url=next_url(request)))
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        except ChainError as error:
            form.add_error(None, reason_for(error))
    return render(request, "wallet/action.html", {"form": form, "next": next_url(request)})


@never_cache
@login_required
def operation(request: HttpRequest, operation_id: UUID) -> HttpResponse:
    shown = _own(request, operation_id)
    is_practice = Wallet.objects.filter(address=shown.address, is_practice=True).exists()
    if request.method == "POST":
        if is_practice:
            _confirm(request, shown)
        return redirect(shown)
    answering = catch_up([shown])
    blocks = None
    if shown.status == Operation.Status.WAITING and shown.mined_block and settings.CONFIRMATIONS:
        blocks = max(0, min(settings.CONFIRMATIONS, (Bridge.get().head_block or 0) - shown.mined_block))
    context = {
        "operation": shown,
        "plan": shown.plan,
        "is_practice": is_practice,
        "answering": answering,
        "blocks": blocks,
        "confirmations": settings.CONFIRMATIONS,
        "network": site_network(),
        "apps": app_links(request, request.path),
    }
    state = (shown.status, shown.position, shown.reason, shown.transaction_hash, blocks, answering)
    return render_live(request, "operation", context, state=state)


def catch_up(operations: list[Operation]) -> bool:
    """Follow those that may be in flight. False if the node does not answer."""
    if not (moving := [each for each in operations if each.may_be_in_flight]):
        return True
    if not Bridge.get().failures:
        with suppress(ChainError):
            for each in moving:
                follow(contracts(), each, now=timezone.now())
            return True
    return False


@login_required
@answers_script
def next_request(request: HttpRequest, operation_id: UUID, position: int) -> dict[str, Any]:
    """What the browser's wallet is to do for this step: sign a `permit`, send a `transaction`, or nothing."""
    asked, deployment = _own(request, operation_id), contracts()
    check_rate(RATE, "confirm", request.user.pk)
    if not sending.is_due(deployment, asked, position=position, now=timezone.now()):
        return {}
    signed = "signature" in request.POST
    if not signed and (permit := sending.permit_to_sign(deployment, asked)):
        return {"permit": permit}
    try:
        call = sending.ask(deployment, asked, posted_signature(request) if signed else b"")
    except Reverted as error:
        raise Refusal(reason_for(error, asked.plan["reasons"])) from error
    # With the chain's id in it, a wallet that has switched networks meanwhile refuses it.
    return {
        "transaction": call | {"gas": hex(call["gas"]), "chainId": hex(deployment.chain.identity.chain_id)}
    }


@login_required
@answers_script
def sent(request: HttpRequest, operation_id: UUID, position: int) -> dict[str, Any]:
    asked, text = _own(request, operation_id), request.POST.get("hash", "").lower()
    if not re.fullmatch(r"0x[0-9a-f]{64}", text):
        raise Refusal(_("Your wallet did not say what it sent. Look at your history before you try again."))
    sending.note_sent(asked, position=position, transaction_hash=text, now=timezone.now())
    return {}


def _own(request: HttpRequest, operation_id: UUID) -> Operation:
    return get_object_or_404(Operation, pk=operation_id, player=request.user)


def _confirm(request: HttpRequest, confirmed: Operation) -> None:
    try:
        check_rate(RATE, "confirm", request.user.pk)
        sending.send_with_practice_key(contracts(), confirmed, now=timezone.now())
    except Refusal as refusal:
        messages.error(request, str(refusal))
    except ChainError as error:
        messages.error(request, reason_for(error))
