"""Ending a staked run for one player, as in High Score and the Daily Round."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from game import records, rules
from game.fairplay import detection, flagging
from game.outages import heartbeat
from game.runs import log
from game.runs.consumer import announce_change
from game.runs.models import LoggedMove, Run
from game.runs.starting import start_run
from game.stakes import engagements

# When the server closes a run if no other move comes, given its state after the latest move.
LastMs = Callable[[rules.RunState], int | None]


class Fate(StrEnum):
    PLAYED = "played"
    VOID = "void"
    UNPLAYED = "unplayed"


@dataclass(frozen=True)
class Sealed:
    run: Run
    moves: list[rules.Move]
    final: rules.RunState
    fate: Fate

    def signs(self) -> list[detection.Sign]:
        assert self.run.player is not None
        looks, ended_at = (
            detection.looks_of(self.run.terms, self.moves),
            self.run.game.instant(self.final.at_ms),
        )
        return flagging.signs_in(looks, self.run.player, ended_at=ended_at)

    def record_entry(self, address: str) -> dict[str, Any]:
        return records.player_entry(self.run, self.moves, self.final, address)


def possibly_over(unsealed: QuerySet[Run], at: datetime) -> QuerySet[Run]:
    """Those of the runs that may have ended by then. No other can have."""
    quits = LoggedMove.objects.filter(run=OuterRef("pk"), kind=rules.MoveKind.QUIT)
    over = Q(due_at__lte=at) | Q(Exists(quits))
    if outage_end := heartbeat.last_outage_end():
        over |= Q(game__started_at__lt=outage_end)
    return unsealed.filter(over)


@transaction.atomic
def seal(run_id: UUID, on_sealed: Callable[[Run, datetime], None], *, last_ms: LastMs, now: datetime) -> bool:
    """Seal the run if it is over, was never started or has met an outage, and say whether it is sealed.

    `on_sealed` is called once, under the run's lock, with the instant at which the run ended.
    """
    run = log.lock(run_id)
    if run.due_at is None:
        return True
    was_started = run.game.started_at is not None
    if not was_started:
        if now < run.due_at:
            return False
        run = start_run(run_id=run_id, player_bytes=None, now=now)
    while True:
        stored = log.read_cached(run)
        limit_ms = last_ms(stored.state)
        last_at = None if limit_ms is None else run.game.instant(limit_ms)
        # An outage ends the run where it began, so that the gap costs no life.
        ends = [last_at, heartbeat.down_from(run.game.instant(0), now=now), None if was_started else now]
        until = min([now, *filter(None, ends)])
        state = rules.advance(stored.state, run.game.elapsed_ms(until))
        if state.ending is None and until not in ends:
            next_look = log.next_look(run, state, run.game.elapsed_ms(until))
            Run.objects.filter(pk=run_id).update(due_at=min(next_look, last_at or next_look))
            return False
        if final := log.seal(run, stored, now=until):
            on_sealed(run, run.game.instant(final.at_ms))
            engagements.release(run.get_absolute_url())
            announce_change(run.pk)
            return True


def read(run: Run, *, last_ms: LastMs, now: datetime) -> Sealed | None:
    """Replay a sealed run. None until a heartbeat tells whether the site was up to its end."""
    moves = log.moves_of(run)
    before_close = rules.replay(run.terms, moves[:-1])
    final = rules.apply(before_close, moves[-1])
    if run.player_bytes is None:  # Nobody has seen a deal, so what it cost can go back.
        return Sealed(run, moves, final, Fate.UNPLAYED)
    was_down = heartbeat.was_down(run.game.instant(0), run.game.instant(final.at_ms), now=now)
    if was_down is None:
        return None
    limit_ms = last_ms(before_close)
    was_cut_short = final.ending is rules.Ending.CLOSED and (limit_ms is None or final.at_ms < limit_ms)
    return Sealed(run, moves, final, Fate.VOID if was_down or was_cut_short else Fate.PLAYED)
