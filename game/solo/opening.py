from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from core import rates
from core.refusals import Refusal
from game import rules
from game.capacity import check_room_for_a_game
from game.models import Run
from game.owners import Owner
from game.solo.closing import close_run
from game.solo.starting import create_run, unfinished_run
from players.models import Player


class OtherGameRunning(Exception):
    def __init__(self, run: Run) -> None:
        self.run = run


@transaction.atomic
def open_run(
    *,
    owner: Owner,
    network: str,
    now: datetime,
    first_difficulty: int = rules.FIRST_DIFFICULTY,
    fixed_clock_s: int | None = None,
    is_training: bool = False,
    may_end_running: bool = False,
) -> Run:
    """The owner's running Solo game if it has these terms; otherwise a new one.

    A running game on other terms is ended if `may_end_running`, and otherwise raises OtherGameRunning.
    """
    if owner.player:
        # Keeps a double click from making two runs.
        Player.objects.select_for_update(no_key=True).get(pk=owner.player.pk)
    if run := unfinished_run(owner):
        running_terms = (run.game.first_difficulty, run.game.fixed_clock_s, run.game.is_training)
        same_terms = running_terms == (first_difficulty, fixed_clock_s, is_training)
        if not close_run(run_id=run.pk, now=now, abandon=may_end_running and not same_terms):
            if not same_terms:
                raise OtherGameRunning(run)
            return run
    check_room_for_a_game()
    # Guests are counted by network, since a new guest is only a cleared cookie away.
    if not rates.allow(
        settings.NEW_RUN_RATE, "new-run", f"player:{owner.player.pk}" if owner.player else network
    ):
        raise Refusal(
            _("That is a lot of new games in a short time. Take a breath and try again in a while.")
        )
    return create_run(
        owner=owner,
        now=now,
        first_difficulty=first_difficulty,
        fixed_clock_s=fixed_clock_s,
        is_training=is_training,
    )
