from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from engine import games
from engine.models import Mode
from engine.owners import owner_of
from engine.practice.opening import OtherGameRunning, unfinished_run
from engine.practice.views import play
from engine.rules import Terms
from game.rules import KEY
from game.solo.forms import CustomRunForm


@never_cache
def solo(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _play(request)
    return _solo_page(request, CustomRunForm())


@login_required
def custom(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("solo")
    form = CustomRunForm(request.POST)
    if not form.is_valid():
        return _solo_page(request, form, status=400)
    return _play(request, form.cleaned_data)


def _play(request: HttpRequest, training: Terms | None = None) -> HttpResponse:
    try:
        return play(request, games.get(KEY), training)
    except OtherGameRunning as other:
        context = {"running": other.run, "is_training": bool(training), **(training or {})}
        return render(request, "game/end_running.html", context)


def _solo_page(request: HttpRequest, form: CustomRunForm, status: int = 200) -> HttpResponse:
    owner = owner_of(request.user, request.session)
    context = {
        "form": form,
        "game_type": games.get(KEY),
        "recent": owner.results.filter(game_key=KEY, mode=Mode.SOLO).order_by("-ended_at")[:5],
        "unfinished": unfinished_run(owner, games.get(KEY)),
    }
    return render(request, "game/solo.html", context, status=status)
