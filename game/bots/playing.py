from datetime import datetime

from game import rules
from game.bots.brain import Skill, moves_until
from game.runs import log
from game.runs.models import Run


def play_until(run: Run, skill: Skill, *, now: datetime) -> rules.RunState | None:
    """Append the moves that are due, competing for their numbers as a socket does. None if none was made."""
    after, rows = log.read_cached(run, lean=True), []
    for move in moves_until(after.state, skill, str(run.pk), run.game.elapsed_ms(now)):
        rows.append(after.row_for(run.pk, move))
        after = after.plus(move)
    return after.state if rows and log.append(rows) else None
