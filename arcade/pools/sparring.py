"""Bots back players, through the same service as people."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from arcade.pools import betting
from core.refusals import Refusal
from game import entropy
from players.models import Player
from rooms.models import Seat

MOST_TICKETS = 3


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
                    tickets=entropy.source.randint(1, MOST_TICKETS),
                    once=entropy.new_id(),
                    now=now,
                )
