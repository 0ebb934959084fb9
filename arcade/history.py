"""A player's own plays, of one game or of all."""

import json

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from engine import games
from engine.models import Result
from engine.owners import owner_of

PER_PAGE = 20


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    results = owner_of(request.user, request.session).results.order_by("-ended_at", "pk")
    game_type = games.get_or_404(key, "duel") if (key := request.GET.get("game")) else None
    if game_type:
        results = results.filter(game_key=game_type.key)
    found = Paginator(results.prefetch_related("run__game__record"), PER_PAGE).get_page(
        request.GET.get("page")
    )
    lines = [(result, _address_of(result)) for result in found]
    return render(request, "arcade/history.html", {"game_type": game_type, "page": found, "lines": lines})


def _address_of(result: Result) -> str | None:
    """The wallet that the play was for, whichever is linked today. Every format puts it in the record."""
    record = None if result.is_free else getattr(result.run.game, "record", None)
    return json.loads(record.text)["players"][result.run.seat].get("address") if record else None
