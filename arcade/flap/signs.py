"""Signs of inhuman play in Clockwork Cat. Pure.

A falling cat covers about 10 units in a tick, and a person's timing is off by a tick or two. A program that
flaps at a fixed height above the lower pipe is far more even. One that adds a person's errors shows no sign.
"""

from collections.abc import Iterable
from statistics import pstdev

from arcade.flap.rules import CAT_X, FLAP, GATE_REACH, RULES, Flight, height_of, next_gate
from engine.action.rules import Play
from engine.rules import Move, Sign, gettext_noop

MIN_FLAPS = 30
MAX_SPREAD = 450
MAX_GATES = 120


def judge(first: Play[Flight], moves: Iterable[Move]) -> list[Sign]:
    heights, passed, signs = [], 0, []
    for world, control in RULES.ticks(first, moves):
        passed = world["passed"]
        gate = next_gate(world) if control and world["fall"] > -FLAP // 2 else None
        if gate and abs(gate["x"] - CAT_X) < 2 * GATE_REACH:
            heights.append(height_of(gate, world["tick"]) + gate["gap"] // 2 - world["y"])
    if len(heights) >= MIN_FLAPS and (spread := pstdev(heights)) < MAX_SPREAD:
        text = gettext_noop(
            "%(count)d flaps came at the same height above the pipe, give or take "
            "%(spread).1f units. No person flies so evenly."
        )
        signs.append(Sign(text, is_strong=True, values={"count": len(heights), "spread": spread / 100}))
    if passed >= MAX_GATES:
        text = gettext_noop("The cat passed %(count)d gates. Few people can do that.")
        signs.append(Sign(text, is_strong=False, values={"count": passed}))
    return signs
