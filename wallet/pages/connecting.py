"""Connecting a wallet, logging in with one, and letting it go."""

import time
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from allauth.account import app_settings
from allauth.account.adapter import get_adapter
from allauth.account.authentication import get_authentication_records
from allauth.account.internal.flows.login import record_authentication
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from core import rates
from core.refusals import Refusal
from players.models import Player
from wallet import linking, signin
from wallet.actions.reasons import reason_for
from wallet.addresses import parse_address
from wallet.chain.client import ChainError, NodeDown
from wallet.models import Stake, Wallet
from wallet.network import contracts, site_network
from wallet.pages.allowance import give_allowance
from wallet.pages.requests import answers_script, check_rate, next_url, player_of, posted_signature, with_next
from wallet.practice import wallets

SESSION_NONCE = "wallet.nonce"


@never_cache
def connect(request: HttpRequest) -> HttpResponse:
    after = next_url(request)
    context = {"network": site_network(), "next": after, "here": with_next("wallet_connect", after)}
    at_stake = Stake.objects.filter(player=request.user.pk, spent_units=None).exists()
    return render(
        request,
        "wallet/connect.html",
        context | {"apps": app_links(request, str(context["here"])), "at_stake": at_stake},
    )


def app_links(request: HttpRequest, path: str) -> dict[str, str]:
    """Each opens the page in the browser of a wallet app."""
    url = _origin(request) + path
    return {
        "MetaMask": f"https://link.metamask.io/dapp/{url.partition('://')[2]}",
        "Coinbase Wallet": f"https://go.cb-w.com/dapp?cb_url={quote(url, safe='')}",
        "Trust Wallet": f"https://link.trustwallet.com/open_url?coin_id=60&url={quote(url, safe='')}",
    }


@answers_script
def challenge(request: HttpRequest) -> dict[str, Any]:
    if settings.PRODUCTION and not settings.CHAIN_URL:  # No visitor's wallet can reach this chain.
        raise Http404
    check_rate("60/minute", "wallet-challenge", rates.network_of(request))
    player = _visitor(request)
    if player and not _has_just_proved_identity(request, player):
        # A linked wallet is a way to log in, so a borrowed browser must not be enough to add one.
        again = get_adapter(request).get_reauthentication_methods(player)[0]["url"]
        return {"redirect": f"{again}?{urlencode({'next': with_next('wallet_connect', next_url(request))})}"}
    if (network := site_network()) is None:
        raise NodeDown("The site has no chain yet.")
    asked = signin.challenge(
        address=parse_address(request.POST.get("address", "")),
        player=player,
        origin=_origin(request),
        chain_id=network.chain_id,
        now=timezone.now(),
    )
    request.session[SESSION_NONCE] = asked.nonce
    return {"message": "0x" + asked.message.encode().hex()}


@answers_script
def verify(request: HttpRequest) -> dict[str, Any]:
    player, now = _visitor(request), timezone.now()
    address = signin.verify(
        nonce=request.session.pop(SESSION_NONCE, ""),
        signature=posted_signature(request),
        player=player,
        origin=_origin(request),
        now=now,
    )
    if player:
        linking.link(player=player, address=address, now=now)
        messages.success(request, _("Your wallet is connected."))
        return {"redirect": next_url(request) or reverse("wallet")}
    if (wallet := Wallet.objects.filter(address=address).first()) is None:
        raise Refusal(
            _("No account has this wallet yet. Sign up, or log in with your password, and then connect it.")
        )
    record_authentication(request, wallet.player, method="wallet", address=address)
    return {
        "redirect": perform_login(request, wallet.player, redirect_url=next_url(request) or None)["Location"]
    }


@require_POST
@login_required
def use_practice_wallet(request: HttpRequest) -> HttpResponse:
    if settings.CHAIN_URL:
        raise Http404
    try:
        check_rate("10/minute", "practice-wallet", request.user.pk)
        wallets.open_wallet(
            contracts(), player_of(request), now=timezone.now(), play_coin=not settings.PRODUCTION
        )
    except (Refusal, ChainError) as error:
        messages.error(request, reason_for(error) if isinstance(error, ChainError) else str(error))
        return redirect(with_next("wallet_connect", next_url(request)))
    if settings.PRODUCTION:
        give_allowance(request)
    else:
        messages.success(request, _("Your practice wallet is ready, with play money in it."))
    return redirect(next_url(request) or "wallet")


@require_POST
@login_required
def disconnect(request: HttpRequest) -> HttpResponse:
    try:
        linking.unlink(player=player_of(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, _("Disconnected. Your tickets and tokens stay with that wallet."))
    return redirect("wallet_connect")


def _visitor(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def _origin(request: HttpRequest) -> str:
    site = urlsplit(settings.SITE_URL or request.build_absolute_uri("/"))
    return f"{site.scheme}://{site.netloc}"


def _has_just_proved_identity(request: HttpRequest, player: Player) -> bool:
    times = [
        player.date_joined.timestamp(),
        *(each["at"] for each in get_authentication_records(request, player)),
    ]
    return bool(max(times) > time.time() - app_settings.REAUTHENTICATION_TIMEOUT)
