"""The reads that nearly every page and step of a room makes."""

from collections.abc import Callable
from functools import cache
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from core import prepared
from rooms.models import Room, Seat


def room_with_game(room_id: UUID) -> Room:
    if room := prepared.first(_rooms_with_game(room_id)):
        return room
    raise Room.DoesNotExist(f"No room has the id {room_id}.")


@prepared.objects("game")
def _rooms_with_game(room_id: UUID) -> QuerySet[Room]:
    return Room.objects.filter(pk=room_id)


def seats_of(room: Room, *related: str) -> list[Seat]:
    """`related` is as for `select_related`."""
    seats = _seats_with(related)(room.pk)
    for seat in seats:
        seat.room = room
    return seats


@cache
def _seats_with(related: tuple[str, ...]) -> Callable[[UUID], list[Seat]]:
    @prepared.objects(*related)
    def seats(room_id: UUID) -> QuerySet[Seat]:
        return Seat.objects.filter(room=room_id)

    return seats


def has_seat(room_id: UUID, player_id: int) -> bool:
    return bool(_seat_ids(room_id, player_id))


@prepared.rows
def _seat_ids(room_id: UUID, player_id: int) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(room=room_id, player=player_id).values_list("pk")
