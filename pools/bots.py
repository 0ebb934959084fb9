"""Bots back players, through the same service as people."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from core.refusals import Refusal
from engine import entropy
from engine.bots import hiring
from engine.models import Strength
from players.models import Player
from pools import betting, mw
from pools.models import Bet, Coin
from rooms.models import Room, Seat
from wallet.amounts import UNIT

MAX_TICKETS = 3  # or MW


def back_open_matches(bots: Sequence[Player], *, now: datetime) -> None:
    """They take different sides, so that whoever joins them has something to win."""
    for room in _open_rooms(now):
        seat_ids = list(Seat.objects.filter(room=room).values_list("pk", flat=True))
        for number, bot in enumerate(bots):
            most = min(MAX_TICKETS, mw.balance_of(bot) // UNIT) if Coin.of(room) == Coin.MW else MAX_TICKETS
            if not most or bot.bets.filter(pool=room.pk).exists():
                continue
            with suppress(Refusal):  # The countdown has begun, or the bot is an entrant.
                betting.back(
                    room_id=room.pk,
                    player=bot,
                    seat_id=seat_ids[number % len(seat_ids)],
                    amount=entropy.source.randint(1, most),
                    once=entropy.new_id(),
                    now=now,
                )


def keep_alive(now: datetime) -> None:
    """For `--demo`."""
    rooms = _open_rooms(now)
    of_bots = Bet.objects.filter(pool__in=[room.pk for room in rooms], player__bot__isnull=False)
    backed = set(of_bots.values_list("pool", flat=True))
    if coins := {Coin.of(room) for room in rooms if room.pk not in backed}:
        # The demo's tournaments hire easy bots, so these are no entrants.
        backers = list(Player.objects.filter(bot__strength=Strength.HARD, is_active=True).order_by("pk")[:2])
        backers += [hiring.create(Strength.HARD, now=now) for _ in range(2 - len(backers))]
        if Coin.TICKETS in coins:  # Nobody gives them MW.
            hiring.provide(backers, len(rooms) * MAX_TICKETS * UNIT, now=now)
        back_open_matches(backers, now=now)


def _open_rooms(now: datetime) -> list[Room]:
    return [match.room for match in betting.open_matches(now).select_related("room") if match.room]
