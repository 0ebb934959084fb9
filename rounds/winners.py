"""The winners of past rounds, by game and by day."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from engine import games
from engine.models import Mode
from rounds.models import Round

PER_PAGE = 20


class Choice(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"), required=False, choices=lambda: [("", _("All games")), *games.choices(Mode.DAILY)]
    )
    day = forms.DateField(
        label=_("Day"),
        required=False,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": _("Give the day as year-month-day, such as 2030-01-31.")},
    )


def page(request: HttpRequest, game_key: str = "") -> HttpResponse:
    """A round's day is the one on which it closed, in the site's time zone."""
    form = Choice({"game": game_key, **request.GET.dict()})
    is_valid, key, day = form.is_valid(), form.cleaned_data.get("game"), form.cleaned_data.get("day")
    keys = [each.key for each in games.fitting(Mode.DAILY) if is_valid and key in ("", each.key)]
    rounds = Round.objects.filter(game_key__in=keys).exclude(record=None).order_by("-closes_at", "-pk")
    if day:
        rounds = rounds.filter(closes_at__date=day)
    past = Paginator(rounds, PER_PAGE).get_page(request.GET.get("page"))
    game_type = games.get(key) if key else None
    context = {"form": form, "past": past, "game_type": game_type}
    return render(request, "rounds/past.html", context, status=400 if form.errors else 200)


def of_game(request: HttpRequest, game_key: str = "") -> HttpResponse:
    return page(request, games.get_or_404(game_key, Mode.DAILY).key)
