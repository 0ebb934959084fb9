"""Bots that keep the lobbies alive."""

from contextlib import suppress
from datetime import datetime, timedelta

from core.refusals import Refusal
from engine import entropy, games
from engine.bots import hiring
from engine.models import Mode, Strength
from rooms import bots, joining, opening
from rooms.models import Room, Seeker

OPEN_ROOMS = {Mode.DUEL: 2, Mode.MULTIPLAYER: 1}
# Long enough to send a friend the link.
COMPANY_AFTER = timedelta(seconds=15)


def keep_alive(now: datetime) -> None:
    open_rooms = Room.objects.filter(status=Room.Status.OPEN, bots_wanted="", is_private=False, min_size=None)
    of_bots = open_rooms.filter(creator__bot__isnull=False)
    for mode, wanted in OPEN_ROOMS.items():
        for game_type in games.fitting(mode):
            if of_bots.filter(game_key=game_type.key, mode=mode).count() < wanted:
                _open(game_type.key, mode, now)
        watchable = Room.objects.filter(
            mode=mode, status__in=[*Room.WAITING, Room.Status.PLAYING], creator__bot__isnull=False
        )
        if not watchable.exclude(status=Room.Status.OPEN, bots_wanted="").exists():
            _open(games.default_key(), mode, now, bots_wanted=Strength.MEDIUM)
    bots.call_to_rooms(
        open_rooms.filter(creator__bot=None, created_at__lte=now - COMPANY_AFTER), Strength.EASY, now=now
    )
    bots.call_to_queue(
        Seeker.objects.filter(player__bot=None, since__lte=now - COMPANY_AFTER), Strength.EASY, now=now
    )
    hiring.claim_winnings()


def _open(game_key: str, mode: Mode, now: datetime, bots_wanted: str = "") -> None:
    """With one seat left, so that a visitor who takes it plays at once."""
    room = Room(id=entropy.new_id(), game_key=game_key, mode=mode, reclaim_s=30)
    room.duration_s = opening.nearest_duration_s(room.game_type, 60)
    room.tickets, room.size = entropy.source.choice([1, 1, 2, 5]), 2 if mode == Mode.DUEL else 4
    # A duel's time to start is also its reclaim delay.
    room.wait_s = 60 if mode == Mode.DUEL else 300
    strength = entropy.source.choice([Strength.EASY, Strength.MEDIUM])
    creator, *others = hiring.hire(room.size - 1, strength, room.stake_units, now=now)
    with suppress(Refusal):  # The bot was taken meanwhile.
        opening.open_room(room, creator=creator, now=now)
        for bot in others:
            joining.join_room(room_id=room.pk, player=bot, player_bytes=entropy.source.randbytes(16), now=now)
        if bots_wanted:
            bots.call_to_rooms(Room.objects.filter(pk=room.pk), bots_wanted, now=now)
