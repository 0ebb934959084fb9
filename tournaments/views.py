"""An event has one address for all of its life: subscribing, the draw, and the prizes."""

from functools import cache, partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from core import parts
from engine import ratings, records
from engine.models import Prize, Rating
from players.actions import action_on
from players.models import Player
from players.visitors import visitor_id
from tournaments import (
    bots,
    calendars,
    charts,
    history,
    intervening,
    lookups,
    matches,
    names,
    paying,
    subscribing,
)
from tournaments.forms import SubscribeForm
from tournaments.models import Event, Match, Status, Subscription, Tournament

MAX_LISTED = 64


@parts.shared
@never_cache
def event_page(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    form = SubscribeForm(request, event)
    if form.attempt(
        lambda player: subscribing.subscribe(
            event_id=event.pk, player=player, up_front=form.cleaned_data["up_front"], now=timezone.now()
        )
    ):
        return redirect(event)
    tournaments = list(event.tournaments.select_related("champion__player"))
    begun = [each for each in tournaments if each.seeding]
    shown = next((each for each in begun if str(each.number) == request.GET.get("tournament")), None)
    shown = shown or (begun[-1] if begun else None)
    own = event.subscriptions.filter(player=visitor_id(request)).first()
    entered, held = event.subscriptions.filter(is_disqualified=False), history.pots_of(event)
    taken = entered.count()
    context: dict[str, Any] = {
        "event": event,
        "game_type": event.game_type,
        "form": form,
        "own": own,
        "taken": taken,
        "is_full": taken >= event.places,
        "entrants": cache(partial(_entrants, event)),
        "schedule": [(each, held.by_tournament.get(each.pk, 0)) for each in tournaments],
        "pots": held,
        "begun": begun,
        "shown": shown,
        "may_call_off": isinstance(request.user, Player) and intervening.may_call_off(event, request.user),
    }
    if any(each.status == Status.FINISHED for each in tournaments):
        context |= _prizes(event, own)
    if event.status == Status.OPEN:
        context["clash"] = lookups.clashing_with(event, visitor_id(request))
    if own:
        context |= _own_part(event, own, shown)
    if shown:
        context |= charts.context(shown, request.GET.get("round", ""))
        context["standings"] = charts.standings(event)
    return render(request, "tournaments/event.html", context, status=400 if form.errors else 200)


def _entrants(event: Event) -> list[tuple[Player, Rating | None]]:
    entered = event.subscriptions.filter(is_disqualified=False).select_related("player__bot")
    players = [each.player for each in entered.order_by("pk")[:MAX_LISTED]]
    return list(zip(players, ratings.beside(players, event.game_key, is_free=event.is_free), strict=True))


def _prizes(event: Event, own: Subscription | None) -> dict[str, Any]:
    prizes = list(
        Prize.objects.filter(contest=event.contest).select_related("player").order_by("payout", "place", "pk")
    )
    own_prizes = [prize for prize in prizes if own and prize.player_id == own.player_id and prize.units]
    return {
        "prizes": [
            (names.prize_name(event, each), each) for each in prizes if each.status != Prize.Status.VOID
        ],
        "own_prizes": own_prizes,
        "shows_prizes": True,
        "is_held": paying.is_held(event),
    }


def _own_part(event: Event, own: Subscription, shown: Tournament | None) -> dict[str, Any]:
    fees = list(own.fees.values_list("slot", "stake__units"))
    slots = list(own.slots.select_related("match__room").order_by("pk"))
    called = [
        slot.match.room for slot in slots if slot.match.state == Match.State.CALLED and not slot.outcome
    ]
    return {
        "advance_units": sum(units for slot, units in fees if slot is None),
        "paid_units": sum(units for slot, units in fees if slot),
        "next_room": next((room for room in called if room and not room.is_over), None),
        "is_unpaid": matches.unpaid_seats(event).filter(player=own.player_id).exists(),
        "has_more": event.tournaments.filter(status=Status.OPEN).exists(),
        "path": [
            (names.match_name(event.format, slot.match), slot)
            for slot in slots
            if shown and slot.match.tournament_id == shown.pk
        ],
    }


def schedule_file(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    address = request.build_absolute_uri(event.get_absolute_url())
    return HttpResponse(
        calendars.schedule_of(event, address=address, now=timezone.now()),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": 'attachment; filename="find-it-first.ics"'},
    )


def record_file(request: HttpRequest, event_id: UUID) -> HttpResponse:
    """Of the whole event or, with `?tournament=N`, of one tournament of a tour."""
    event = get_object_or_404(Event, pk=event_id)
    if number := request.GET.get("tournament"):
        found = next((each.record for each in event.tournaments.all() if str(each.number) == number), None)
        return records.as_file(found, f"{event_id}-{number}")
    return records.as_file(event.record, str(event_id))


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
