"""The race's own page: choosing a wizard, and the ways to race."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from core.refusals import Refusal
from engine import games, switches
from players import visitors
from players.models import Player
from race import names
from race.collection import flying, owning
from race.forms import DEFAULTS, RaceForm
from race.models import Choice
from rooms import friendly, matching
from rooms.friendly_views import ROOMS_A_MINUTE
from rooms.models import Room
from wallet.extensions import installing

CHOSEN = ("wizard", "spell1", "spell2")
MAX_WIZARDS = 60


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
    game_type, address = games.get("race"), owning.address_of(request.user.pk)
    context = {
        "form": form,
        "chosen": values | getattr(form, "cleaned_data", {}),
        "kinds": names.kinds(),
        "has_collection": installing.is_offered(owning.EXTENSION),
        "own_wizards": owning.wizards_of(address).prefetch_related("items")[:MAX_WIZARDS] if address else [],
        "own_wizard": owning.chosen_wizard(request.user) if isinstance(request.user, Player) else None,
        "game_type": game_type,
        "is_paid": switches.is_paid(game_type),
    }
    return render(request, "race/home.html", context, status=400 if form.errors else 200)


def _go(request: HttpRequest, data: dict[str, Any]) -> Room | None:
    visitors.check_rate(request, "race", 2 * ROOMS_A_MINUTE)
    player, game_type, now = visitors.welcome(request), games.get("race"), timezone.now()
    chosen = {name: data[name] for name in CHOSEN}
    if data["own"] is not None:
        chosen["prefers_loan"] = not data["own"]
        chosen["own"] = owning.wizards_of(owning.address_of(player.pk)).filter(token_id=data["own"]).first()
        if data["own"] and not chosen["own"]:
            raise Refusal(_("That wizard is not in your wallet."))
    Choice.objects.update_or_create(player=player, defaults=chosen)
    match data["way"]:
        case "practice":
            return friendly.against_a_bot(player, game_type, data["strength"], now=now)
        case "matched":
            flying.check_ready(player)
            return matching.find_room(player, game_type, player_bytes=data["player_bytes"], now=now)
        case "friend":
            return friendly.open_room(host=player, game_key=game_type.key, now=now)
    messages.success(request, _("Saved."))
    return None
