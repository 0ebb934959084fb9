"""Making and starting a game for one player."""

from datetime import datetime, timedelta
from uuid import UUID

from core import locks
from engine import contests, seeds, switches
from engine.entropy import new_id
from engine.models import Game, Mode, Run
from engine.owners import Owner

# How long a run waits for its browser's bytes.
READY_WITHIN = timedelta(seconds=60)
# Time to prepare the first state, so that none of it comes off the player's clock.
LEAD = timedelta(milliseconds=300)


def create_run(
    game: Game, owner: Owner, *, run_id: UUID | None = None, tickets: int = 0, now: datetime
) -> Run:
    """Save the unsaved game, and make its run. Call it inside a transaction."""
    game_type, is_practice = game.game_type, game.mode == Mode.SOLO
    game.is_free |= is_practice
    if game.mode != Mode.DAILY:  # Plays that were bought can be played.
        switches.check(game_type, game.mode, is_free=game.is_free)
    if game.seed_bytes is None:  # Otherwise it has the whole terms of the game that it repeats.
        game.terms = {**game_type.terms(is_staked=not is_practice), **game.terms}
    game.created_at = now
    game.save()
    run = Run(id=run_id or new_id(), game=game, player=owner.player, guest=owner.guest)
    run.loadout = game_type.loadout(game, tickets)
    if is_practice:
        game_type.equip(run)
    run.save(force_insert=True)
    contests.wake(run.contest, at=now + READY_WITHIN)
    return run


def lock(run_id: UUID | str) -> Run:
    """The run and its game, read under the run's lock."""
    locks.take(locks.Level.GAME, f"run:{run_id}")
    return Run.objects.select_related("game").get(pk=run_id)


@locks.atomic
def start_run(*, run_id: UUID, player_bytes: bytes | None, now: datetime) -> Run:
    """Fix the seed, and start the clock. Only the first call counts."""
    run = lock(run_id)
    game = run.game
    if game.started_at is None:
        added = player_bytes if game.seed_bytes is None else bytes(game.seed_bytes)
        game.seed, game.started_at = seeds.game_seed(bytes(game.secret), [added]), now + LEAD
        game.save(update_fields=["seed", "started_at"])
        run.player_bytes = player_bytes
        run.save(update_fields=["player_bytes"])
        contests.wake(run.contest, at=game.started_at)
    return run
