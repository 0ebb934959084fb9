from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core import rates
from core.refusals import Refusal
from game.models import Mode
from game.owners import enrol, owner_of
from game.solo.forms import CustomRunForm
from game.solo.opening import OtherGameRunning, open_run
from game.solo.starting import unfinished_run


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
    return _play(request, is_training=True, **form.cleaned_data)


def _play(request: HttpRequest, **terms: Any) -> HttpResponse:
    try:
        run = open_run(
            owner=enrol(request),
            network=rates.network_of(request),
            now=timezone.now(),
            may_end_running="confirmed" in request.POST,
            **terms,
        )
    except OtherGameRunning as other:
        return render(request, "game/end_running.html", {"running": other.run, **terms})
    except Refusal as refusal:
        return render(request, "refusal.html", {"heading": _("Not so fast"), "message": refusal}, status=429)
    return redirect(run)


def _solo_page(request: HttpRequest, form: CustomRunForm, status: int = 200) -> HttpResponse:
    owner = owner_of(request.user, request.session)
    context = {
        "form": form,
        "recent": owner.results.filter(mode=Mode.SOLO).order_by("-ended_at")[:5],
        "unfinished": unfinished_run(owner),
    }
    return render(request, "game/solo.html", context, status=status)
