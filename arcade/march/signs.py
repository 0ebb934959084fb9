"""Signs of inhuman play in Squad March. Pure.

A volley is wide, so a person has no reason to stand exactly in line with a crate, and seldom does: a step is
six pixels of a phone's screen. A program that steers to its target's coordinate always does.
One that adds a person's errors shows no sign.
"""

from collections.abc import Iterable

from arcade.march.road import CRATE, ROW_TICKS, SPEEDS
from arcade.march.rules import RULES, March
from engine.action.rules import Play
from engine.rules import Move, Sign, gettext_noop

RESTING_TICKS = 8
MIN_CRATES, EXACT_SHARE = 7, 0.75


def judge(first: Play[March], moves: Iterable[Move]) -> list[Sign]:
    ticks_in_line: dict[int, int] = {}  # by the crate's row
    for world, _ in RULES.ticks(first, moves):
        for crate in (thing for thing in world["things"] if thing["kind"] == CRATE):
            row = (world["tick"] + crate["z"] // SPEEDS[CRATE]) // ROW_TICKS
            ticks_in_line[row] = ticks_in_line.get(row, 0) + (crate["x"] == world["x"])
    exact = sum(ticks >= RESTING_TICKS for ticks in ticks_in_line.values())
    if exact < max(MIN_CRATES, EXACT_SHARE * len(ticks_in_line)):
        return []
    text = gettext_noop(
        "The squad stood exactly in line with %(count)d of %(all)d crates. No person aims so."
    )
    return [Sign(text, is_strong=True, values={"count": exact, "all": len(ticks_in_line)})]
