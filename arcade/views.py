"""The catalogue, and the page of a game that has none of its own."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from arcade.models import OutsideGame
from engine import games, switches
from engine.models import Mode
from engine.owners import owner_of
from engine.practice import opening, views


@never_cache
def catalogue(request: HttpRequest) -> HttpResponse:
    offered = [each for each in games.installed().values() if each.is_on]
    context = {"game_types": offered, "outside_games": OutsideGame.objects.all()}
    return render(request, "arcade/catalogue.html", context)


@never_cache
def game_page(request: HttpRequest, game_key: str) -> HttpResponse:
    if not (game_type := games.get(game_key)).modes:
        raise Http404
    if game_type.get_absolute_url() != request.path:
        return redirect(game_type.get_absolute_url())
    if request.method == "POST" and game_type.has_mode(Mode.SOLO):
        return views.play(request, game_type)
    owner = owner_of(request.user, request.session)
    context = {
        "game_type": game_type,
        "is_paid": switches.is_paid(game_type),
        "best": owner.best(game_key, Mode.SOLO),
        "unfinished": opening.unfinished_run(owner, game_type),
    }
    return render(request, "arcade/game.html", context)
