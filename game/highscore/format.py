"""High Score, as the engine calls it."""

from datetime import datetime
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from core import deadlines, locks
from engine.contests import Contest
from engine.lone.format import LoneFormat
from engine.models import LoggedMove, Mode, Payout, Prize, Run
from engine.outages import heartbeat
from engine.rules import QUIT
from engine.runs import log
from game.highscore import holds, judging
from game.highscore.models import Entry
from game.rules.highscore import idle_end_ms
from players.models import Player
from wallet.models import Stake


class HighScore(LoneFormat):
    kind = Mode.HIGH_SCORE.value
    keeps_its_pot = True

    def lock(self, contest: Contest) -> None:
        """All runs play for one record and one pot."""
        locks.take(locks.Level.SERIES, self.kind)

    def last_ms(self, run: Run, stored: log.Log) -> int | None:
        return idle_end_ms(stored.state)

    def on_sealed(self, run: Run, ended_at: datetime, *, now: datetime) -> None:
        super().on_sealed(run, ended_at, now=now)
        Entry.objects.filter(run=run).update(ended_at=ended_at)

    def judge(self, run: Run, *, now: datetime) -> bool:
        """Runs are judged in the order in which they ended, whoever noticed them first."""
        until = heartbeat.up_until(now - log.GRACE)
        if judging.waiting(until).filter(run=run).exists():
            for run_id in list(self._possibly_over(until)):
                self.seal(run_id, now=until)
            while entry := judging.waiting(until).select_related("stake", "run__game").first():
                if (sealed := self.read(entry.run, entry.stake.address, now=now)) is None:
                    break
                judging.judge(entry, sealed, now=now)
        return not Entry.objects.filter(run=run, outcome="").exists()

    def finished_stakes(self) -> QuerySet[Stake]:
        # A held run is not finished: its tickets wait in escrow for the decision.
        return Stake.objects.filter(
            pk__in=Entry.objects.exclude(outcome__in=["", Entry.Outcome.HELD]).values("stake")
        )

    def may_gain(self, player: Player, payout: Payout) -> bool:
        return holds.may_inherit(player, payout)

    def on_prize_changed(self, prize: Prize, *, now: datetime) -> None:
        holds.follow(prize)
        if prize.status == Prize.Status.VOID and prize.payout:
            holds.pass_pot_on(prize.payout, now=now)

    def _possibly_over(self, at: datetime) -> QuerySet[Run, UUID]:
        """The open runs that may have ended by then. No other can have."""
        due = deadlines.overdue(at + log.GRACE + deadlines.SOON).filter(kind=self.kind)
        ids = [Contest.parse(key).id for key in due.values_list("key", flat=True)]
        quits = LoggedMove.objects.filter(run=OuterRef("pk"), kind=QUIT)
        runs = Run.objects.filter(Q(pk__in=ids) | Q(Exists(quits)), is_sealed=False, game__mode=self.kind)
        return runs.values_list("pk", flat=True)
