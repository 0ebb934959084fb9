"""What every change of a room begins and ends with."""

from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from core import live
from core.words import Words
from engine import contests
from engine.outages import heartbeat
from engine.stakes import engagements
from players import notifications
from players.models import Notification
from rooms.models import Invitation, Room, Seat
from rooms.reading import room_with_game, seats_of
from wallet.ledger import books, staking


def lock(room_id: UUID) -> Room:
    """The room, under its lock, and with its deadline moved past any outage."""
    contests.lock(contests.name("room", "", room_id))
    room = room_with_game(room_id)
    if room.is_waiting:
        start_by, counted_at = heartbeat.postpone(room.start_by, since=room.outages_counted_at)
        if counted_at != room.outages_counted_at:
            room.start_by = start_by
            room.opens_at = (
                room.opens_at and heartbeat.postpone(room.opens_at, since=room.outages_counted_at)[0]
            )
            room.outages_counted_at = counted_at
            notifications.extend_calls(room.get_absolute_url(), until=start_by)
            save(room)
    return room


def save(room: Room) -> None:
    room.save()
    if due_at := room.due_at:
        contests.wake(room.contest, at=due_at)
    live.publish(room.topic, status=room.status)
    if not (room.is_private or room.event):
        live.publish("lobby")
        live.nudge("home")
    elif room.creator_id and room.status == Room.Status.OPEN:
        # Their lobbies list it. Its calls and its end tell them that it is no longer open.
        for player_id in [
            room.creator_id,
            *Invitation.objects.filter(room=room).values_list("player", flat=True),
        ]:
            live.tell(player_id)


def end(room: Room, status: Room.Status, *, at: datetime) -> None:
    room.status, room.ended_at, room.boards_by = status, at, None
    save(room)
    engagements.release(room.contest)
    notifications.end_calls(room.get_absolute_url())
    if room.event:
        contests.wake(room.event, at=at)
    contests.room_ended.send(Room, room=room, now=at)
    for seat in seats_of(room):
        live.tell(seat.player_id)


def refund(room: Room, seat: Seat, *, fee_units: int = 0, now: datetime) -> None:
    if seat.stake:
        staking.close_stake(seat.stake, spent_units=fee_units, into=books.FEES, now=now)


def tell_of_refund(room: Room, seats: Iterable[Seat], text: Words, *, now: datetime) -> None:
    key, page = f"room:{room.pk}:back", room.get_absolute_url()
    players, kind = [seat.player for seat in seats], Notification.Kind.REWARD
    notifications.notify(players, kind, key=key, text=lambda: f"{room}: {text()}", page=page, now=now)
