"""Free play for one. Its result is stored as its log is sealed."""

from datetime import datetime
from uuid import UUID

from engine import ending, games
from engine.contests import Contest
from engine.lone.format import LoneFormat
from engine.models import Mode, Run
from engine.runs import log


class Practice(LoneFormat):
    kind = Mode.SOLO.value

    def step(self, contest: Contest, now: datetime) -> datetime | None:
        if contest.game_key in games.installed():
            return super().step(contest, now)
        Run.objects.filter(pk=contest.id).update(is_sealed=True)  # Without its rules, it has no result.
        return None

    def on_sealed(self, run: Run, ended_at: datetime, *, now: datetime) -> None:
        """Deals that were dealt before are never ranked."""
        side = ending.replay(run, log.moves_of(run))
        is_training = run.game.is_training or run.game.seed_bytes is not None
        side.result.ranked &= not is_training
        # Read again under a row lock, since a guest who is signing up may be taking the run over.
        side.result.player_id = Run.objects.select_for_update(no_key=True).get(pk=run.pk).player_id
        fields = {"version": 2, "is_training": is_training, "result": {"ranked": side.result.ranked}}
        ending.store(run.game, [side], ending.record_of(run.game, [side], fields), now=now)


PRACTICE = Practice()


def close_run(*, run_id: UUID, now: datetime, abandon: bool = False) -> bool:
    """Return True if the run is over. Safe to repeat."""
    return PRACTICE.seal(run_id, now=now, abandon=abandon) is None
