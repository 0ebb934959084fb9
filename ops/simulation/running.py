"""One simulation, in a process whose data folder is a scratch one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.db.models import Sum

from engine import entropy, games
from engine.bots.world import World
from engine.models import LoggedMove, Prize, Record
from ops.audit import run_audit
from ops.simulation.scenarios import find
from pools.models import Pool
from rounds.models import Round
from tournaments.models import Event
from wallet.audit import Check
from wallet.binding import site_chain, site_deployment
from wallet.practice.keys import ROLES, practice_folder, practice_key
from wallet.practice.process import PracticeNode


@contextmanager
def scratch_world(*, seed: int, game_key: str = "") -> Iterator[World]:
    connection.cursor().execute("PRAGMA synchronous=OFF")  # Nothing here has to outlive a crash.
    call_command("migrate", interactive=False, verbosity=0)
    for game_type in games.installed().values():
        game_type.install()
    entropy.source = Random(f"secrets:{seed}")
    funded = [practice_key(role).address for role in ROLES]
    with PracticeNode(practice_folder(), funded=funded, controllable=True), site_chain():
        deployment = site_deployment()
        for game_type in games.installed().values():
            game_type.warm_up(deployment)
        yield World(deployment, Random(seed), game_key or games.default_key())


def simulate(
    mode: str, game_key: str | None, players: int, seed: int, records: Path | None
) -> tuple[dict[str, Any], list[Check]]:
    game_key, scenario = find(mode, game_key)
    with scratch_world(seed=seed, game_key=game_key) as world:
        scenario(world, players)
        world.settle_and_claim()
        checks = run_audit(world.deployment)
    played = Record.objects.exclude(game=None)
    if records:
        for uid, text in played.values_list("game__uid", "text").iterator():
            (records / f"{uid}.json").write_text(text)
        for sheets in (Round.objects, Pool.objects, Event.objects):
            for pk, text in sheets.exclude(record=None).values_list("pk", "record__text"):
                (records / f"{sheets.model._meta.model_name}-{pk}.json").write_text(text)
    figures = {
        "mode": mode,
        "game": game_key,
        "players": players,
        "seed": seed,
        "games": played.count(),
        "moves": LoggedMove.objects.count(),
        "wins": Prize.objects.count(),
        "won_units": Prize.objects.aggregate(units=Sum("units"))["units"] or 0,
        "claimed_units": world.claimed_units,
        "simulated_s": round((world.now - world.began_at).total_seconds()),
    }
    return figures | world.figures, checks
