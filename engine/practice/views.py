from collections.abc import Callable
from functools import partial
from math import ceil
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core import rates
from core.refusals import Refusal
from engine.games import GameType
from engine.models import Mode, Run
from engine.owners import enrol
from engine.practice import ghosts
from engine.practice.opening import open_run
from engine.rules import Terms


def play(request: HttpRequest, game_type: GameType, training: Terms | None = None) -> HttpResponse:
    """Answers a game's Play button. Raises OtherGameRunning only for a game that has training."""
    may_end_running = "confirmed" in request.POST
    return begin(
        request, partial(open_run, game_type=game_type, training=training, may_end_running=may_end_running)
    )


@never_cache
def beat(request: HttpRequest, uid: UUID, seat: int) -> HttpResponse:
    ghost = get_object_or_404(ghosts.finished_runs(), game__uid=uid, seat=min(seat, 10_000))
    game_type = ghost.game.game_type
    if not game_type.has_mode(Mode.GHOST):
        raise Http404
    if ghost.game.mode == Mode.PUZZLE:
        return redirect("today")
    if request.method == "POST":
        return begin(request, partial(ghosts.challenge, ghost))
    limit_ms = ghosts.limit_ms(ghost)
    context = {"ghost": ghost, "game_type": game_type, "limit_s": limit_ms and ceil(limit_ms / 1000)}
    return render(request, "ghost/challenge.html", context)


def begin(request: HttpRequest, service: Callable[..., Run]) -> HttpResponse:
    """Leads to the free run that the service opens for the visitor."""
    try:
        run = service(owner=enrol(request), network=rates.network_of(request), now=timezone.now())
    except Refusal as refusal:
        heading, status = (_("Not just now"), 403) if refusal.code == "off" else (_("Not so fast"), 429)
        return render(request, "refusal.html", {"heading": heading, "message": refusal}, status=status)
    return redirect(run)
