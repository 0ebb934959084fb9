"""The reads of an event's page, which all its players load between any two matches."""

from typing import Any
from uuid import UUID

from django.db.models import Count, QuerySet

from core import prepared
from rooms.models import Room, Seat
from tournaments.models import Event, Fee, Match, Slot, Subscription, Tournament


@prepared.objects("creator")
def events(event_id: UUID) -> QuerySet[Event]:
    return Event.objects.filter(pk=event_id)


@prepared.objects("champion__player")
def tournaments(event_id: UUID) -> QuerySet[Tournament]:
    return Tournament.objects.filter(event=event_id)


@prepared.objects()
def latest_match(tournament_id: int) -> QuerySet[Match]:
    return Match.objects.filter(tournament=tournament_id).reverse()[:1]


@prepared.rows
def _places_taken(event_id: UUID) -> QuerySet[Subscription, Any]:
    entered = Subscription.objects.filter(event=event_id, is_disqualified=False)
    return (
        entered.values("event")
        .annotate(everyone=Count("pk"), bots=Count("player__bot"))
        .values_list("everyone", "bots")
        .order_by()
    )


def places_taken(event_id: UUID) -> tuple[int, int]:
    """By everyone, and by bots."""
    return next(((everyone, bots) for everyone, bots in _places_taken(event_id)), (0, 0))


@prepared.objects()
def subscriptions(event_id: UUID, player_id: int) -> QuerySet[Subscription]:
    return Subscription.objects.filter(event=event_id, player=player_id)


@prepared.rows
def fees(subscription_id: int) -> QuerySet[Fee, Any]:
    return Fee.objects.filter(subscription=subscription_id).values_list("slot", "stake__units")


@prepared.objects("match__room")
def slots(subscription_id: int) -> QuerySet[Slot]:
    return Slot.objects.filter(subscription=subscription_id)


@prepared.rows
def unpaid_seats(room_id: UUID, player_id: int) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(room=room_id, player=player_id, is_unpaid=True, room__status=Room.Status.FULL)
    return seats.values_list("pk")
