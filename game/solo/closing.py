import logging
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from game import rules
from game.models import Mode, Run
from game.runs import log
from game.solo.starting import start_run

logger = logging.getLogger(__name__)

# Lets a move that was stamped just before the last deadline reach the disk before the timer seals the log.
GRACE = timedelta(seconds=1)


@transaction.atomic
def close_run(*, run_id: UUID, now: datetime, abandon: bool = False) -> bool:
    """Seal the run and record its result if it is over, and say whether it is. Safe to repeat."""
    if abandon:
        start_run(run_id=run_id, player_bytes=None, now=now)
    run = log.lock(run_id)
    run.game.refresh_from_db(fields=["seed", "started_at"])
    while not run.is_sealed:
        if run.game.started_at is None:
            return False
        stored = log.read(run)
        state = rules.advance(stored.state, run.game.elapsed_ms(now))
        if state.ending is None and not abandon:
            run.due_at = run.game.instant(state.current.deadline_ms)
            run.save(update_fields=["due_at"])
            return False
        if final := log.seal(run, stored, now=now):
            log.record_result(run, final, ranked=not run.game.is_custom)
    return True


def close_overdue(*, now: datetime) -> None:
    due = Run.objects.filter(due_at__lte=now - GRACE, game__mode=Mode.SOLO)
    for run_id, started_at in list(due.values_list("pk", "game__started_at")):
        try:
            if started_at is None:
                start_run(run_id=run_id, player_bytes=None, now=now)
            else:
                close_run(run_id=run_id, now=now - GRACE)
        except Exception:
            logger.exception("Run %s could not be closed. The others go on.", run_id)
