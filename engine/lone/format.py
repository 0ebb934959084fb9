"""What the formats of one player share: practice, a daily play and a High Score run."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from uuid import UUID

from django.urls import reverse

from core import deadlines, locks
from engine import contests, ending
from engine.bots import playing as bots
from engine.contests import Contest, Format
from engine.models import Run
from engine.outages import heartbeat
from engine.rules import Fold
from engine.runs import log, starting
from engine.stakes import engagements


class Fate(StrEnum):
    PLAYED = "played"
    VOID = "void"
    UNPLAYED = "unplayed"


@dataclass(frozen=True)
class Sealed:
    side: ending.Side
    fate: Fate


class LoneFormat(Format):
    """A run is sealed by its socket or by its step, whichever sees its end first. Then the step judges it."""

    def page(self, contest: Contest) -> str:
        return reverse("run", args=[contest.id])

    def duration_ms(self, run: Run) -> int | None:
        return None

    def last_ms(self, run: Run, stored: log.Log) -> int | None:
        """When the server closes the run if no other move comes."""
        return self.duration_ms(run)

    def on_sealed(self, run: Run, ended_at: datetime, *, now: datetime) -> None:
        """Called once, under the run's lock."""
        engagements.release(run.contest)
        contests.wake(run.contest, at=now)

    def judge(self, run: Run, *, now: datetime) -> bool:
        """Store the result of a sealed run, and move its money. Return False if that has to wait."""
        return True

    def step(self, contest: Contest, now: datetime) -> datetime | None:
        until = heartbeat.up_until(now - log.GRACE)
        run = Run.objects.select_related("game", "player__bot").get(pk=contest.id)
        if not run.is_sealed:
            bot_due_at = bots.play([run], last_ms=self.duration_ms(run), now=now).due_at
            if due_at := self.seal(run.pk, now=until):
                return max(now + deadlines.SOON, min(filter(None, [due_at + log.GRACE, bot_due_at])))
        return None if self.judge(Run.objects.get(pk=run.pk), now=now) else now + deadlines.SOON

    @locks.atomic
    def seal(self, run_id: UUID, *, now: datetime, abandon: bool = False) -> datetime | None:
        """Seal the run if it is over by `now`. Return None once it is sealed, or when to look again."""
        run = starting.lock(run_id)
        if run.is_sealed:
            return None
        if run.game.started_at is None:
            if not abandon and now < (start_by := run.game.created_at + starting.READY_WITHIN):
                return start_by
            # Nobody has seen it, so what it cost can go back.
            run, abandon = starting.start_run(run_id=run_id, player_bytes=None, now=now), True
        game = run.game
        while True:
            stored, now_ms = log.read_cached(run, lean=True), game.elapsed_ms(now)
            limits = (self.last_ms(run, stored), game.cut_ms, now_ms if abandon else None)
            last_ms = min((ms for ms in limits if ms is not None), default=None)
            at_ms = now_ms if last_ms is None else min(now_ms, last_ms)
            current = stored.at(at_ms)
            if current.standing.playing and at_ms != last_ms:
                looks_ms = (stored.rules.next_look(current.state, at_ms), last_ms, at_ms + bots.MAX_REST_MS)
                return game.instant(min(ms for ms in looks_ms if ms is not None))
            if sealed := log.seal(run, stored, log.closing_move(stored, at_ms)):
                self.on_sealed(run, game.instant(sealed.standing.at_ms), now=now)
                return None

    @locks.atomic
    def withdraw(self, run_id: UUID, *, now: datetime) -> None:
        """End a run that has not started. One that another tab has started goes on, as it has been seen."""
        if starting.lock(run_id).game.started_at is None:
            self.seal(run_id, now=now, abandon=True)

    def read(self, run: Run, address: str, *, now: datetime) -> Sealed | None:
        """Replay and check a staked run. None until a heartbeat tells that the site was up at its end."""
        moves = log.moves_of(run)
        side = ending.replay(run, moves, address=address, check=True)
        if run.player_bytes is None:
            return Sealed(side, Fate.UNPLAYED)
        final = side.final.standing
        was_down = heartbeat.was_down(side.result.ended_at, side.result.ended_at, now=now)
        if was_down is None:
            return None
        # A time-out just before an outage was noticed may be the site's fault. A stored move is not.
        is_own_ending = final.ending != "closed" and any(move.at_ms == final.at_ms for move in moves[:-1])
        was_cut = False
        if final.ending == "closed":
            limit_ms = self.last_ms(run, Fold.of(side.final.rules, run.first_state(), moves[:-1]))
            was_cut = limit_ms is None or final.at_ms < limit_ms
        return Sealed(side, Fate.VOID if (was_down and not is_own_ending) or was_cut else Fate.PLAYED)
