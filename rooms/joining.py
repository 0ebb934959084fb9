"""Taking a seat, and giving it up."""

from datetime import datetime, timedelta
from uuid import UUID

from django.utils.translation import gettext as _

from core import live, locks
from core.refusals import Refusal
from engine.capacity import check_room_for_a_game
from engine.stakes import engagements
from players import notifications
from players.models import Player
from rooms import blocking, changes, leavers, starting, strangers
from rooms.models import Room, Seat
from rooms.reading import seats_of
from wallet.ledger import staking

# Nobody has to wait longer than this for others to get ready.
PATIENCE = timedelta(seconds=60)


@locks.atomic
def join_room(*, room_id: UUID, player: Player, player_bytes: bytes | None = None, now: datetime) -> Seat:
    room = changes.lock(room_id)
    if room.creator_id == player.pk and not room.is_table:
        raise Refusal(_("This is your own room."))
    seats = seats_of(room)
    if earlier := next((seat for seat in seats if seat.player_id == player.pk), None):
        return earlier
    if room.status in (Room.Status.PLAYING, Room.Status.FINISHED, Room.Status.VOID):
        raise Refusal(_("That game has already started."))
    if room.is_over or now >= room.start_by or (room.creator and not room.creator.is_active):
        raise Refusal(_("That room has closed."))
    if room.opens_at and now < room.opens_at:
        raise Refusal(_("Seats are not on sale yet."), code="queued")
    if (taken := len(seats)) >= room.size:
        raise Refusal(_("That room is full."))
    if player.pk in room.removed_ids:
        raise Refusal(_("The host has removed you from this room."), code="removed")
    if room.creator_id in blocking.kept_from(player.pk):
        raise Refusal(_("You cannot join this player’s room. Nothing was charged."), code="blocked")
    strangers.check_joiner(room, player)
    is_last = taken + 1 == room.size
    seat = seat_and_charge(room, player, player_bytes=player_bytes, is_last=is_last, now=now)
    if room.is_table:
        room.seats.update(is_ready=False)
    elif is_last and not room.is_friendly:
        notifications.end_calls(room.get_absolute_url())  # Its invitations.
        starting.fill(room, now=now)
        return seat
    changes.save(room)
    return seat


@locks.atomic
def leave_room(*, room_id: UUID, player: Player, now: datetime) -> None:
    """With the whole stake. A joiner's seat is free again; anyone else who leaves cancels the room."""
    room = changes.lock(room_id)
    seat = room.seats.filter(player=player).first()
    if seat is None or room.is_over:
        return
    if not room.is_waiting or room.event:
        raise Refusal(_("The room is full, so it is too late to leave."))
    if now >= room.start_by:
        raise Refusal(_("That room has closed."))
    if room.status == Room.Status.FULL and not may_leave_full_room(room, seat, now):
        raise Refusal(_("It is too late to leave. Get ready; if the others take over a minute, you can."))
    if room.is_friendly and room.creator == player:
        heir = room.seats.filter(player__bot=None).exclude(pk=seat.pk).first()
        if heir is None:
            _cancel(room, player.pk, now)
            return
        room.creator = heir.player
        live.tell(heir.player_id)
    if room.status == Room.Status.OPEN and _belongs_to(room, seat) and room.seats.count() > 1:
        raise Refusal(_("Others have joined, so the room can no longer be cancelled."))
    _remove(room, seat, now)


def may_leave_full_room(room: Room, seat: Seat, now: datetime) -> bool:
    """A joiner may after a minute. So may anyone else who is ready, and so is kept waiting by others."""
    is_joiner = room.creator_id not in (None, seat.player_id)
    return not room.event and now >= patience_ends_at(room) and (is_joiner or seat.is_ready)


def patience_ends_at(room: Room) -> datetime:
    return (room.filled_at or room.created_at) + PATIENCE


