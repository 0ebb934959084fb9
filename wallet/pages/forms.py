"""From an action's form to its review, and back to the form with what was typed."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from eth_utils.address import to_checksum_address

from core.refusals import Refusal
from wallet.actions.plans import Action, Actor, propose
from wallet.actions.reasons import reason_for
from wallet.chain.client import ChainError
from wallet.models import Operation, Wallet
from wallet.network import contracts
from wallet.pages.requests import check_rate, player_of

RATE = "60/minute"
REFUSED = "refused"


def begin(
    request: HttpRequest, wallet: Wallet, form: Action, next_url: Callable[[Actor], str]
) -> HttpResponse | None:
    """None if the form is to be shown, with whatever is wrong."""
    if form.is_valid():
        try:
            check_rate(RATE, "propose", wallet.player_id)
            actor = Actor(
                contracts(), player_of(request), to_checksum_address(wallet.address), timezone.now()
            )
            return redirect(propose(form, actor, form_url=request.path, next_url=next_url(actor)))
        except Refusal as refusal:
            form.add_error(None, ValidationError(str(refusal), code=REFUSED))
        except ChainError as error:
            form.add_error(None, reason_for(error))
    return None


def form_context(form: Action, wallet: Wallet) -> dict[str, Any]:
    """With an `obstacle` in place of the form, if nothing that could be typed would help."""
    refused = str(form.non_field_errors()[0]) if form.has_error(NON_FIELD_ERRORS, REFUSED) else ""
    if form.is_bound and not refused:
        return {"form": form}
    try:
        form.check_available(wallet, timezone.now())
    except Refusal as refusal:
        return {"form": form, "obstacle": refused or str(refusal)}
    return {"form": form, "obstacle": "" if form.fields else refused}


def typed_before(request: HttpRequest) -> dict[str, str]:
    """What the player typed for the operation that `?edit=` names."""
    try:
        edited = UUID(request.GET.get("edit", ""))
    except ValueError:
        return {}
    own = Operation.objects.filter(pk=edited, player=player_of(request), form_url=request.path)
    return own.values_list("typed", flat=True).first() or {}
