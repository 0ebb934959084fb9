"""Accounts that may belong to one person. None of it is proof: families and schools share networks."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from core import rates
from ops.models import Sighting
from players.models import Player
from wallet.models import Account, Binding, Kind, Reason, Stake, Transfer, Wallet
from wallet.practice import allowance

KEPT = timedelta(days=90)
MAX_SHOWN = 25  # for each cause


def note_login(request: HttpRequest | None, user: Player, **signal: Any) -> None:
    if request and request.META.get("REMOTE_ADDR"):
        network = rates.disguised(rates.network_of(request))
        Sighting.objects.update_or_create(player=user, network=network, defaults={"seen_at": timezone.now()})


def forget_old(now: datetime) -> None:
    Sighting.objects.filter(seen_at__lt=now - KEPT).delete()
    allowance.forget_networks(now)


def of(player: Player) -> list[tuple[Player, list[str]]]:
    """Each with what the two have in common."""
    own = {*player.stakes.values_list("address", flat=True).distinct()}
    own |= {*Wallet.objects.filter(player=player).values_list("address", flat=True)}
    funders = _sent(to=own, side="source__address")
    causes = {
        _("The same network"): Q(pk__in=_seen_with(player)),
        _("The same wallet"): Q(wallet__address__in=own)
        | Q(pk__in=Stake.objects.filter(address__in=own).values("player")),
        _("Sent them tokens"): Q(wallet__address__in=funders),
        _("Got tokens from them"): Q(wallet__address__in=_sent(by=own, side="target__address")),
        _("Got tokens from the same address"): Q(
            wallet__address__in=_sent(by=funders - own, side="target__address")
        ),
    }
    found = defaultdict[Player, list[str]](list)
    for cause, condition in causes.items():
        for other in Player.objects.filter(condition).exclude(pk=player.pk).order_by("-pk")[:MAX_SHOWN]:
            found[other].append(cause)
    return sorted(found.items(), key=lambda each: -len(each[1]))


def _seen_with(player: Player) -> Any:
    return Sighting.objects.filter(network__in=player.sightings.values("network")).values("player")


def _sent(*, side: str, to: set[str] | None = None, by: set[str] | None = None) -> set[str]:
    """The addresses on that side of plain token transfers, without the site's own contracts."""
    accounts = Account.objects.filter(kind=Kind.TOKENS, address__in=to or by or ())
    transfers = Transfer.objects.filter(
        Q(target__in=accounts) if to else Q(source__in=accounts), reason=Reason.SENT
    )
    contracts = Binding.objects.values_list("addresses", flat=True).first() or {}
    return set(transfers.values_list(side, flat=True).distinct()[:1000]) - {"", *contracts.values()}
