"""Ending a staked run for one player, as in High Score and the Daily Round."""

from collections.abc import Callable
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from game import rules
from game.outages import heartbeat
from game.runs import log
from game.runs.models import LoggedMove, Run
from game.runs.starting import start_run
from game.stakes import engagements


class Fate(StrEnum):
    PLAYED = "played"
    VOID = "void"
    UNPLAYED = "unplayed"


def possibly_over(unsealed: QuerySet[Run], at: datetime) -> QuerySet[Run]:
    """Those of the runs that may have ended by then. No other can have."""
    quits = LoggedMove.objects.filter(run=OuterRef("pk"), kind=rules.MoveKind.QUIT)
    over = Q(due_at__lte=at) | Q(Exists(quits))
    if outage_end := heartbeat.last_outage_end():
        over |= Q(game__started_at__lt=outage_end)
    return unsealed.filter(over)


@transaction.atomic
def seal(
    run_id: UUID, on_sealed: Callable[[Run, datetime], None], *, last_ms: int | None = None, now: datetime
) -> bool:
    """Seal the run if it is over, was never started or has met an outage, and say whether it is sealed.

    `on_sealed` is called once, under the run's lock, with the instant at which the run ended.
    `last_ms` is the game's duration, if it has one.
    """
    run = log.lock(run_id)
    if run.due_at is None:
        return True
    started_at, outage_end = run.game.started_at, heartbeat.last_outage_end()
    if started_at is None:
        if now < run.due_at:
            return False
        run = start_run(run_id=run_id, player_bytes=None, now=now)
    last_at = None if last_ms is None else run.game.instant(last_ms)
    until = min(now, last_at or now)
    stops = started_at is None or until < now or (outage_end is not None and started_at < outage_end)
    if final := log.seal_if_over(run, now=until, abandon=stops):
        on_sealed(run, run.game.instant(final.at_ms))
        engagements.release(run.get_absolute_url())
    elif last_at:
        Run.objects.filter(pk=run_id, due_at__gt=last_at).update(due_at=last_at)
    return run.is_sealed


def fate_of(
    run: Run, final: rules.RunState, ended_at: datetime, *, last_ms: int | None = None, now: datetime
) -> Fate | None:
    """Of a sealed run. None until a heartbeat tells whether the site was up to its end."""
    if run.player_bytes is None:  # Nobody has seen a deal, so what it cost can go back.
        return Fate.UNPLAYED
    was_down = heartbeat.was_down(run.game.instant(0), ended_at, now=now)
    if was_down is None:
        return None
    was_cut_short = final.ending is rules.Ending.CLOSED and (last_ms is None or final.at_ms < last_ms)
    return Fate.VOID if was_down or was_cut_short else Fate.PLAYED
