"""What bots do in rooms, through the same services as players.

Giving a bot tickets takes the chain a moment, so seating has deadlines of its own kinds.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from core import deadlines, live
from core.refusals import Refusal
from engine import entropy
from engine.bots import hiring
from engine.models import Strength
from players.models import Player
from rooms import joining, quick, rematch, starting
from rooms.models import Room, Seeker

ROOM_BOTS, QUEUE_BOTS = "room bots", "queue bots"
BOTS_AT_A_TABLE = 3
# A tournament match of bots alone waits this long, so that spectators have time to bet on it.
BETTING_TIME = timedelta(seconds=15)
AGAIN_AFTER = timedelta(seconds=1)


def ask_for_bots(*, room: Room, player: Player, strength: str, now: datetime) -> None:
    hiring.check(strength, is_free=room.is_free)
    if room.is_friendly:
        raise Refusal(_("Only the host can add a bot."))
    if room.is_matched:
        raise Refusal(_("Bots fill a matched room by themselves."))
    if room.creator != player and not room.seats.filter(player=player).exists():
        raise Refusal(_("Only the players of a room can do that."))
    if not call_to_rooms(Room.objects.filter(pk=room.pk), strength, now=now):
        raise Refusal(_("The room has no free seat."))
    live.publish(room.topic)


def call_to_rooms(rooms: QuerySet[Room], strength: str, *, now: datetime) -> bool:
    """Return True if any of the rooms is open."""
    room_ids = list(rooms.filter(status=Room.Status.OPEN).values_list("pk", flat=True))
    Room.objects.filter(pk__in=room_ids).update(bots_wanted=strength)
    for room_id in room_ids:
        deadlines.wake(ROOM_BOTS, room_id, at=now)
    return bool(room_ids)


def call_to_queue(seekers: QuerySet[Seeker], strength: str, *, now: datetime) -> None:
    for seeker_id in list(seekers.values_list("pk", flat=True)):
        Seeker.objects.filter(pk=seeker_id).update(bots_wanted=strength)
        deadlines.wake(QUEUE_BOTS, seeker_id, at=now)


def offer_rematch(room: Room, *, now: datetime) -> None:
    if room.seats.filter(player__bot__isnull=False).exists():
        deadlines.wake(ROOM_BOTS, room.pk, at=now)


def seat(room_id: str, now: datetime) -> datetime | None:
    """Fill an open room, or accept a person's offer of a rematch."""
    room = Room.objects.get(pk=room_id)
    if room.is_over:
        _accept_rematch(room, now)
    if room.status != Room.Status.OPEN or not room.bots_wanted:
        return None
    if room.opens_at and now < room.opens_at:
        return room.opens_at
    count = room.size - room.seats.count()
    if room.is_table:
        count = min(count, BOTS_AT_A_TABLE - room.seats.filter(player__bot__isnull=False).count())
    if count <= 0:
        return None
    strength, seated = Strength(room.bots_wanted), room.seats.values_list("player", flat=True)
    for bot in (
        hiring.borrow(count, strength, besides=seated, now=now)
        if room.is_free
        else hiring.hire(count, strength, room.stake_units, now=now)
    ):
        with suppress(Refusal):  # A person was quicker, or the bot was taken meanwhile.
            joining.join_room(room_id=room.pk, player=bot, player_bytes=entropy.source.randbytes(16), now=now)
    return now + AGAIN_AFTER


def queue(seeker_id: str, now: datetime) -> None:
    wanting = Seeker.objects.filter(pk=seeker_id).exclude(bots_wanted="")
    seeker = wanting.select_related("stake").first()
    if seeker and wanting.update(bots_wanted=""):
        strength, seeking = Strength(seeker.bots_wanted), Seeker.objects.values_list("player", flat=True)
        for bot in (
            hiring.hire(1, strength, seeker.stake.units, now=now)
            if seeker.stake
            else hiring.borrow(1, strength, besides=seeking, now=now)
        ):
            with suppress(Refusal):
                quick.seek(player=bot, game_key=seeker.game_key, tickets=seeker.tickets, now=now)


def get_ready(room: Room, *, now: datetime) -> datetime | None:
    """Return when to try again, if a bot is still not ready."""
    unready = room.seats.filter(is_ready=False, player__bot__isnull=False).select_related("player")
    if room.status != Room.Status.FULL or not unready.exists():
        return None
    if (
        room.event
        and now < room.created_at + BETTING_TIME
        and not room.seats.filter(player__bot=None).exists()
    ):
        return room.created_at + BETTING_TIME
    for each in unready.all():
        with suppress(Refusal):  # It is still in another game.
            starting.get_ready(
                room_id=room.pk, player=each.player, player_bytes=entropy.source.randbytes(16), now=now
            )
    return now + AGAIN_AFTER if unready.exists() else None


def _accept_rematch(room: Room, now: datetime) -> None:
    seats = list(room.seats.select_related("player__bot"))
    bots = [each for each in seats if hasattr(each.player, "bot")]
    if room.rematch_id is None and any(rematch.is_offering(each, now) for each in seats if each not in bots):
        for each in bots:
            if not room.is_free:
                hiring.provide([each.player], room.stake_units, now=now)
            with suppress(Refusal):
                rematch.accept(room_id=room.pk, player=each.player, now=now)
