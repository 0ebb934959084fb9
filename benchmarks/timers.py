"""A worker's poll and the steps, with a few finished games of each mode, and with thousands of copies."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import datetime
from functools import partial
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from uuid import UUID

import django

REPEATS = 31
GAMES = 50_000
MODES = ("highscore", "duel", "multiplayer", "pools", "tour", "daily", "potato")
# The audit reads everything on purpose, and these others read no game.
LEFT_OUT = ("ops.audit", "players.clear_sessions", "game.fetch_photos")
COPIED = {
    "players": "Player Notification",
    "wallet": "Account Stake Reward Batch Attestation Claim Outgoing",
    "engine": "Game Run Result Payout Entrant Prize Bot",
    "game": "Entry",
    "progress": "Stats Played",
    "rooms": "Room Seat",
    "tournaments": "Event Subscription Tournament Match Slot Fee",
    "rounds": "Entry Play",
    "pools": "Pool Bet",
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
    from engine import games
    from engine.models import Game
    from ops.simulation.running import scratch_world
    from ops.simulation.scenarios import find

    with scratch_world(seed=1) as world:
        for mode in MODES:
            world.game_key, scenario = find(mode, None)
            scenario(world, 4)
        world.game_key = games.default_key()
        world.settle_and_claim()
        calls = _calls(world.now)
        few_games, few = Game.objects.count(), _median_ms(calls)
        _copy_all(GAMES // few_games)
        many = _median_ms(calls)
    print(*(f"{name:40}{few[name]:7.2f}{many[name]:7.2f} ms" for name in calls), sep="\n", file=sys.stderr)
    poll_few_ms, poll_many_ms = few.pop("poll"), many.pop("poll")
    return {
        "few_games": few_games,
        "many_games": Game.objects.count(),
        "poll_few_ms": round(poll_few_ms, 2),
        "poll_many_ms": round(poll_many_ms, 2),
        "steps_few_ms": round(sum(few.values()), 1),
        "steps_many_ms": round(sum(many.values()), 1),
        "steps_worst_growth_ms": round(max(many[name] - few[name] for name in few), 2),
    }


def _calls(now: datetime) -> dict[str, Callable[[], object]]:
    """The poll, each chore, and the step of one contest of each kind."""
    from core import deadlines
    from core.models import Deadline
    from engine.contests import Contest
    from engine.models import Payout, Run

    keys = {name: "" for name, kind in deadlines.KINDS.items() if kind.is_chore and name not in LEFT_OUT}
    contests = [
        *Payout.objects.values_list("contest", flat=True),
        *(run.contest for run in Run.objects.all()),
    ]
    keys |= {Contest.parse(contest).kind: contest for contest in contests}
    keys |= dict(Deadline.objects.exclude(key="").values_list("kind", "key"))
    steps = {name: partial(deadlines.KINDS[name].step, key, now) for name, key in keys.items()}
    return {"poll": partial(deadlines.due_kinds, now=now), **steps}


def _median_ms(calls: dict[str, Callable[[], object]]) -> dict[str, float]:
    def once_ms(task: Callable[[], object]) -> float:
        began = time.perf_counter()
        task()
        return 1000 * (time.perf_counter() - began)

    return {name: median(once_ms(task) for _ in range(REPEATS)) for name, task in calls.items()}


def _copy_all(times: int) -> None:
    """Each copy has its own players, games and stakes, which point at each other as the originals do."""
    from django.apps import apps
    from django.db import transaction

    models = [apps.get_model(app, name) for app, names in COPIED.items() for name in names.split()]

    def copied(field: Any, value: Any, copy: int) -> Any:
        if value is None or (field.is_relation and field.related_model not in models):
            return None if field.one_to_one else value  # Records are large, and are not copied.
        if isinstance(value, UUID):
            return UUID(int=value.int ^ copy)
        if field.is_relation or field.primary_key:
            return value + copy * 10**6
        return f"{value}#{copy}" if field.unique or field.name in ("label", "contest", "event") else value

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
