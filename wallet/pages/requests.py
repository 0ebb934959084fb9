"""What the wallet's views share."""

import hashlib
import re
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, cast
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from core import rates
from core.refusals import Refusal
from players.models import Player
from wallet.actions.reasons import reason_for
from wallet.chain.client import ChainError
from wallet.models import Wallet

LONGEST_SIGNATURE = 8192


def player_of(request: HttpRequest) -> Player:
    return cast(Player, request.user)


def next_url(request: HttpRequest) -> str:
    """Where the visitor wants to end up, if that is a page of this site."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_ours = url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, None)
    return url if is_ours else ""


def with_next(name: str, url: str) -> str:
    return f"{reverse(name)}?{urlencode({'next': url})}" if url else reverse(name)


def wallet_required(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    """Passes the player's wallet after the request, or leads to connecting one."""

    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> Any:
        if wallet := Wallet.objects.filter(player=player_of(request)).first():
            return view(request, wallet, **arguments)
        return redirect(with_next("wallet_connect", next_url(request)))

    return guarded


def answers_script(view: Callable[..., dict[str, Any]]) -> Callable[..., HttpResponse]:
    """For the requests of signer.js, which shows an `error` as it is."""

    @require_POST
    @wraps(view)
    def answering(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return JsonResponse(view(request, **arguments))
        except Refusal as refusal:
            return JsonResponse({"error": str(refusal)}, status=HTTPStatus.BAD_REQUEST)
        except ChainError as error:
            return JsonResponse({"error": reason_for(error)}, status=HTTPStatus.SERVICE_UNAVAILABLE)

    return answering


def check_rate(rate: str, action: str, who: object) -> None:
    if not rates.allow(rate, action, str(who)):
        raise Refusal(_("That is too many tries at once. Wait a minute, then try again."))


def posted_signature(request: HttpRequest) -> bytes:
    text = request.POST.get("signature", "")
    if len(text) > 2 * LONGEST_SIGNATURE or not re.fullmatch(r"0x([0-9a-fA-F]{2})*", text):
        raise Refusal(_("Your wallet gave a signature that cannot be read."))
    return bytes.fromhex(text[2:])


def render_live(request: HttpRequest, name: str, context: dict[str, Any], *, state: object) -> HttpResponse:
    """A panel, or for its poll just the live part, and that only if `state` is no longer what was seen."""
    digest = hashlib.sha256(repr(state).encode()).hexdigest()[:16]
    seen = request.GET.get("seen") if request.headers.get("HX-Request") else None
    if seen == digest:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    template = f"wallet/{name}_live.html" if seen else f"wallet/{name}.html"
    return trigger_client_event(render(request, template, context | {"digest": digest}), "purse-changed")
