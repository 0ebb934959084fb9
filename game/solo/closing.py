from datetime import datetime
from uuid import UUID

from django.db import transaction

from game import records
from game.models import Mode, Run
from game.runs import log
from game.runs.starting import start_run
from game.timers import each_alone


@transaction.atomic
def close_run(*, run_id: UUID, now: datetime, abandon: bool = False) -> bool:
    """Seal the run and record its result if it is over, and say whether it is. Safe to repeat."""
    run = start_run(run_id=run_id, player_bytes=None, now=now) if abandon else log.lock(run_id)
    if (
        not run.is_sealed
        and run.game.started_at
        and (final := log.seal_if_over(run, now=now, abandon=abandon))
    ):
        result = log.record_result(run, final, ranked=not run.game.is_training)
        player = records.player_entry(run, log.moves_of(run), final)
        records.store(
            run.game, [player], verdict={"ranked": result.ranked}, version=2, is_training=run.game.is_training
        )
    return run.is_sealed


def close_overdue(*, now: datetime) -> None:
    due = Run.objects.filter(due_at__lte=now - log.GRACE, game__mode=Mode.SOLO)
    started = dict(due.values_list("pk", "game__started_at"))
    each_alone(started, lambda run_id: _move_on(run_id, started[run_id], now), what="Run")


def _move_on(run_id: UUID, started_at: datetime | None, now: datetime) -> None:
    if started_at is None:
        # Its browser never said "ready". It starts with zeros for those bytes, and then times out.
        start_run(run_id=run_id, player_bytes=None, now=now)
    else:
        close_run(run_id=run_id, now=now - log.GRACE)
