"""The public profile, its badge, and the milestones."""

import re
from operator import attrgetter

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from players import names
from players.models import Player
from progress import badges, milestones, profiles
from progress.models import Stats
from wallet.chain.client import ChainError
from wallet.models import Wallet

GAMES_PER_PAGE = 15


@never_cache
def profile(request: HttpRequest, name: str) -> HttpResponse:
    player, before = named(name), request.GET.get("before", "")
    context = profiles.context(
        player,
        is_own=player == request.user,
        per_page=GAMES_PER_PAGE,
        before=int(before) if re.fullmatch("[0-9]{1,18}", before) else None,
        now=timezone.now(),
    )
    return render(request, "progress/profile.html", context | {"is_paged": bool(before)})


@never_cache
def badge(request: HttpRequest, name: str) -> HttpResponse:
    """Fetched after its profile, which so never waits for the chain."""
    wallet = Wallet.objects.filter(player=named(name)).first()
    try:
        return render(request, "progress/badge.html", {"badge": wallet and badges.badge_of(wallet.address)})
    except ChainError:
        return render(request, "progress/badge.html", {"chain_is_down": True})


@never_cache
def milestones_page(request: HttpRequest) -> HttpResponse:
    visitor = request.user
    stats = profiles.stats_of(visitor, now=timezone.now()) if isinstance(visitor, Player) else Stats()
    progress = milestones.progress_of(stats)
    context = {
        "ahead": milestones.nearest(progress),
        "reached": sorted(
            filter(attrgetter("reached_at"), progress), key=attrgetter("reached_at"), reverse=True
        ),
        "milestone_count": len(progress),
    }
    return render(request, "progress/milestones.html", context)


def named(name: str) -> Player:
    players = Player.objects.filter(is_active=True, guest=None).select_related("bot")
    if "\0" in name:
        raise Http404
    return players.filter(username=name).first() or get_object_or_404(players, likeness=names.likeness(name))
