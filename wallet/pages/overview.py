"""The wallet page, its faucet, and the purse in the header."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from eth_utils.address import to_checksum_address

from core import rates
from players.models import Player
from wallet import holdings
from wallet.actions import money
from wallet.actions.reasons import reason_for
from wallet.barriers import barrier_of
from wallet.chain.client import ChainError
from wallet.models import Operation, Wallet
from wallet.network import contracts, site_network
from wallet.pages.allowance import give_allowance
from wallet.pages.operations import act, catch_up
from wallet.pages.requests import next_url, player_of, render_live, wallet_required, with_next
from wallet.practice import wallets
from wallet.purse import purse_of

FAUCET_RATE = "3/hour;10/day"
RECENT = timedelta(days=7)
MOST_OPERATIONS = 4


@wallet_required
def overview(request: HttpRequest, wallet: Wallet) -> HttpResponse:
    player, now = player_of(request), timezone.now()
    operations = [
        each
        for each in _recent_operations(player)
        if each.position or each.is_in_wallet or each.status != each.Status.READY
    ]
    live = {
        "purse": purse_of(player),
        "coming": holdings.coming_rewards(wallet.address, now=now),
        "chain": holdings.on_chain(wallet.address),
        "barrier": barrier_of(player, wallet, now=now),
        "is_claiming": any(
            each.status == each.Status.WAITING and each.plan.get("claimed_units") for each in operations
        ),
    }
    state = (live, [(each.pk, each.status, each.position) for each in operations])
    context = live | {
        "operations": operations,
        "form": money.Buy(),
        "next": next_url(request),
        "network": site_network,
    }
    return render_live(request, "overview", context, state=state)


@never_cache
def purse(request: HttpRequest) -> HttpResponse:
    """It asks again by itself while a transaction waits, since the modal may be closed by then."""
    operations = _recent_operations(request.user) if isinstance(request.user, Player) else []
    waiting = any(each.status == each.Status.WAITING for each in operations)
    return render(request, "wallet/header_purse.html", {"purse_is_changing": waiting})


@wallet_required
def faucet(request: HttpRequest, wallet: Wallet) -> HttpResponse:
    if settings.CHAIN_URL or request.method != "POST":
        return act(request, action=money.TakePlayCoin)
    if settings.PRODUCTION:
        give_allowance(request)
    elif not rates.allow(FAUCET_RATE, "faucet", str(wallet.player_id)):
        messages.error(
            request, _("No more play money just now. You can get it 3 times an hour, and 10 times a day.")
        )
    else:
        try:
            address = to_checksum_address(wallet.address)
            wallets.give_gas(contracts(), address)
            wallets.give_play_coin(contracts(), address)
        except ChainError as error:
            messages.error(request, reason_for(error))
        else:
            messages.success(request, _("You got 1000 PLAY!"))
    return redirect(with_next("wallet", next_url(request)))


def _recent_operations(player: Player) -> list[Operation]:
    recent = Operation.objects.filter(
        player=player,
        address__in=Wallet.objects.filter(player=player).values("address"),
        created_at__gt=timezone.now() - RECENT,
    )
    begun = recent.exclude(status=Operation.Status.READY, position=0, nonce=None)
    operations = list(begun.order_by("-created_at")[:MOST_OPERATIONS])
    catch_up(operations)
    return operations
