"""One simulation, in a process whose data folder is a scratch one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import call_command
from django.db import connection
from django.db.models import Sum
from django.utils import timezone

from arcade.models import Pool, Round
from fifsite.audit import run_audit
from fifsite.simulation.scenarios import SCENARIOS
from fifsite.simulation.world import World
from game import entropy
from game.highscore.table import open_practice_pot
from game.models import LoggedMove, Prize, Record
from game.pictures.editions import install_builtin
from wallet.audit import Check
from wallet.binding import site_chain, site_deployment
from wallet.practice.keys import ROLES, practice_folder, practice_key
from wallet.practice.process import PracticeNode


@contextmanager
def scratch_world(*, seed: int) -> Iterator[World]:
    connection.cursor().execute("PRAGMA synchronous=OFF")  # Nothing here has to outlive a crash.
    call_command("migrate", interactive=False, verbosity=0)
    install_builtin()
    entropy.source = Random(f"secrets:{seed}")
    funded = [practice_key(role).address for role in ROLES]
    with PracticeNode(practice_folder(), funded=funded, controllable=True), site_chain():
        deployment = site_deployment()
        open_practice_pot(deployment, now=timezone.now())
        yield World(deployment, Random(seed))


def simulate(mode: str, players: int, seed: int, records: Path | None) -> tuple[dict[str, Any], list[Check]]:
    with scratch_world(seed=seed) as world:
        SCENARIOS[mode](world, players)
        world.settle_and_claim()
        checks = run_audit(world.deployment)
    if records:
        for uid, text in Record.objects.values_list("game__uid", "text").iterator():
            (records / f"{uid}.json").write_text(text)
        for sheets in (Round.objects, Pool.objects):
            for pk, text in sheets.exclude(record_text="").values_list("pk", "record_text"):
                (records / f"{sheets.model._meta.model_name}-{pk}.json").write_text(text)
    figures = {
        "mode": mode,
        "players": players,
        "seed": seed,
        "games": Record.objects.count(),
        "moves": LoggedMove.objects.count(),
        "wins": Prize.objects.count(),
        "won_units": Prize.objects.aggregate(units=Sum("units"))["units"] or 0,
        "claimed_units": world.claimed_units,
        "simulated_s": round((world.now - world.began_at).total_seconds()),
    }
    return figures, checks
