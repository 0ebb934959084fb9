"""Taking a seat, and giving it up."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import live
from core.refusals import Refusal
from game.stakes import engagements
from game.timers import each_alone
from players import notifications
from players.models import Notification, Player
from rooms import blocking, changing, starting
from rooms.models import Room, Seat
from wallet.ledger import staking

# Nobody has to wait longer than this for others to get ready.
PATIENCE = timedelta(seconds=60)


@transaction.atomic
def join_room(*, room_id: UUID, player: Player, player_bytes: bytes | None = None, now: datetime) -> Seat:
    room = changing.lock(room_id)
    if room.creator == player:
        raise Refusal(_("This is your own room."))
    if earlier := room.seats.filter(player=player).first():
        return earlier
    if room.status in (Room.Status.PLAYING, Room.Status.FINISHED, Room.Status.VOID):
        raise Refusal(_("That game has already started."))
    if room.is_over or now >= room.start_by or (room.creator and not room.creator.is_active):
        raise Refusal(_("That room has closed."))
    if room.status == Room.Status.FULL:
        raise Refusal(_("That room is full."))
    if room.creator_id in blocking.kept_from(player.pk):
        raise Refusal(_("You cannot join this player’s room. Nothing was charged."), code="blocked")
    seat = seat_and_charge(room, player, player_bytes=player_bytes, now=now)
    if room.seats.count() == room.size:
        notifications.end_calls(room.get_absolute_url())  # Its invitations.
        starting.fill(room, now=now)
    changing.save(room)
    return seat


@transaction.atomic
def leave_room(*, room_id: UUID, player: Player, now: datetime) -> None:
    """With the whole stake. A joiner's seat is free again; anyone else who leaves cancels the room."""
    room = changing.lock(room_id)
    seat = room.seats.filter(player=player).first()
    if seat is None or room.is_over:
        return
    if not room.is_waiting or seat.stake is None:
        raise Refusal(_("The room is full, so it is too late to leave."))
    if now >= room.start_by:
        raise Refusal(_("That room has closed."))
    if room.status == Room.Status.FULL and not may_leave_full_room(room, seat, now):
        raise Refusal(_("It is too late to leave. Get ready; if the others take over a minute, you can."))
    if room.status == Room.Status.OPEN and room.creator == player and room.seats.count() > 1:
        raise Refusal(_("Others have joined, so the room can no longer be cancelled."))
    _remove(room, seat, now)


def may_leave_full_room(room: Room, seat: Seat, now: datetime) -> bool:
    """A joiner may after a minute. So may anyone else who is ready, and so is kept waiting by others."""
    is_joiner = room.creator_id not in (None, seat.player_id)
    has_waited = now >= (room.filled_at or room.created_at) + PATIENCE
    return not room.event_page and has_waited and (is_joiner or seat.is_ready)


def banned_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(room__status__in=Room.WAITING, room__event_page="", player__is_active=False)


def remove_banned(*, now: datetime) -> None:
    each_alone(banned_seats(), lambda seat: _remove_banned(seat, now))


@transaction.atomic
def _remove_banned(seat: Seat, now: datetime) -> None:
    room = changing.lock(seat.room_id)
    if banned_seats().filter(pk=seat.pk).exists():
        _remove(room, seat, now)


def _remove(room: Room, seat: Seat, now: datetime) -> None:
    if room.creator_id in (None, seat.player_id):
        _cancel(room, seat, now)
        return
    assert seat.stake is not None
    staking.close_stake(seat.stake, spent_units=0, into=room.pot, now=now)
    seat.delete()
    engagements.release(room.get_absolute_url(), player_ids=[seat.player_id])
    live.tell(seat.player_id)
    if room.status == Room.Status.FULL:
        room.status, room.filled_at = Room.Status.OPEN, None
        # Time for the creator to cancel, rather than pay for a room that did not fill.
        room.start_by = room.due_at = max(room.start_by, now + starting.LEAST_TO_GET_READY)
        room.seats.update(is_ready=False)
        notifications.end_calls(room.get_absolute_url())
    changing.save(room)


def _cancel(room: Room, leaving: Seat, now: datetime) -> None:
    seats = list(room.seats.select_related("stake", "player"))
    for seat in seats:
        assert seat.stake is not None
        staking.close_stake(seat.stake, spent_units=0, into=room.pot, now=now)
    changing.end(room, Room.Status.CANCELLED, at=now)
    notifications.notify(
        [seat.player for seat in seats if seat != leaving],
        Notification.Kind.REWARD,
        key=f"room:{room.pk}:back",
        text=_("%s: The room was cancelled. Your whole stake came back.") % room,
        page=room.get_absolute_url(),
        now=now,
    )


def seat_and_charge(room: Room, player: Player, *, player_bytes: bytes | None = None, now: datetime) -> Seat:
    """The caller holds the ledger's lock."""
    engagements.engage(player, room.get_absolute_url())
    seat = room.seats.create(player=player, player_bytes=player_bytes)
    seat.stake = staking.stake(player=player, units=room.stake_units, key=f"seat:{seat.pk}", now=now)
    seat.address = seat.stake.address
    seat.save()
    return seat
