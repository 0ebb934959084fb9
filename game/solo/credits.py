from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from engine.models import Mode
from engine.owners import owner_of
from engine.runs import log
from game.pictures.views import PAGE_SIZE, plain_letters
from game.rules import KEY
from game.screen import gallery_of


@never_cache
def deal_credits(request: HttpRequest, run_id: UUID) -> HttpResponse:
    """All that the level deals from, by title. A list of the deal alone would tell whether it has a twin."""
    runs = owner_of(request.user, request.session).runs.select_related("game")
    run = get_object_or_404(runs, pk=run_id, game__game_key=KEY, game__mode=Mode.SOLO)
    if run.game.seed is None:
        return redirect("credits")
    level, order = log.read(run).state.current.difficulty, gallery_of(run.game).order
    pictures = sorted(
        (order[place] for place in range(level)), key=lambda each: (plain_letters(each.shown_title), each.pk)
    )
    page = Paginator(pictures, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "game/deal_credits.html", {"level": level, "page": page})
