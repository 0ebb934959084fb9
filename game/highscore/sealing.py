"""Ending High Score runs. Their money waits for `judging`."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from core import live
from game.highscore.models import Entry
from game.models import Mode, Run
from game.rules.highscore import idle_end_ms
from game.stakes import lone_runs
from game.timers import each_alone


def seal_run(*, run_id: UUID, now: datetime) -> bool:
    return lone_runs.seal(run_id, _note_end, last_ms=idle_end_ms, now=now)


def seal_overdue(*, now: datetime) -> None:
    due = possibly_over(now).values_list("pk", flat=True)
    each_alone(due, lambda run_id: seal_run(run_id=run_id, now=now), what="Run")


def possibly_over(at: datetime) -> QuerySet[Run]:
    return lone_runs.possibly_over(Run.objects.filter(due_at__isnull=False, game__mode=Mode.HIGH_SCORE), at)


def _note_end(run: Run, ended_at: datetime) -> None:
    Entry.objects.filter(run=run).update(ended_at=ended_at)
    live.publish("highscore")
