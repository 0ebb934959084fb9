"""What an outage does to the games that are being played."""

from datetime import timedelta

from django.db.models import Max

from engine import games
from engine.models import MILLISECOND, Game, LoggedMove, Outage, Run
from engine.runs import log

# From the end of an outage until its games go on.
TIME_TO_RETURN = timedelta(seconds=15)


def stop_games(outage: Outage, *, for_good: bool) -> None:
    """A game's time stands still from its last sign of life: the last heartbeat, or a later move."""
    runs = Run.objects.filter(is_sealed=False, game__started_at__isnull=False, game__cut_ms=None)
    runs = runs.filter(game__game_key__in=games.installed())
    live = Game.objects.filter(pk__in=runs.values("game"))
    last_ms = dict(LoggedMove.objects.filter(run__in=runs).values_list("run__game").annotate(Max("at_ms")))
    last_ms |= dict(LoggedMove.objects.filter(game__in=live).values_list("game").annotate(Max("at_ms")))
    for run in {run.log_id: run for run in runs.select_related("game")}.values():
        log.announce_clock(run)
    for game in live:
        assert game.started_at is not None
        moved_ms = min(last_ms.get(game.pk, 0), game.elapsed_ms(outage.ended_at))
        at_ms = max(0, game.elapsed_ms(outage.began_at), moved_ms)
        delay_ms = (outage.ended_at + TIME_TO_RETURN - game.started_at) // MILLISECOND - at_ms
        if for_good and not game.game_type.outlives_outages(game):
            game.cut_ms = at_ms
        elif delay_ms > 0:
            game.pauses = [*(pause for pause in game.pauses if pause[0] < at_ms), [at_ms, delay_ms]]
        game.save(update_fields=["pauses", "cut_ms"])
