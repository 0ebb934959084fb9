"""Power-ups leave the stock when a run starts, and those that its log does not show go back at the end."""

from core import locks
from engine.models import Run
from game import rules
from progress import inventory
from progress.models import AssistedRun, Kit


def reserve(run: Run) -> None:
    if run.player_id is None:
        return
    locks.take_players(run.player_id)
    if kit := Kit.objects.filter(player=run.player_id).first():
        boosts, hints = min(kit.boosts, inventory.MAX_PER_RUN), min(kit.hints, inventory.MAX_PER_RUN)
        run.loadout = {**run.loadout, "boosts": boosts, "hints": hints}
        inventory.give(run.player_id, boosts=-boosts, hints=-hints)


def settle(run: Run, final: rules.RunState, *, is_void: bool) -> None:
    boosts, hints = final.terms.boosts, final.terms.hints
    if run.player_id is None or not (boosts or hints):
        return
    used = {"boosts": final.boosts_used, "hints": final.hints_used}
    if not is_void:
        boosts, hints = boosts - final.boosts_used, hints - final.hints_used
    inventory.give(run.player_id, boosts=boosts, hints=hints)
    if final.is_assisted:
        AssistedRun.objects.create(run=run, player_id=run.player_id, contest=run.contest, **used)
