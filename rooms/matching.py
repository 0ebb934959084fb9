"""A free match of a whole field: strangers fill one room, and bots take the seats that stay empty."""

from datetime import datetime

from core import locks
from engine import contests, entropy
from engine.games import GameType
from engine.models import Mode, Strength
from players.models import Player
from rooms import blocking, bots, changes, joining, opening, quick
from rooms.models import Room

WAIT_S = 60
# How far a player's power may be from that of the first in the room, out of 100.
POWER_RANGE = 35


@locks.atomic
def find_room(player: Player, game_type: GameType, *, player_bytes: bytes | None, now: datetime) -> Room:
    """Pressing again leads back to the room that the player is in."""
    contests.lock(quick.queue_of(game_type.key))
    matched = Room.objects.filter(game_key=game_type.key, is_quick=True, mode=Mode.MULTIPLAYER, ended_at=None)
    if own := matched.filter(seats__player=player, status=Room.Status.OPEN).first():
        return own
    power = game_type.power_of(player)
    near = matched.filter(power__range=(power - POWER_RANGE, power + POWER_RANGE))
    rooms = near.filter(status=Room.Status.OPEN, start_by__gt=now).order_by("created_at")
    oldest = rooms.exclude(seats__player__in=blocking.kept_from(player.pk)).first()
    room = oldest and changes.lock(oldest.pk)
    if not room or room.status != Room.Status.OPEN:
        room = _open(game_type, power, now)
    joining.join_room(room_id=room.pk, player=player, player_bytes=player_bytes, now=now)
    return room


def _open(game_type: GameType, power: int, now: datetime) -> Room:
    room = Room(id=entropy.new_id(), game_key=game_type.key, mode=Mode.MULTIPLAYER, tickets=0, wait_s=WAIT_S)
    room.size, room.duration_s = game_type.max_seats, opening.nearest_duration_s(game_type, quick.DURATION_S)
    room.is_quick, room.is_private, room.needs_ready = True, True, False
    room.power, room.power_ups = power, game_type.has_equipment
    opening.create(room, now=now)
    bots.call_to_rooms(Room.objects.filter(pk=room.pk), Strength.MEDIUM, now=room.bots_at)
    return room
