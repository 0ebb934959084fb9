from datetime import datetime, timedelta
from math import ceil
from uuid import UUID

from django import template
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.formats import number_format

from core import prepared
from engine.games import GameType
from players.models import Player
from rooms.models import Room
from rooms.opening import DURATIONS_S
from rooms.reading import seats_of
from tournaments import outcomes
from tournaments.models import Slot, Status, Tournament

register = template.Library()

# Long enough for the longest match, and the wait before it.
COLLIDES_WITHIN = 2 * timedelta(seconds=max(DURATIONS_S))


@register.simple_tag
def colliding_tournament(player_id: int) -> Tournament | None:
    """The earliest in which this player may be called while a game begun now still lasts."""
    return prepared.first(_colliding(player_id, timezone.now() + COLLIDES_WITHIN))


@prepared.objects("event")
def _colliding(player_id: int, starts_by: datetime) -> QuerySet[Tournament]:
    still_in = Q(status=Status.RUNNING, event__subscriptions__matches_left__gt=0)
    near = Q(status=Status.OPEN, starts_at__lte=starts_by)
    found = Tournament.objects.filter(
        still_in | near, event__subscriptions__player=player_id, event__subscriptions__is_disqualified=False
    )
    return found.order_by("starts_at")[:1]


@register.simple_tag
def match_winners(room: Room) -> list[Player]:
    """Who has won or come through an event's finished match, tie-breaks included. Nobody after a draw."""
    seats = {seat.player_id: seat for seat in seats_of(room, "player", "run__result")}
    players, showings, may_draw = {}, [], False
    for slot in _slots_of(room.pk):
        if (seat := seats.get(slot.subscription.player_id)) and seat.run:
            players[slot.seed], may_draw = (
                seat.player,
                slot.subscription.event.style.may_draw(slot.match.group),
            )
            showings.append(outcomes.Showing(slot.seed, seat.run.result.place, seat.lives_left or 0))
    return [players[seed] for seed in outcomes.winners(showings, room.places, may_draw=may_draw)]


@prepared.objects("subscription__event", "match")
def _slots_of(room_id: UUID) -> QuerySet[Slot]:
    return Slot.objects.filter(match__room=room_id, subscription__is_disqualified=False)


@register.filter
def whole_minutes(length: timedelta) -> int:
    return ceil(length / timedelta(minutes=1))


@register.filter
def whole_points(score: int, game_type: GameType) -> str:
    return number_format(score // game_type.score_scale, force_grouping=True)