@locks.atomic
def call_off(*, room_id: UUID, player: Player, now: datetime) -> None:
    """For a table, whose creator need not have a seat."""
    room = changes.lock(room_id)
    if room.is_over:
        return
    others = room.seats.filter(player__bot=None).exclude(player=player)
    if room.creator != player or not room.is_waiting or others.exists():
        raise Refusal(_("Only the host can call a table off, and only until someone else sits down."))
    _cancel(room, player.pk, now)


@locks.atomic
def send_away(*, room_id: UUID, host: Player, player_id: int, now: datetime) -> None:
    """A person cannot come back. In a room for tickets, a host could use this to choose weak rivals."""
    room = changes.lock(room_id)
    if room.creator != host or not (room.is_free and room.is_waiting):
        raise Refusal(_("Only the host of a free room can remove a player, and only before the start."))
    if seat := room.seats.filter(player=player_id).exclude(player=host).first():
        room.bots_wanted = ""
        room.removed_ids += [] if hasattr(seat.player, "bot") else [player_id]
        _remove(room, seat, now)


@locks.atomic
def remove_banned(*, room_id: UUID, now: datetime) -> None:
    """They get their tickets back. An event decides for itself what becomes of its banned players."""
    room = changes.lock(room_id)
    if room.is_waiting and room.creator and not room.creator.is_active:
        _cancel(room, room.creator.pk, now)
    for seat in room.seats.filter(player__is_active=False):
        if room.is_waiting and not room.event:
            _remove(room, seat, now)


def _belongs_to(room: Room, seat: Seat) -> bool:
    """Return True if the room cannot go on without this seat."""
    if room.is_matched:
        return not room.seats.filter(player__bot=None).exclude(pk=seat.pk).exists()
    return not room.is_table and room.creator_id in (None, seat.player_id)


def _remove(room: Room, seat: Seat, now: datetime) -> None:
    if _belongs_to(room, seat):
        _cancel(room, seat.player_id, now)
        return
    changes.refund(room, seat, now=now)
    seat.delete()
    engagements.release(room.contest, player_ids=[seat.player_id])
    live.tell(seat.player_id)
    if room.status == Room.Status.FULL:
        room.status, room.filled_at = Room.Status.OPEN, None
        # Time for the creator to cancel, rather than pay for a room that did not fill.
        room.start_by = max(room.start_by, now + starting.LEAST_TO_GET_READY)
        notifications.end_calls(room.get_absolute_url())
    if room.needs_ready:
        room.seats.update(is_ready=False)
    changes.save(room)


def _cancel(room: Room, by_id: int, now: datetime) -> None:
    seats = list(room.seats.select_related("stake", "player"))
    for seat in seats:
        changes.refund(room, seat, now=now)
    changes.end(room, Room.Status.CANCELLED, at=now)
    others = [seat for seat in seats if seat.player_id != by_id]
    changes.tell_of_refund(
        room,
        others,
        lambda: (
            _("The room was cancelled.")
            if room.is_free
            else _("The room was cancelled. Your whole stake came back.")
        ),
        now=now,
    )


def seat_and_charge(
    room: Room, player: Player, *, player_bytes: bytes | None = None, is_last: bool = False, now: datetime
) -> Seat:
    """The caller holds the room's lock."""
    if not (room.is_friendly and room.creator == player):
        leavers.check(player, room.game_type, now=now)
    if room.is_free:
        check_room_for_a_game(is_last_seat=is_last, is_free_room=True)
        live.tell(player.pk)
        return room.seats.create(player=player, player_bytes=player_bytes)
    engagements.engage(player, room.contest, is_last_seat=is_last)
    seat = room.seats.create(player=player, player_bytes=player_bytes)
    seat.stake = staking.stake(player=player, units=room.stake_units, key=f"seat:{seat.pk}", now=now)
    seat.address = seat.stake.address
    seat.save(update_fields=["stake", "address"])
    live.tell(player.pk)
    return seat
