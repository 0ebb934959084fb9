"""Making rooms: a player's own, and the matches of events."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core import locks
from core.refusals import Refusal, UsedForm
from engine import contests, switches
from engine.entropy import new_id
from engine.games import GameType
from engine.models import Game, Mode
from engine.rules import Terms
from players.models import Player
from rooms import changes, joining, starting, strangers
from rooms.models import Room, RoomSettings, Seat

MAX_TICKETS = 100
DURATIONS_S = (30, 60, 120, 180, 300, 600, 900, 1800)
WAITS_S = (30, 60, 120, 300, 600, 1800, 3600)
RECLAIMS_S = (0, *WAITS_S)
NO_SUCH_PACK = gettext_lazy("Those pictures are not on offer for this game. Choose others.")


@locks.atomic
def open_room(room: Room, *, creator: Player, now: datetime) -> Room:
    """Save the unsaved room, and seat its creator.

    The form chooses its id, so sending it twice charges once.
    """
    contests.lock(room.contest)
    if earlier := Room.objects.filter(pk=room.pk, creator=creator).first():
        return earlier
    if Game.objects.filter(uid=room.pk).exists():
        raise UsedForm
    complete(room)
    _check_terms(room)
    if room.is_free:
        locks.take_players(creator.pk)
        if Room.objects.filter(
            creator=creator, tickets=0, is_friendly=False, status=Room.Status.OPEN
        ).exists():
            raise Refusal(_("You have a free room open already. Play it, or cancel it."), code="busy")
    if room.is_among_strangers:
        strangers.check_stake(creator, room.game_type, room.tickets)
    room.creator = creator
    create(room, now=now)
    joining.seat_and_charge(room, creator, now=now)
    return room


def open_match(room: Room, players: Sequence[tuple[Player, str]], *, now: datetime) -> Room:
    """Seat players, with their addresses, whose event has their tickets.

    The caller holds the event's lock.
    """
    room.id, room.size = new_id(), len(players)
    create(room, terms=room.game_type.match_terms(room.size), now=now)
    Seat.objects.bulk_create(Seat(room=room, player=player, address=address) for player, address in players)
    starting.fill(room, now=now)
    return room


def complete(room: Room) -> Room:
    """Add the terms that follow from those chosen."""
    room.fee_per_mille = RoomSettings.get_solo().fee_per_mille
    room.needs_ready = room.mode == Mode.DUEL
    if room.mode == Mode.DUEL:
        room.size, room.reclaim_s = 2, room.wait_s
    return room


def create(room: Room, *, terms: Terms | None = None, now: datetime) -> None:
    """`terms` are those of the game that its creator chose."""
    if not room.event:
        switches.check(room.game_type, room.mode, is_free=room.is_free)
    terms = {**game_terms(room), **(terms or {})}
    room.game = Game.objects.create(
        uid=room.pk, game_key=room.game_key, mode=room.mode, terms=terms, is_free=room.is_free, created_at=now
    )
    room.created_at = room.outages_counted_at = now
    room.start_by = (room.opens_at or now) + timedelta(seconds=room.wait_s)
    changes.save(room)


def game_terms(room: Room) -> Terms:
    """A room whose pack is withdrawn, or does not fit its game, loses it and gets the usual pictures."""
    if room.pack and (terms := room.game_type.pack_terms(room.pack)):
        return terms
    room.pack = ""
    return room.game_type.terms(is_staked=True)


def check_pack(game_type: GameType, pack: str) -> None:
    if pack and pack not in game_type.packs():
        raise Refusal(str(NO_SUCH_PACK))


def max_seats(game_type: GameType) -> int:
    return min(RoomSettings.get_solo().most_seats, game_type.max_seats)


def durations_s(game_type: GameType) -> list[int]:
    return [
        seconds for seconds in DURATIONS_S if game_type.min_duration_s <= seconds <= game_type.max_duration_s
    ]


def nearest_duration_s(game_type: GameType, wanted_s: int) -> int:
    return min(durations_s(game_type), key=lambda seconds: abs(seconds - wanted_s))


def check_stake(tickets: int) -> None:
    if not 0 <= tickets <= MAX_TICKETS:
        raise Refusal(_("A stake is 0 to %d tickets.") % MAX_TICKETS)


def _check_terms(room: Room) -> None:
    check_stake(room.tickets)
    check_pack(room.game_type, room.pack)
    if room.mode != Mode.DUEL and not 3 <= room.size <= (most := max_seats(room.game_type)):
        raise Refusal(_("A multiplayer room has 3 to %d seats.") % most)
    if (
        room.duration_s not in durations_s(room.game_type)
        or room.wait_s not in WAITS_S
        or room.reclaim_s not in RECLAIMS_S
    ):
        raise Refusal(_("Choose the times from those offered."))
