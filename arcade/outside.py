"""The pages of the games that other sites host."""

from urllib.parse import urlsplit

from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import cache_control, never_cache

from arcade.models import OutsideGame


# Any host, since a game's address often leads on to another. The frame's sandbox is what guards the site.
@csp_update({"frame-src": ["https:"]})  # type: ignore[arg-type]
@never_cache
def page(request: HttpRequest, game_id: int) -> HttpResponse:
    game = get_object_or_404(OutsideGame, pk=game_id)
    return render(request, "arcade/outside.html", {"game": game, "host": urlsplit(game.address).hostname})


@cache_control(public=True, max_age=7 * 24 * 3600)
def picture(request: HttpRequest, game_id: int) -> HttpResponse:
    return HttpResponse(bytes(get_object_or_404(OutsideGame, pk=game_id).webp), "image/webp")
