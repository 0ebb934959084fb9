from datetime import datetime

from django.db import transaction

from game import rules
from game.models import Game, Mode, Run
from game.owners import Owner
from game.pictures.editions import solo_edition
from game.progress import powerups
from game.runs.starting import READY_WITHIN


def unfinished_run(owner: Owner) -> Run | None:
    return owner.runs.filter(game__mode=Mode.SOLO, due_at__isnull=False).select_related("game").first()


@transaction.atomic
def create_run(
    *,
    owner: Owner,
    now: datetime,
    first_difficulty: int = rules.FIRST_DIFFICULTY,
    fixed_clock_s: int | None = None,
    is_training: bool = False,
) -> Run:
    game = Game.objects.create(
        mode=Mode.SOLO,
        edition=solo_edition(),
        first_difficulty=first_difficulty,
        fixed_clock_s=fixed_clock_s,
        is_training=is_training or (first_difficulty, fixed_clock_s) != (rules.FIRST_DIFFICULTY, None),
        created_at=now,
    )
    run = game.runs.create(player=owner.player, guest=owner.guest, due_at=now + READY_WITHIN)
    powerups.reserve(run)
    return run
