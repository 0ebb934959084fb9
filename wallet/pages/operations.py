"""An action's form, and the panel in which its operation is reviewed, sent and followed."""

import re
from contextlib import suppress
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core.refusals import Refusal
from wallet.actions import sending
from wallet.actions.following import follow
from wallet.actions.plans import Action
from wallet.actions.reasons import reason_for
from wallet.bridge import finality
from wallet.chain.client import ChainError
from wallet.models import Bridge, Operation, Wallet
from wallet.network import contracts, site_network
from wallet.pages.connecting import app_links
from wallet.pages.forms import RATE, begin, form_context, typed_before
from wallet.pages.requests import (
    answers_script,
    check_rate,
    next_url,
    posted_signature,
    render_live,
    wallet_required,
)


@wallet_required
def act(request: HttpRequest, wallet: Wallet, action: type[Action], **initial: Any) -> HttpResponse:
    """Route an action with `path(…, act, {"action": MyAction})`.

    The path's own arguments become `initial`.
    """
    form = action(request.POST if request.method == "POST" else None, initial=typed_before(request) | initial)
    return begin(request, wallet, form, lambda _actor: next_url(request)) or render(
        request, "wallet/action.html", form_context(form, wallet) | {"next": next_url(request)}
    )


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
    network, blocks = site_network(), None
    confirmations = finality.confirmations(network.chain_id) if network else 0
    is_waiting = shown.status == Operation.Status.WAITING and confirmations
    if is_waiting and shown.mined_block and isinstance(confirmations, int):
        blocks = max(0, min(confirmations, (Bridge.get_solo().head_block or 0) - shown.mined_block))
    obstacle = _obstacle(shown)
    context = {
        "obstacle": obstacle,
        "is_wallets_own": shown.form_url.startswith(reverse("wallet")) or not shown.form_url,
        "operation": shown,
        "plan": shown.plan,
        "is_practice": is_practice,
        "answering": answering,
        "blocks": blocks,
        "confirmations": confirmations,
        "network": network,
        "apps": app_links(request, request.path),
    }
    state = (
        shown.status,
        shown.position,
        shown.reason,
        shown.transaction_hash,
        blocks,
        answering,
        shown.is_in_wallet,
        obstacle and obstacle.code,
    )
    return render_live(request, "operation", context, state=state)


def catch_up(operations: list[Operation]) -> bool:
    """Follow those that may be in flight. False if the node does not answer."""
    if not (moving := [each for each in operations if each.may_be_in_flight]):
        return True
    if not Bridge.get_solo().failures:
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
    if asked.is_in_wallet:
        raise Refusal(_("Your wallet has been asked for this already. Answer that request."))
    signed = "signature" in request.POST
    if not signed and (permit := sending.permit_to_sign(deployment, asked)):
        return {"permit": permit}
    signature = posted_signature(request) if signed else b""
    call = sending.ask(deployment, asked, signature, prompted_at=timezone.now())
    # With the chain's id in it, a wallet that has switched networks meanwhile refuses it.
    call["chainId"] = deployment.chain.identity.chain_id
    return {
        "transaction": {name: hex(each) if isinstance(each, int) else each for name, each in call.items()}
    }


@login_required
@answers_script
def sent(request: HttpRequest, operation_id: UUID, position: int) -> dict[str, Any]:
    asked, text = _own(request, operation_id), request.POST.get("hash", "").lower()
    if not re.fullmatch(r"0x[0-9a-f]{64}", text):
        raise Refusal(_("Your wallet did not say what it sent. Look at your history before you try again."))
    sending.note_sent(asked, position=position, transaction_hash=text, now=timezone.now())
    return {}


@login_required
@require_POST
def declined(request: HttpRequest, operation_id: UUID, position: int) -> HttpResponse:
    """From signer.js when the wallet says no, or from a player whose page was reloaded meanwhile."""
    asked = _own(request, operation_id)
    sending.note_declined(asked, position=position)
    return JsonResponse({}) if "script" in request.POST else redirect(asked)


def _obstacle(shown: Operation) -> Refusal | None:
    try:
        if shown.needs_player:
            sending.check_sendable(shown, now=timezone.now())
    except Refusal as refusal:
        return refusal
    return None


def _own(request: HttpRequest, operation_id: UUID) -> Operation:
    return get_object_or_404(Operation, pk=operation_id, player=request.user)


def _confirm(request: HttpRequest, confirmed: Operation) -> None:
    try:
        check_rate(RATE, "confirm", request.user.pk)
        sending.send_with_practice_key(contracts(), confirmed, now=timezone.now())
    except Refusal as refusal:
        if not _obstacle(confirmed):  # The page shows those itself.
            messages.error(request, str(refusal))
    except ChainError as error:
        messages.error(request, reason_for(error))
