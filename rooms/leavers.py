"""In some games, whoever leaves a match has to wait before joining another."""

from datetime import datetime, timedelta

from django.core.cache import cache
from django.utils.timesince import timeuntil
from django.utils.translation import gettext as _

from core.refusals import Refusal
from engine.games import GameType
from engine.models import Run
from engine.rules import QUIT, Standing
from players.models import Player
from rooms.models import Room


def note(room: Room, seats: dict[Run, Standing], *, now: datetime) -> None:
    """Leaving one's own game against bots spoils nobody's."""
    people = [run for run in seats if not hasattr(run.player, "bot")]
    if (wait := room.game_type.leaver_wait) and not (room.is_friendly and len(people) == 1):
        for run in people:
            if seats[run].ending == QUIT and cache.add(
                f"left:{run.pk}", True, room.duration_s + wait.seconds
            ):
                cache.set(f"leaver:{room.game_key}:{run.player_id}", now + wait, wait.seconds)


def check(player: Player, game_type: GameType, *, now: datetime) -> None:
    if game_type.leaver_wait and now < (until := cache.get(f"leaver:{game_type.key}:{player.pk}", now)):
        raise Refusal(
            _("You left your last game early. You can join another in %s, or play against bots now.")
            % timeuntil(until + timedelta(seconds=59), now),
            code="leaver",
        )
