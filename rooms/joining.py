"""Taking a seat, and giving it up."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from game.stakes import engagements
from players.models import Player
from players.refusals import Refusal
from rooms import changing, starting
from rooms.models import Room, Seat
from wallet.ledger import staking


@transaction.atomic
def join_room(*, room_id: UUID, player: Player, player_bytes: bytes | None = None, now: datetime) -> Seat:
    room = changing.lock(room_id)
    if room.creator == player:
        raise Refusal(_("This is your own room."))
    if earlier := room.seats.filter(player=player).first():
        return earlier
    if room.status in (Room.Status.PLAYING, Room.Status.FINISHED, Room.Status.VOID):
        raise Refusal(_("That game has already started."))
    if room.is_over or now >= room.start_by:
        raise Refusal(_("That room has closed."))
    if room.status == Room.Status.FULL:
        raise Refusal(_("That room is full."))
    seat = seat_and_charge(room, player, player_bytes=player_bytes, now=now)
    if room.seats.count() == room.size:
        starting.fill(room, now=now)
    changing.save(room)
    return seat


@transaction.atomic
def leave_room(*, room_id: UUID, player: Player, now: datetime) -> None:
    """With the whole stake. A creator may leave only an empty room, which cancels it."""
    room = changing.lock(room_id)
    seat = room.seats.filter(player=player).first()
    if seat is None or room.is_over:
        return
    if room.status != Room.Status.OPEN or seat.stake is None:
        raise Refusal(_("The room is full, so it is too late to leave."))
    if now >= room.start_by:
        raise Refusal(_("That room has closed."))
    if room.creator == player and room.seats.count() > 1:
        raise Refusal(_("Others have joined, so the room can no longer be cancelled."))
    staking.close_stake(seat.stake, spent_units=0, into=room.pot, now=now)
    if room.creator == player:
        changing.end(room, Room.Status.CANCELLED, at=now)
    else:
        seat.delete()
        engagements.release(room.get_absolute_url(), player_ids=[player.pk])
        changing.save(room)


def seat_and_charge(room: Room, player: Player, *, player_bytes: bytes | None = None, now: datetime) -> Seat:
    """The caller holds the ledger's lock."""
    engagements.engage(player, room.get_absolute_url())
    seat = room.seats.create(player=player, player_bytes=player_bytes)
    seat.stake = staking.stake(player=player, units=room.stake_units, key=f"seat:{seat.pk}", now=now)
    seat.address = seat.stake.address
    seat.save()
    return seat
