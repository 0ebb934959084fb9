from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction

from game import rules
from game.models import Game, Mode, Run
from game.owners import Owner
from game.pictures.editions import solo_edition
from game.runs import log

# A browser that never says "ready" starts with zeros for its bytes, and the run then times out.
READY_WITHIN = timedelta(seconds=60)
# Time to render the first deals, so that none of it comes off the player's clock.
LEAD = timedelta(milliseconds=300)


def unfinished_run(owner: Owner) -> Run | None:
    return owner.runs.filter(game__mode=Mode.SOLO, due_at__isnull=False).select_related("game").first()


@transaction.atomic
def create_run(
    *,
    owner: Owner,
    now: datetime,
    first_difficulty: int = rules.FIRST_DIFFICULTY,
    fixed_clock_s: int | None = None,
) -> Run:
    game = Game.objects.create(
        mode=Mode.SOLO,
        edition=solo_edition(),
        first_difficulty=first_difficulty,
        fixed_clock_s=fixed_clock_s,
        created_at=now,
    )
    return game.runs.create(player=owner.player, guest=owner.guest, due_at=now + READY_WITHIN)


@transaction.atomic
def start_run(*, run_id: UUID, player_bytes: bytes | None, now: datetime) -> None:
    """Fix the seed and start the clock. Only the first call counts."""
    run = log.lock(run_id)
    # A conditional update, because the game's row may have been read before the lock was granted.
    starts = Game.objects.filter(pk=run.game_id, started_at=None).update(
        seed=rules.game_seed(bytes(run.game.secret), [player_bytes]), started_at=now + LEAD
    )
    if starts:
        run.game.refresh_from_db()
        run.player_bytes = player_bytes
        run.due_at = run.game.instant(rules.begin(run.terms).current.deadline_ms)
        run.save(update_fields=["player_bytes", "due_at"])
