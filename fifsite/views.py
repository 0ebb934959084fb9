from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from game import rules
from game.models import Bank, Mode, Picture
from game.owners import owner_of
from game.solo.starting import unfinished_run

# OpenMoji code points of the pictures that drift behind the home page.
DRIFTING = "1F98A 1F349 1F680 1F419 1F3B8 1F335 1F369 1F98B 1F308 1F438 1F34D 1F451 1F344 1F427"


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    owner = owner_of(request.user, request.session)
    keys = [f"openmoji:{code}" for code in DRIFTING.split()]
    drawings = Picture.objects.filter(bank__kind=Bank.Kind.BUILTIN, key__in=keys, retired_at=None)
    context = {
        "best": owner.best(Mode.SOLO),
        "unfinished": unfinished_run(owner),
        "drifting": sorted(drawings, key=lambda picture: keys.index(picture.key)),
    }
    return render(request, "fifsite/home.html", context)


def help_page(request: HttpRequest) -> HttpResponse:
    chances = [(level, 100 * rules.twin_chance(level)) for level in (11, 20, 50, 100, 500, 1900)]
    return render(request, "fifsite/help.html", {"chances": chances})
