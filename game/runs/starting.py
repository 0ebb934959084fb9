from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from game import rules
from game.runs import log
from game.runs.models import Run

# How long a run waits for its browser's bytes.
READY_WITHIN = timedelta(seconds=60)
# Time to render the first deals, so that none of it comes off the player's clock.
LEAD = timedelta(milliseconds=300)


@transaction.atomic
def start_run(*, run_id: UUID, player_bytes: bytes | None, now: datetime) -> Run:
    """Fix the seed of a game for one, and start its clock. Only the first call counts."""
    run = log.lock(run_id)
    game = run.game
    if game.started_at is None:
        game.seed, game.started_at = rules.game_seed(bytes(game.secret), [player_bytes]), now + LEAD
        game.save(update_fields=["seed", "started_at"])
        run.player_bytes, run.due_at = player_bytes, log.next_look(run, rules.begin(run.terms), 0)
        run.save(update_fields=["player_bytes", "due_at"])
    return run
