"""Once everyone is ready, a match waits for its boards, and then counts down."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import live, locks, prepared
from engine.outages import heartbeat
from engine.runs import log
from players import delays, notifications
from rooms import changes
from rooms.models import MAX_BOARDS_WAIT, MAX_EXTENSION_S, Room, Seat
from rooms.reading import seats_of


def wait_for_boards(room: Room, *, now: datetime) -> None:
    """Until the countdown begins, the game's `started_at` is the latest start. The caller holds the lock."""
    room.outages_counted_at = now = heartbeat.caught_up(now)
    room.boards_by = now + MAX_BOARDS_WAIT if _is_any_board_missing(room.pk) else None
    _schedule(room, (room.boards_by or now) + room.game_type.countdown, now)


def board_connected(*, room_id: UUID, player_id: int, now: datetime) -> None:
    Seat.objects.filter(room=room_id, player=player_id).update(has_board=True)
    if not _is_any_board_missing(room_id):
        begin_if_due(room_id=room_id, now=now)


@locks.atomic
def begin_if_due(*, room_id: UUID, now: datetime) -> None:
    until = heartbeat.up_until(now)
    room = changes.lock(room_id)
    if room.boards_by is None:
        return
    if _is_any_board_missing(room_id):
        outage_end = heartbeat.last_outage_end()
        if outage_end and outage_end > room.outages_counted_at:
            wait_for_boards(room, now=now)
            return
        if until < room.boards_by:
            return
        if delays.is_everyone_excused(now=now) and room.extended_s < MAX_EXTENSION_S:
            room.extended_s = min(room.extended_s + MAX_BOARDS_WAIT.seconds, MAX_EXTENSION_S)
            wait_for_boards(room, now=now)
            _tell_boards(room)
            return
    room.boards_by, now = None, heartbeat.caught_up(now)
    _schedule(room, now + room.game_type.countdown, now)
    _tell_boards(room)


def _tell_boards(room: Room) -> None:
    for run in {run.log_id: run for run in room.game.runs.all()}.values():
        log.announce_clock(run)


def _is_any_board_missing(room_id: UUID) -> bool:
    return bool(_missing_boards(room_id))


@prepared.rows
def _missing_boards(room_id: UUID) -> QuerySet[Seat, Any]:
    return Seat.objects.filter(
        room=room_id, run__isnull=False, has_board=False, player__bot=None
    ).values_list("pk")


def _schedule(room: Room, starts_at: datetime, now: datetime) -> None:
    game = room.game
    game.started_at, game.pauses, game.cut_ms = starts_at, [], None
    game.save(update_fields=["started_at", "pauses", "cut_ms"])
    ends_at = game.instant(room.match.duration_ms)
    changes.save(room)
    live.publish(room.topic, standings=[], ends_at=ends_at.isoformat())
    notifications.call(
        [seat.player for seat in seats_of(room, "player") if seat.run_id],
        key=f"room:{room.pk}",
        text=lambda: _("Your game is starting."),
        page=room.get_absolute_url(),
        starts_at=game.instant(room.game_type.lead_in_ms),
        until=ends_at,
        now=now,
    )
