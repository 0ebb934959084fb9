"""The race's own page: choosing a wizard, and the ways to race."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core.refusals import Refusal
from engine import games
from engine.stakes import switches
from players import visitors
from race import names
from race.forms import DEFAULTS, RaceForm
from race.models import Choice
from race.rules.spells import AFFINITIES, BEATS, SPELLS
from race.rules.state import TICK_MS
from rooms import friendly, matching
from rooms.friendly_views import ROOMS_A_MINUTE
from rooms.models import Room

CHOSEN = ("wizard", "spell1", "spell2")


@never_cache
def race_page(request: HttpRequest) -> HttpResponse:
    stored = Choice.objects.filter(player=visitors.visitor_id(request) or 0).values(*CHOSEN).first()
    values: dict[str, Any] = {**DEFAULTS, "way": "practice", **(stored or {})}
    form = RaceForm(values | request.POST.dict() if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(_go(request, form.cleaned_data) or "race")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    game_type = games.get("race")
    context = {
        "form": form,
        "chosen": values | getattr(form, "cleaned_data", {}),
        "kinds": [_kind(number) for number in range(len(AFFINITIES))],
        "game_type": game_type,
        "is_paid": switches.is_paid(game_type),
    }
    return render(request, "race/home.html", context, status=400 if form.errors else 200)


def _go(request: HttpRequest, data: dict[str, Any]) -> Room | None:
    visitors.check_rate(request, "race", 2 * ROOMS_A_MINUTE)
    player, game_type, now = visitors.welcome(request), games.get("race"), timezone.now()
    Choice.objects.update_or_create(player=player, defaults={name: data[name] for name in CHOSEN})
    match data["way"]:
        case "practice":
            return friendly.against_a_bot(player, game_type, data["strength"], now=now)
        case "matched":
            return matching.find_room(player, game_type, player_bytes=data["player_bytes"], now=now)
        case "friend":
            return friendly.open_room(host=player, game_key=game_type.key, now=now)
    messages.success(request, _("Saved. You fly this wizard in every race."))
    return None


def _kind(number: int) -> dict[str, Any]:
    spell = SPELLS[number]
    return {
        "number": number,
        "wizard": names.WIZARDS[number],
        "ability": names.ABILITIES[number],
        "affinity": names.AFFINITIES[number],
        "beats": names.AFFINITIES[AFFINITIES.index(BEATS[AFFINITIES[number]])],
        "spell": names.SPELLS[number],
        "slows_s": spell.power * TICK_MS / 1000,
        "cooldown_s": spell.cooldown * TICK_MS / 1000,
        "portrait": f"race/wizards/{number}.svg",
        "sign": f"race/signs/{number}.svg",
    }
