"""The share of simulated players' runs that the fair play checks flag."""

import json
from collections.abc import Callable
from dataclasses import replace
from random import Random

import django

from benchmarks.scratch import measure_in
from game import rules
from game.cheats import detection
from game.rules.bot import Habits

PLAYERS = 100
RUNS_EACH = 10
DURATIONS_S = (60, 180, 300)
LONG_RUNS = (100, 200, 400)
LATENCY_MS = (10, 60)
FAST_PERSON = Habits(1200, 0.35, 0.05, 0.03)

KINDS: dict[str, Callable[[Random], Habits]] = {
    "instant_bot": lambda chance: Habits(1, 0, 0, 0, last_level=chance.randint(20, 60)),
    "fixed_delay_bot": lambda chance: Habits(chance.randint(500, 3000), 0, 0, 0),
    "random_delay_bot": lambda chance: replace(FAST_PERSON, missed_twins=0, wrong_drops=0),
    "fast_person": lambda chance: FAST_PERSON,
    "careful_person": lambda chance: Habits(2000, 0.35, 0.01, 0.01),
}


def measure() -> dict[str, float]:
    return measure_in(__name__)


def _measure_here() -> dict[str, float]:
    from benchmarks import imitator  # It needs Django's models.

    figures = {}
    for kind in KINDS:
        alone, in_series = flagged_shares(kind, PLAYERS)
        figures[f"{kind}_flagged_%"] = round(100 * alone, 2)
        figures[f"{kind}_with_history_%"] = round(100 * in_series, 2)
    for level in LONG_RUNS:
        figures[f"careful_person_to_level_{level}_flagged_%"] = round(100 * long_runs_flagged(level), 2)
    return figures | imitator.measure(FAST_PERSON)


def long_runs_flagged(level: int, count: int = 300) -> float:
    """Of a careful person's High Score runs with ten tickets, each up to this level."""
    chance = Random(level)
    skill = replace(KINDS["careful_person"](chance), last_level=level)
    return sum(bool(detection.judge(simulate(skill, 10**6, chance, lives=30))) for _ in range(count)) / count


def flagged_shares(kind: str, players: int, runs_each: int = RUNS_EACH) -> tuple[float, float]:
    """Of runs judged by themselves, and of the same runs judged with their player's earlier ones."""
    from engine.fairplay.flagging import RECENT_RUNS

    chance = Random(kind)
    alone = in_series = 0
    for _ in range(players):
        skill = KINDS[kind](chance)
        runs = [simulate(skill, chance.choice(DURATIONS_S), chance) for _ in range(runs_each)]
        for number, looks in enumerate(runs):
            alone += bool(detection.judge(looks))
            in_series += bool(detection.judge(looks, runs[:number][-RECENT_RUNS:]))
    return alone / (players * runs_each), in_series / (players * runs_each)


def simulate(skill: Habits, duration_s: int, chance: Random, lives: int = 3) -> list[detection.Look]:
    """A run by the real rules. The network then adds its uneven delay to each time that the server sees."""
    from tests.game.playing import moves_until

    terms = rules.Terms(chance.randbytes(32), rules.MAX_DIFFICULTY, lives)
    moves = moves_until(rules.begin(terms), skill, terms.seed.hex(), 1000 * duration_s)
    looks = detection.looks_of(terms, moves)
    return [replace(look, took_ms=look.took_ms + chance.randint(*LATENCY_MS)) for look in looks]


if __name__ == "__main__":
    django.setup()
    print(json.dumps(_measure_here()))
