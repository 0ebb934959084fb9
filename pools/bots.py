"""Bots back players, through the same service as people."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from core.refusals import Refusal
from engine import entropy
from engine.bots import hiring
from engine.models import Strength
from players.models import Player
from pools import betting
from pools.models import Bet
from rooms.models import Seat
from wallet.amounts import UNIT

MAX_TICKETS = 3


def back_open_matches(bots: Sequence[Player], *, now: datetime) -> None:
    """They take different sides, so that whoever joins them has something to win."""
    for room_id in betting.open_matches(now).values_list("room", flat=True):
        seat_ids = list(Seat.objects.filter(room=room_id).values_list("pk", flat=True))
        for number, bot in enumerate(bots):
            if bot.bets.filter(pool=room_id).exists():
                continue
            with suppress(Refusal):  # The countdown has begun, or the bot is an entrant.
                betting.back(
                    room_id=room_id,
                    player=bot,
                    seat_id=seat_ids[number % len(seat_ids)],
                    tickets=entropy.source.randint(1, MAX_TICKETS),
                    once=entropy.new_id(),
                    now=now,
                )


def keep_alive(now: datetime) -> None:
    """For `--demo`."""
    rooms = list(betting.open_matches(now).values_list("room", flat=True))
    backed = set(Bet.objects.filter(pool__in=rooms, player__bot__isnull=False).values_list("pool", flat=True))
    if len(backed) < len(rooms):
        # The demo's tournaments hire easy bots, so these are no entrants.
        backers = list(Player.objects.filter(bot__strength=Strength.HARD, is_active=True).order_by("pk")[:2])
        backers += [hiring.create(Strength.HARD, now=now) for _ in range(2 - len(backers))]
        hiring.provide(backers, len(rooms) * MAX_TICKETS * UNIT, now=now)
        back_open_matches(backers, now=now)
