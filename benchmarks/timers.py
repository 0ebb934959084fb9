"""A round of every timer, with a few finished games of each mode, and with thousands of copies of them."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from uuid import UUID

import django

REPEATS = 31
GAMES = 50_000
MODES = ("highscore", "duel", "multiplayer", "pools", "tour", "daily", "potato")
# The audit reads everything on purpose, and these others read no game.
LEFT_OUT = ("fifsite.tasks.audit", "game.tasks.fill_unsplash_bank", "players.tasks.clear_expired_sessions")
COPIED = {
    "players": "Player Notification",
    "wallet": "Account Stake Reward Batch Attestation Claim Outgoing",
    "game": "Game Run Result Prize Entry Bot",
    "progress": "Stats Played",
    "rooms": "Room Seat",
    "tournaments": "Event Subscription Tournament Match Slot Fee",
    "arcade": "Entry Play Pool Bet Table Seat",
}


def measure() -> dict[str, float]:
    """In a process of its own, whose settings give it a scratch folder."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("FIF_")}
    with TemporaryDirectory() as folder:
        scratch = {"FIF_DATA_DIR": folder, "DATABASE_URL": "", "REDIS_URL": ""}
        environment = inherited | scratch | {"DJANGO_SETTINGS_MODULE": "fifsite.settings"}
        printed = subprocess.check_output([sys.executable, "-m", __name__], env=environment)
    figures: dict[str, float] = json.loads(printed)
    return figures


def _measure_here() -> dict[str, float]:
    from django.conf import settings
    from django.utils import timezone
    from django.utils.module_loading import import_string

    from fifsite import agenda
    from ops.simulation.running import scratch_world
    from ops.simulation.scenarios import SCENARIOS
    from engine.models import Game

    rounds = {name: import_string(name) for name in settings.TIMERS_S if name not in LEFT_OUT}
    rounds["agenda"] = lambda: agenda.idle_timers(now=timezone.now())
    with scratch_world(seed=1) as world:
        for mode in MODES:
            SCENARIOS[mode](world, 4)
        world.settle_and_claim()
        few_games, few = Game.objects.count(), _median_ms(rounds)
        _copy_all(GAMES // few_games)
        many = _median_ms(rounds)
    print(*(f"{name:40}{few[name]:7.2f}{many[name]:7.2f} ms" for name in rounds), sep="\n", file=sys.stderr)
    return {
        "few_games": few_games,
        "many_games": Game.objects.count(),
        "timers_few_ms": round(sum(few.values()), 1),
        "timers_many_ms": round(sum(many.values()), 1),
        "timers_worst_growth_ms": round(max(many[name] - few[name] for name in rounds), 2),
    }


def _median_ms(rounds: dict[str, Callable[[], object]]) -> dict[str, float]:
    def once_ms(task: Callable[[], object]) -> float:
        began = time.perf_counter()
        task()
        return 1000 * (time.perf_counter() - began)

    return {name: median(once_ms(task) for _ in range(REPEATS)) for name, task in rounds.items()}


def _copy_all(times: int) -> None:
    """Each copy has its own players, games and stakes, which point at each other as the originals do."""
    from django.apps import apps
    from django.db import transaction

    models = [apps.get_model(app, name) for app, names in COPIED.items() for name in names.split()]

    def copied(field: Any, value: Any, copy: int) -> Any:
        if value is None or (field.is_relation and field.related_model not in models):
            return value
        if isinstance(value, UUID):
            return UUID(int=value.int ^ copy)
        if field.is_relation or field.primary_key:
            return value + copy * 10**6
        return f"{value}#{copy}" if field.unique or field.name == "label" else value

    with transaction.atomic():
        for model in models:
            fields, rows = model._meta.concrete_fields, list(model._base_manager.values())
            model._base_manager.bulk_create(
                model(**{field.attname: copied(field, row[field.attname], copy) for field in fields})
                for copy in range(1, times + 1)
                for row in rows
            )


if __name__ == "__main__":
    django.setup()
    print(json.dumps(_measure_here()))
