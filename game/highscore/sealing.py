"""Ending High Score runs. Their money waits for `judging`."""

from datetime import datetime
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from game import rules
from game.highscore.models import Entry
from game.models import LoggedMove, Mode, Run
from game.outages import heartbeat
from game.runs import log
from game.runs.starting import start_run
from game.stakes import engagements
from game.timers import each_alone
from players import live


@transaction.atomic
def seal_run(*, run_id: UUID, now: datetime) -> bool:
    """Seal the run if it is over, was never started or has met an outage, and say whether it is sealed."""
    run = log.lock(run_id)
    if run.due_at is None:
        return True
    started_at, outage_end = run.game.started_at, heartbeat.last_outage_end()
    if started_at is None:
        if now < run.due_at:
            return False
        run = start_run(run_id=run_id, player_bytes=None, now=now)
    abandon = started_at is None or (outage_end is not None and started_at < outage_end)
    if final := log.seal_if_over(run, now=now, abandon=abandon):
        Entry.objects.filter(run=run).update(ended_at=run.game.instant(final.at_ms))
        engagements.release(run.get_absolute_url())
        live.publish("highscore")
    return run.is_sealed


def seal_overdue(*, now: datetime) -> None:
    due = possibly_over(now).values_list("pk", flat=True)
    each_alone(due, lambda run_id: seal_run(run_id=run_id, now=now), what="Run")


def possibly_over(at: datetime) -> QuerySet[Run]:
    """The unsealed runs that may have ended by then. No other can have."""
    quits = LoggedMove.objects.filter(run=OuterRef("pk"), kind=rules.MoveKind.QUIT)
    over = Q(due_at__lte=at) | Q(Exists(quits))
    if outage_end := heartbeat.last_outage_end():
        over |= Q(game__started_at__lt=outage_end)
    return Run.objects.filter(over, due_at__isnull=False, game__mode=Mode.HIGH_SCORE)
