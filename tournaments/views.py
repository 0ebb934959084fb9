"""An event has one address for all of its life: subscribing, the draw, and the prizes."""

from functools import cache, partial
from typing import Any
from uuid import UUID

from django.db.models import Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from core import parts, prepared
from engine import ratings, records
from engine.models import Prize, Rating, Record
from players.models import Player
from players.names import shown_name
from players.visitors import visitor_id, visitor_of
from rooms import chat_views
from rooms.chat import Channel
from tournaments import (
    calendars,
    charts,
    editing,
    entry_keys,
    history,
    intervening,
    lookups,
    names,
    paying,
    reading,
    subscribing,
)
from tournaments.forms import SubscribeForm
from tournaments.models import Event, Match, Slot, Status, Subscription, Tournament

MAX_LISTED = 64
MAX_SPONSORS = 10
MAX_PATH = 12


@parts.shared
@never_cache
def event_page(request: HttpRequest, event_id: UUID) -> HttpResponse:
    event, now = prepared.first(reading.events(event_id)), timezone.now()
    if event is None:
        raise Http404
    form, entry_key = SubscribeForm(request, event), entry_keys.of_visitor(request, event)

    def subscribe(player: Player) -> Subscription:
        chosen = {name: form.cleaned_data[name] for name in ("up_front", "revision")}
        return subscribing.subscribe(event_id=event.pk, player=player, entry_key=entry_key, now=now, **chosen)

    if form.attempt(subscribe):
        return redirect(event)
    tournaments = reading.tournaments(event.pk)
    for each in tournaments:
        each.event = event
    begun = [each for each in tournaments if each.seeding or each.status == Status.RUNNING]
    shown = next((each for each in begun if str(each.number) == request.GET.get("tournament")), None)
    shown = shown or (begun[-1] if begun else None)
    own = prepared.first(reading.subscriptions(event.pk, visitor_id(request) or 0))
    taken = reading.places_taken(event.pk)[0]
    pots = cache(partial(history.pots_of, event))
    context: dict[str, Any] = {
        "event": event,
        "game_type": event.game_type,
        "form": form,
        "own": own,
        "taken": taken,
        "is_full": taken >= event.places and subscribing.is_full(event),
        "entrants": cache(partial(_entrants, event)),
        "schedule": lambda: [(each, pots().by_tournament.get(each.pk, 0)) for each in tournaments],
        "pots": pots,
        "begun": begun,
        "shown": shown,
        "may_be_joined": event.status == Status.OPEN or subscribing.may_be_joined(event, now),
        "gifts": cache(partial(_gifts, event)),
        "is_locked_out": event.is_private and not (entry_key or own),
        "link": event.get_absolute_url() + (f"?key={event.entry_key}" if event.is_private else ""),
    }
    if visitor := visitor_of(request):
        context |= _visitors_part(request, event, visitor, own)
    if any(each.status == Status.FINISHED for each in tournaments):
        context |= _prizes(event, own)
    if event.status == Status.OPEN:
        context["clash"] = lookups.clashing_with(event, visitor_id(request))
    if own:
        context |= _own_part(event, own, shown)
        context["has_more"] = any(each.status == Status.OPEN for each in tournaments)
    if shown:
        context |= charts.context(shown, request.GET.get("round", ""))
        context["standings"] = charts.standings(event)
    return render(request, "tournaments/event.html", context, status=400 if form.errors else 200)


def _visitors_part(
    request: HttpRequest, event: Event, visitor: Player, own: Subscription | None
) -> dict[str, Any]:
    is_creator = visitor.pk == event.creator_id
    found = {
        "is_creator": is_creator,
        "may_call_off": is_creator and intervening.may_call_off(event, visitor),
        "may_edit": is_creator and not editing.obstacle(event, visitor, timezone.now()),
        "is_reminded": event.status == Status.OPEN and event.reminders.filter(player=visitor).exists(),
    }
    has_chat = (is_creator or (own and not own.is_disqualified)) and "X-Live" not in request.headers
    return found | (chat_views.context(request, Channel("event", event.pk)) if has_chat else {})


def _gifts(event: Event) -> list[tuple[str, int]]:
    """By sponsor, the most generous first."""
    added = event.gifts.exclude(stake__spent_units=0).values_list("stake__player__username")
    return list(added.annotate(units=Sum("stake__units")).order_by("-units")[:MAX_SPONSORS])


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
        "settled_hash": prizes
        and Record.objects.filter(pk=event.record_id or 0).values_list("sha256", flat=True).first(),
    }


def _own_part(event: Event, own: Subscription, shown: Tournament | None) -> dict[str, Any]:
    fees, slots = reading.fees(own.pk), reading.slots(own.pk)
    called = [
        slot.match.room for slot in slots if slot.match.state == Match.State.CALLED and not slot.outcome
    ]
    next_room = next((room for room in called if room and not room.is_over), None)
    return {
        "advance_units": sum(units for slot, units in fees if slot is None),
        "paid_units": sum(units for slot, units in fees if slot),
        "next_room": next_room,
        "is_unpaid": next_room is not None and bool(reading.unpaid_seats(next_room.pk, own.player_id)),
        "path": _path(event, [slot for slot in slots if shown and slot.match.tournament_id == shown.pk]),
    }


def _path(event: Event, slots: list[Slot]) -> list[tuple[str, Slot]]:
    """An arena has no rounds, so its latest matches go by the rival's name."""
    if not event.style.is_timed:
        return [(names.match_name(event.format, slot.match), slot) for slot in slots]
    slots = slots[-MAX_PATH:]
    others = Slot.objects.filter(match__in=[slot.match_id for slot in slots])
    others = others.exclude(pk__in=[slot.pk for slot in slots])
    rivals = dict(others.values_list("match", "subscription__player__username"))
    return [(shown_name(rivals[slot.match_id]), slot) for slot in slots]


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
