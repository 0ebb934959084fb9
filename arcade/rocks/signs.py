"""Signs of inhuman play in Space Rocks. Pure.

A person's hits are spread over the width of a rock. A program that works out where the rock will be hits its
middle, whether it fires all the time or only when it is sure. One that adds a person's errors shows no sign.
"""

from collections.abc import Iterable
from math import hypot, tau

from arcade.rocks import aim, ship
from arcade.rocks.rocks import KINDS
from arcade.rocks.rules import RULES
from arcade.rocks.space import HEADINGS, offset
from arcade.rocks.world import Space
from engine.action.rules import Play
from engine.rules import Move, Sign, gettext_noop

MIN_DISTANCE, MAX_DISTANCE = 9000, 36_000
DEAD_ON = 0.75  # headings
MIN_SHOTS, MAX_SHARE = 80, 0.5
MAX_WAVE = 20


def judge(first: Play[Space], moves: Iterable[Move]) -> list[Sign]:
    misses, wave, signs = [], 1, []
    for world, _ in RULES.ticks(first, moves):
        wave = world["level"]
        has_fired = world["shots"] and world["shots"][-1][4] == ship.SHOT_TICKS - 1
        if has_fired and (miss := _miss(world)) is not None:
            misses.append(miss)
    dead_on = sum(miss < DEAD_ON for miss in misses)
    if len(misses) >= MIN_SHOTS and dead_on > MAX_SHARE * len(misses):
        text = gettext_noop(
            "Of %(all)d long shots that were on course for a rock, %(count)d were on course for its "
            "very middle. No person aims so exactly."
        )
        signs.append(Sign(text, is_strong=True, values={"all": len(misses), "count": dead_on}))
    if wave >= MAX_WAVE:
        text = gettext_noop("The ship reached wave %(wave)d. Few people can do that.")
        signs.append(Sign(text, is_strong=False, values={"wave": wave}))
    return signs


def _miss(world: Space) -> float | None:
    """By how many headings the ship points beside the middle of a distant rock that it would hit."""
    misses = []
    for x, y, vx, vy, kind, *_ in world["rocks"]:
        across, down = offset(x - world["x"], y - world["y"])
        distance = hypot(across, down)
        if MIN_DISTANCE < distance < MAX_DISTANCE:
            miss = abs(aim.miss(world, aim.lead(across, down, vx, vy)))
            if miss * tau / HEADINGS * distance < KINDS[kind].radius + ship.SHOT_RADIUS:
                misses.append(miss)
    return min(misses, default=None)
