"""`--demo`: bots keep something going in every mode, with short delays."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from django.utils import timezone

import dao.demo
import pools.bots
import rooms.demo
import rounds.bots
import tournaments.demo
from core.deadlines import each_alone
from core.refusals import Refusal
from engine import games

EVERY_S = 5


def keep_alive() -> None:
    formats = [
        rooms.demo.keep_alive,
        tournaments.demo.keep_alive,
        pools.bots.keep_alive,
        rounds.bots.keep_alive,
    ]
    own = [game_type.keep_demo_alive for game_type in games.installed().values()]
    each_alone([*formats, *own, lambda now: dao.demo.keep_alive(now=now)], _run)


def _run(keep: Callable[[datetime], None]) -> None:
    with suppress(Refusal):  # The bot was taken meanwhile.
        keep(timezone.now())
