"""The views behind the buttons of an event's page."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from players import visitors
from players.actions import action_on, showing_refusal
from players.models import Player
from tournaments import bots, gifts, intervening, reminders, repeating, subscribing
from tournaments.forms import GiftForm
from tournaments.models import Event

PRESSES_A_MINUTE = 10


@action_on(Event, for_guests=True)
def withdraw(request: HttpRequest, event: Event, player: Player) -> None:
    subscribing.withdraw(event_id=event.pk, player=player, now=timezone.now())


@action_on(Event)
def call_off(request: HttpRequest, event: Event, player: Player) -> None:
    intervening.cancel(event_id=event.pk, creator=player, now=timezone.now())


@action_on(Event)
def fill_with_bots(request: HttpRequest, event: Event, player: Player) -> None:
    strength = request.POST.get("strength", "")
    bots.ask_for_bots(event_id=event.pk, player=player, strength=strength, now=timezone.now())


@action_on(Event, for_guests=True)
def pause(request: HttpRequest, event: Event, player: Player) -> None:
    visitors.check_rate(request, "pause", PRESSES_A_MINUTE)
    is_paused = "back" not in request.POST
    subscribing.set_paused(event_id=event.pk, player=player, is_paused=is_paused, now=timezone.now())


@action_on(Event)
def stop_repeating(request: HttpRequest, event: Event, player: Player) -> None:
    repeating.stop(event_id=event.pk, creator=player)


@require_POST
def remind(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    with showing_refusal(request):
        visitors.check_rate(request, "reminder", PRESSES_A_MINUTE)
        player, is_wanted = visitors.welcome(request), "stop" not in request.POST
        reminders.choose(event_id=event.pk, player=player, is_wanted=is_wanted, now=timezone.now())
    return redirect(event)


@never_cache
def add_prize(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event, form = get_object_or_404(Event, pk=event_id), GiftForm(request)

    def add(player: Player) -> object:
        chosen = {name: form.cleaned_data[name] for name in ("tickets", "once", "revision")}
        return gifts.add(event_id=event.pk, player=player, now=timezone.now(), **chosen)

    if form.attempt(add):
        messages.success(request, _("Thank you. Your tickets are in the pot."))
        return redirect(event)
    context = {"event": event, "form": form}
    return render(request, "tournaments/add_prize.html", context, status=400 if form.errors else 200)
