from typing import Any
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from game import records, rules
from game.owners import Owner, owner_of
from game.pictures.gallery import Gallery
from game.runs import log
from game.runs.models import MATCH_MODES, Mode, Record, Run
from game.stakes.models import Prize

TRIES_PER_PAGE = 100


@never_cache
def run_page(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """The board while the run lasts, and its result from then on."""
    owner = owner_of(request.user, request.session)
    run = get_object_or_404(owner.runs.select_related("game__edition__bank"), pk=run_id)
    if run.game.mode in (*MATCH_MODES, Mode.POTATO):
        return redirect(run.game)
    if run.is_sealed:
        return _result_page(request, owner, run)
    context = {"run": run, "best": owner.best(run.game.mode), "socket": f"/ws/{run.game.mode}/{run.pk}/"}
    return render(request, [f"game/{run.game.mode}/play.html", "game/play.html"], context)


def record_file(request: HttpRequest, uid: UUID) -> HttpResponse:
    return records.as_file(get_object_or_404(Record, game__uid=uid).text, str(uid))


def tries_with_pictures(run: Run, final: rules.RunState, page: str | None) -> Page[Any]:
    order = Gallery(run.game.edition, run.terms.seed).order
    tries = [(each, None if each.found is None else order[each.found]) for each in final.tries]
    return Paginator(tries, TRIES_PER_PAGE).get_page(page)


def _result_page(request: HttpRequest, owner: Owner, run: Run) -> HttpResponse:
    final = log.read(run).state
    context = {
        "run": run,
        # A staked run has no stored result until it is judged.
        "result": getattr(run, "result", None) or log.result_of(run, final, ranked=False),
        "prize": Prize.objects.filter(page=request.path).first(),
        "best": owner.best(run.game.mode),
        "tries": tries_with_pictures(run, final, request.GET.get("page")),
        "player_bytes": bytes(run.player_bytes or bytes(16)).hex(),
    }
    return render(request, [f"game/{run.game.mode}/result.html", "game/result.html"], context)
