from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from game import rules
from game.capacity import check_room_for_a_game
from game.models import Run
from game.owners import Owner
from game.solo.closing import close_run
from game.solo.starting import create_run, unfinished_run
from players import rates
from players.models import Player
from players.refusals import Refusal


@transaction.atomic
def open_run(
    *,
    owner: Owner,
    network: str,
    now: datetime,
    first_difficulty: int = rules.FIRST_DIFFICULTY,
    fixed_clock_s: int | None = None,
) -> Run:
    """The owner's running Solo game if it has these terms; otherwise a new one, which ends the old."""
    if owner.player:
        # Keeps a double click from making two runs.
        Player.objects.select_for_update(no_key=True).get(pk=owner.player.pk)
    if run := unfinished_run(owner):
        same_terms = (run.game.first_difficulty, run.game.fixed_clock_s) == (first_difficulty, fixed_clock_s)
        if not close_run(run_id=run.pk, now=now, abandon=not same_terms):
            return run
    check_room_for_a_game()
    # Guests are counted by network, since a new guest is only a cleared cookie away.
    if not rates.allow(
        settings.NEW_RUN_RATE, "new-run", f"player:{owner.player.pk}" if owner.player else network
    ):
        raise Refusal(
            _("That is a lot of new games in a short time. Take a breath and try again in a while.")
        )
    return create_run(owner=owner, now=now, first_difficulty=first_difficulty, fixed_clock_s=fixed_clock_s)
