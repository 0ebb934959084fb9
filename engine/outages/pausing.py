"""Stopping the clock of the games that are being played, while the site cannot serve them."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from core import prepared
from engine import games
from engine.models import Game, LoggedMove, Outage, Run
from engine.runs import log

# From the end of an outage until its games go on.
TIME_TO_RETURN = timedelta(seconds=15)
TIME_TO_DEAL = timedelta(seconds=3)


def stop_games(outage: Outage, *, for_good: bool) -> None:
    """A game's time stands still from its last sign of life: the last heartbeat, or a later move."""
    runs = _live_runs()
    last_ms = _last_moves_ms(runs)
    _announce(runs.select_related("game"))
    for game in Game.objects.filter(pk__in=runs.values("game")):
        moved_ms = min(last_ms.get(game.pk, 0), game.elapsed_ms(outage.ended_at))
        at_ms = max(0, game.elapsed_ms(outage.began_at), moved_ms)
        if for_good and not game.game_type.outlives_outages(game):
            game.cut_ms = at_ms
        else:
            game.pause(at_ms, until=outage.ended_at + TIME_TO_RETURN)
        game.save(update_fields=["pauses", "cut_ms"])


@transaction.atomic
def wait_for_deal(game_id: int, *, owed_ms: int) -> None:
    """Pause a game from when a deal fell due, but not before a move or what a step may have decided."""
    game = Game.objects.select_for_update(no_key=True).get(pk=game_id)
    runs, now = _live_runs().filter(game=game), timezone.now()
    if game.paused_for_ms(now + TIME_TO_DEAL / 2) or not (seated := list(runs.select_related("game"))):
        return
    paused_ms = game.pauses[-1][0] if game.pauses else 0
    at_ms = max(owed_ms, paused_ms, game.elapsed_ms(now - log.GRACE), *_last_moves_ms(runs).values())
    game.pause(min(at_ms, game.elapsed_ms(now)), until=now + TIME_TO_DEAL)
    game.save(update_fields=["pauses"])
    _announce(seated)


def delays_ms() -> dict[int, int]:
    return {game_id: pauses[-1][1] for game_id, pauses in _paused()}


@prepared.rows
def _paused() -> QuerySet[Run, Any]:
    return Run.objects.filter(is_sealed=False).exclude(game__pauses=[]).values_list("game", "game__pauses")


def shift_games(by: timedelta) -> None:
    Game.objects.filter(pk__in=_live_runs().values("game")).update(started_at=F("started_at") + by)


def _live_runs() -> QuerySet[Run]:
    runs = Run.objects.filter(is_sealed=False, game__started_at__isnull=False, game__cut_ms=None)
    return runs.filter(game__game_key__in=games.installed())


def _last_moves_ms(runs: QuerySet[Run]) -> dict[int, int]:
    """By game."""
    own = LoggedMove.objects.filter(run__in=runs).values_list("run__game")
    shared = LoggedMove.objects.filter(game__in=runs.values("game")).values_list("game")
    return dict(own.annotate(Max("at_ms"))) | dict(shared.annotate(Max("at_ms")))


def _announce(runs: Iterable[Run]) -> None:
    for run in {run.log_id: run for run in runs}.values():
        log.announce_clock(run)
