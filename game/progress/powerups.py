"""Power-ups leave the stock when a run starts, and those that its log does not show go back at the end."""

from django.db import transaction
from django.db.models import F

from game import rules
from game.progress.models import AssistedRun, Kit
from game.runs.models import Run

MOST_PER_RUN = 5


@transaction.atomic
def reserve(run: Run) -> None:
    """Call it before the run's first move, in the transaction that saves the run. Safe to repeat."""
    if run.player_id is None or run.boosts or run.hints:
        return
    kit = Kit.objects.select_for_update().filter(player=run.player_id).first()
    if kit is None:
        return
    run.boosts, run.hints = min(kit.boosts, MOST_PER_RUN), min(kit.hints, MOST_PER_RUN)
    give(run.player_id, boosts=-run.boosts, hints=-run.hints)
    if not run._state.adding:
        run.save(update_fields=["boosts", "hints"])


def settle(run: Run, final: rules.RunState) -> None:
    """Once for each run, in the transaction that stores its result."""
    if run.player_id is None or not (run.boosts or run.hints):
        return
    give(run.player_id, boosts=run.boosts - final.boosts_used, hints=run.hints - final.hints_used)
    if final.is_assisted:
        AssistedRun.objects.create(
            run=run,
            player_id=run.player_id,
            page=run.game.get_absolute_url(),
            boosts=final.boosts_used,
            hints=final.hints_used,
        )


def return_used(run: Run, final: rules.RunState) -> None:
    """Once for each run of a void game, in the transaction that settles it."""
    if run.player_id is not None and final.is_assisted:
        give(run.player_id, boosts=final.boosts_used, hints=final.hints_used)


def give(player_id: int, *, boosts: int = 0, hints: int = 0) -> None:
    Kit.objects.get_or_create(player_id=player_id)
    Kit.objects.filter(player=player_id).update(boosts=F("boosts") + boosts, hints=F("hints") + hints)
