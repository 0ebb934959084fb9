from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from engine import ending, games
from engine.models import LONE_MODES, Prize, Result
from engine.owners import owner_of
from engine.practice import ghosts
from engine.runs import log


@never_cache
def run_page(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """The board while the run lasts, and its result from then on."""
    owner = owner_of(request.user, request.session)
    run = get_object_or_404(
        owner.runs.select_related("game"), pk=run_id, game__game_key__in=games.installed()
    )
    game, game_type = run.game, run.game.game_type
    if game.mode not in LONE_MODES:
        return redirect(game)
    context = {"run": run, "game_type": game_type, "best": owner.best(game.game_key, game.mode)}
    if run.is_sealed:
        side = ending.replay(run, log.moves_of(run))
        side.result.ranked = False
        context |= {
            # A staked run has no stored result until it is judged.
            "result": Result.objects.filter(run=run).first() or side.result,
            "prize": Prize.objects.filter(contest=run.contest).first(),
            "final": side.final.state,
            "player_bytes": side.entry["bytes"],
            **game_type.result_context(run, side.final.state, request.GET.get("page")),
        }
    else:
        context["socket"] = f"/ws/{game.mode}/{run.pk}/"
    if game.ghost:
        context["ghost"] = ghost = ghosts.ghost_of(game)
        context["timeline"] = lambda: ghosts.timeline(ghost)
    page = "result" if run.is_sealed else "play"
    return render(request, [f"{game.mode}/{page}.html", f"engine/{page}.html"], context)
