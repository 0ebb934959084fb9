from datetime import datetime

from game import rules
from game.bots.brain import Skill, moves_until
from game.runs import log
from game.runs.models import Run


def play_until(run: Run, skill: Skill, *, now: datetime) -> rules.RunState:
    """Append the moves that are due, competing for their numbers as a socket does. Returns the state now."""
    stored, now_ms = log.read_cached(run), run.game.elapsed_ms(now)
    after, rows = stored, []
    for move in moves_until(stored.state, skill, str(run.pk), now_ms):
        rows.append(after.row_for(run.pk, move))
        after = after.plus(move)
    return rules.advance((after if rows and log.append(rows) else stored).state, now_ms)
