from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from core import rates
from core.refusals import Refusal
from engine.games import GameType
from engine.owners import enrol
from engine.practice.opening import open_run
from engine.rules import Terms


def play(request: HttpRequest, game_type: GameType, training: Terms | None = None) -> HttpResponse:
    """Answers a game's Play button. Raises OtherGameRunning only for a game that has training."""
    try:
        run = open_run(
            game_type=game_type,
            owner=enrol(request),
            network=rates.network_of(request),
            training=training,
            may_end_running="confirmed" in request.POST,
            now=timezone.now(),
        )
    except Refusal as refusal:
        return render(request, "refusal.html", {"heading": _("Not so fast"), "message": refusal}, status=429)
    return redirect(run)
