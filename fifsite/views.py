from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.functional import SimpleLazyObject
from django.views.decorators.cache import never_cache

from core import parts
from engine import games
from engine.models import Mode
from engine.owners import owner_of
from engine.practice.opening import unfinished_run
from fifsite import happening
from players.notification_views import unread_for
from players.visitors import visitor_id


@parts.shared
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    owner, game_type = owner_of(request.user, request.session), games.default()
    context = {
        "game_type": game_type,
        "best": owner.best(game_type.key, Mode.SOLO),
        "unfinished": unfinished_run(owner, game_type),
        "now_on": SimpleLazyObject(lambda: happening.read(now=timezone.now())),
    }
    return render(request, "fifsite/home.html", context)


def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "fifsite/help.html", {"game_type": games.default()})


@never_cache
def own_parts(request: HttpRequest) -> HttpResponse:
    """The visitor's own parts that many pages have. `page` is the one that asks."""
    page = request.GET.get("page", "").replace("\0", "")
    context = {
        "wanted": request.GET.getlist("part"),
        "here": page,
        "unread": SimpleLazyObject(lambda: unread_for(visitor_id(request), page)),
    }
    return render(request, "fifsite/own_parts.html", context)
