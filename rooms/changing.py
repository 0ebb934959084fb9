"""What every change of a room begins and ends with."""

from datetime import datetime
from uuid import UUID

from core import live
from game.outages import heartbeat
from game.stakes import engagements
from players import notifications
from rooms.models import Room
from wallet.ledger import books


def lock(room_id: UUID) -> Room:
    """The room, under the ledger's lock, and with its deadline moved past any outage.

    Nearly every change of a room moves money, so a lock of its own would only add a way to deadlock.
    """
    books.lock()
    room = (
        Room.objects.select_related("game__edition__bank").defer("game__edition__picture_ids").get(pk=room_id)
    )
    if room.is_waiting:
        start_by, counted_at = heartbeat.postpone(room.start_by, since=room.outages_counted_at)
        if counted_at != room.outages_counted_at:
            room.start_by = room.due_at = start_by
            room.outages_counted_at = counted_at
            notifications.extend_calls(room.get_absolute_url(), until=start_by)
            save(room)
    return room


def save(room: Room) -> None:
    room.save()
    live.publish(room.topic)
    if not (room.is_private or room.event_page):
        live.publish("lobby")


def end(room: Room, status: Room.Status, *, at: datetime) -> None:
    room.status, room.ended_at, room.due_at, room.boards_by = status, at, None, None
    save(room)
    engagements.release(room.get_absolute_url())
    notifications.end_calls(room.get_absolute_url())
    for player_id in room.seats.values_list("player", flat=True):
        live.tell(player_id)
