"""A room of friends: free, joined by its link, and started by its host, who also chooses the game."""

from datetime import datetime
from uuid import UUID

from django.utils.translation import gettext as _

from core import locks
from core.refusals import Refusal
from engine import entropy, games
from engine.bots import hiring
from engine.games import GameType
from engine.models import Strength
from players import notifications
from players.models import Player
from rooms import blocking, changes, joining, opening, starting
from rooms.models import Room

WAIT_S = 3600
DURATION_S = 120
MAX_BOTS = 8


def game_named(key: str | None) -> GameType:
    offered = games.for_friends()
    if found := next((each for each in offered if not key or each.key == key), None):
        return found
    raise Refusal(_("Choose one of the games offered."))


@locks.atomic
def open_room(*, host: Player, game_key: str | None = None, now: datetime) -> Room:
    """A host has one open room, so pressing again leads back to it."""
    locks.take(locks.Level.SERIES, f"friendly:{host.pk}")
    waiting = Room.objects.filter(creator=host, is_friendly=True, status=Room.Status.OPEN, start_by__gt=now)
    if (room := waiting.first()) is None:
        return _create(host, game_named(game_key), now)
    return choose_game(room_id=room.pk, host=host, game_key=game_key) if game_key else room


@locks.atomic
def against_a_bot(player: Player, game_type: GameType, strength: str, *, now: datetime) -> Room:
    """A game of that kind which the player is hosting already goes on instead."""
    locks.take(locks.Level.SERIES, f"friendly:{player.pk}")
    hosted = Room.objects.filter(creator=player, is_friendly=True, status=Room.Status.PLAYING)
    if running := hosted.filter(game_key=game_type.key).first():
        return running
    room = _create(player, game_type, now)
    hiring.check(strength, is_free=True)
    for bot in hiring.borrow(game_type.practice_bots, Strength(strength), besides=[], now=now)[
        : room.size - 1
    ]:
        _seat_bot(room, bot, now)
    return start(room_id=room.pk, host=player, player_bytes=None, now=now)


@locks.atomic
def choose_game(*, room_id: UUID, host: Player, game_key: str) -> Room:
    room, game_type = _lock_as_host(room_id, host), game_named(game_key)
    if room.seats.count() > game_type.max_seats:
        raise Refusal(
            _("%(game)s is for at most %(n)d players.") % {"game": game_type, "n": game_type.max_seats}
        )
    _set_game(room, game_type)
    room.game.game_key, room.game.mode = room.game_key, room.mode
    room.game.terms = {**opening.game_terms(room), **game_type.friendly_terms}
    room.game.save(update_fields=["game_key", "mode", "terms"])
    changes.save(room)
    return room


@locks.atomic
def choose_pack(*, room_id: UUID, host: Player, pack: str) -> None:
    room = _lock_as_host(room_id, host)
    opening.check_pack(room.game_type, pack)
    room.pack = pack
    room.game.terms = {**opening.game_terms(room), **room.game_type.friendly_terms}
    room.game.save(update_fields=["terms"])
    changes.save(room)


@locks.atomic
def add_bot(*, room_id: UUID, host: Player, strength: str, now: datetime) -> None:
    hiring.check(strength, is_free=True)
    room = _lock_as_host(room_id, host)
    if room.seats.filter(player__bot__isnull=False).count() >= MAX_BOTS:
        raise Refusal(_("A room takes at most %d bots.") % MAX_BOTS)
    seated = room.seats.values_list("player", flat=True)
    for bot in hiring.borrow(1, Strength(strength), besides=seated, now=now):
        _seat_bot(room, bot, now)


@locks.atomic
def start(*, room_id: UUID, host: Player, player_bytes: bytes | None, now: datetime) -> Room:
    room = changes.lock(room_id)
    if room.status != Room.Status.PLAYING:  # A second press changes nothing.
        room = _lock_as_host(room_id, host)
        room.seats.filter(player=host, player_bytes=None).update(player_bytes=player_bytes)
        _start(room, now)
    return room


@locks.atomic
def again(*, room_id: UUID, player: Player, player_bytes: bytes | None, now: datetime) -> Room:
    """The first to ask hosts the next room, and the others join it. It starts once all of them are back."""
    played = latest = changes.lock(room_id)
    before = [seat.player for seat in played.seats.select_related("player__bot")]
    if player not in before or not played.is_over:
        raise Refusal(_("Once a game has ended, its players can ask for a rematch."))
    while latest.rematch_id:
        latest = changes.lock(latest.rematch_id)
    if player.pk in latest.removed_ids:
        raise Refusal(_("The host has removed you from this room."), code="removed")
    if latest.is_over:
        latest.rematch = following = _create(player, game_named(latest.game_key), now, after=latest)
        changes.save(latest)
        for bot in (each for each in before if hasattr(each, "bot")):
            _seat_bot(following, bot, now)
        latest = following
    elif not latest.is_waiting:
        return latest
    elif latest.creator != player:
        joining.join_room(room_id=latest.pk, player=player, player_bytes=player_bytes, now=now)
    awaited = {each.pk for each in before} - blocking.kept_from(latest.creator_id)
    if len(awaited) > 1 and awaited <= set(latest.seats.values_list("player", flat=True)):
        _start(latest := changes.lock(latest.pk), now)
    return latest


def _create(host: Player, game_type: GameType, now: datetime, after: Room | None = None) -> Room:
    room = Room(id=entropy.new_id(), creator=host, tickets=0, wait_s=WAIT_S)
    if after:
        room.removed_ids, room.pack = after.removed_ids, after.pack
    room.is_friendly, room.is_private, room.needs_ready = True, True, False
    _set_game(room, game_type)
    opening.create(room, terms=game_type.friendly_terms, now=now)
    joining.seat_and_charge(room, host, now=now)
    return room


def _set_game(room: Room, game_type: GameType) -> None:
    room.game_key, room.size = game_type.key, opening.max_seats(game_type)
    room.mode, room.duration_s = (
        game_type.room_mode(room.size),
        opening.nearest_duration_s(game_type, DURATION_S),
    )


def _seat_bot(room: Room, bot: Player, now: datetime) -> None:
    joining.join_room(room_id=room.pk, player=bot, player_bytes=entropy.source.randbytes(16), now=now)


def _lock_as_host(room_id: UUID, host: Player) -> Room:
    room = changes.lock(room_id)
    if not room.is_friendly or room.creator != host:
        raise Refusal(_("Only the host can do that."))
    if not room.is_waiting:
        raise Refusal(_("That room has closed.") if room.is_over else _("That game has already started."))
    return room


def _start(room: Room, now: datetime) -> None:
    seats = list(room.seats.select_related("player"))
    if len(seats) < 2:
        raise Refusal(_("Wait for a friend to join, or add a bot."))
    notifications.end_calls(room.get_absolute_url())  # Its invitations.
    room.size = len(seats)
    room.mode = room.game.mode = room.game_type.room_mode(len(seats))
    room.game.save(update_fields=["mode"])
    starting.start(room, seats, now)
