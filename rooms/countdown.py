"""Once everyone is ready, a match waits for its boards, and then counts down."""

from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from core import live
from game.outages import heartbeat
from game.runs import boards
from game.runs.consumer import announce_change
from players import notifications
from rooms import changing
from rooms.models import Room, Seat

COUNTDOWN = timedelta(seconds=5)


def wait_for_boards(room: Room, *, now: datetime) -> None:
    """Until the countdown begins, the game's `started_at` is the latest start. The caller holds the lock."""
    room.outages_counted_at = now
    room.boards_by = now + boards.MAX_WAIT if _is_any_board_missing(room.pk) else None
    _schedule(room, (room.boards_by or now) + COUNTDOWN, now)


def board_connected(*, room_id: UUID, player_id: int, now: datetime) -> None:
    Seat.objects.filter(room=room_id, player=player_id).update(has_board=True)
    if not _is_any_board_missing(room_id):
        begin_if_due(room_id=room_id, now=now)


@transaction.atomic
def begin_if_due(*, room_id: UUID, now: datetime) -> None:
    up_at = heartbeat.last_beat()  # Before the outages, which only a later beat can have recorded.
    room = changing.lock(room_id)
    if room.boards_by is None:
        return
    if _is_any_board_missing(room_id):
        outage_end = heartbeat.last_outage_end()
        if outage_end and outage_end > room.outages_counted_at:
            wait_for_boards(room, now=max(now, outage_end))
            return
        if up_at is None or min(now, up_at) < room.boards_by:
            return
    room.boards_by = None
    _schedule(room, now + COUNTDOWN, now)
    for run_id in room.game.runs.values_list("pk", flat=True):
        announce_change(run_id)


def _is_any_board_missing(room_id: UUID) -> bool:
    return Seat.objects.filter(room=room_id, run__isnull=False, has_board=False, player__bot=None).exists()


def _schedule(room: Room, starts_at: datetime, now: datetime) -> None:
    game = room.game
    game.started_at = starts_at
    game.save(update_fields=["started_at"])
    ends_at = game.instant(room.match.duration_ms)
    game.runs.update(due_at=ends_at)
    room.due_at = room.boards_by or starts_at
    changing.save(room)
    live.publish(room.topic, standings=[], ends_at=ends_at.isoformat())
    notifications.call(
        [seat.player for seat in room.seats.exclude(run=None).select_related("player")],
        key=f"room:{room.pk}",
        text=_("Your game is starting."),
        page=room.get_absolute_url(),
        starts_at=starts_at,
        until=ends_at,
        now=now,
    )
