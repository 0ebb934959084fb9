from datetime import datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.utils import timezone
from tqdm import tqdm

from core import locks
from players.models import Player
from progress import boards, counting
from progress.models import Standing, Stats


class Command(BaseCommand):
    help = "Count all figures and standings again from the stored games, and name the players that differed."

    def handle(self, *args: Any, **options: Any) -> None:
        counting.catch_up(now=timezone.now())
        counted = Player.objects.filter(stats__isnull=False).order_by("pk")
        players = list(counted.values_list("pk", "username"))
        wrong = [name for pk, name in tqdm(players, disable=None) if not _was_right(pk, timezone.now())]
        if wrong:
            raise CommandError(f"Corrected the figures of: {', '.join(wrong)}.")
        self.stdout.write(f"The figures of all {len(players)} players equal those of their stored games.")


@locks.atomic
def _was_right(player_id: int, now: datetime) -> bool:
    locks.take_players(player_id)
    player = Player.objects.get(pk=player_id)
    pending = counting.Pending(
        list(player.results.filter(counted=False).values_list("pk", flat=True)),
        list(player.prizes.filter(counted=False).values_list("pk", flat=True)),
    )
    counting.count(player_id, pending, now=now)
    before = _figures(player_id, now)
    counting.count(player_id, counting.Pending(), now=now, afresh=True)
    return _figures(player_id, now) == before


def _figures(player_id: int, now: datetime) -> object:
    standings = Standing.objects.filter(player=player_id, last_day__gte=boards.day_of(now))
    return Stats.objects.filter(pk=player_id).values().first(), set(
        standings.values_list("board", "last_day", "value")
    )
