"""A course: rows of nine cells, laid out from one number. Distances are millimetres."""

from functools import lru_cache
from typing import NamedTuple

LANES = 9
EMPTY, LOW, HIGH, WALL, RING = range(5)
# A power-up floats above the lane. With `SUNK` added it hangs below it.
RESET, BURST, LEGEND, SUNK = 5, 6, 7, 3
FIRST_ROW, FINAL_STRAIGHT = 90_000, 110_000
POWER_UPS_EVERY = 7


class Map(NamedTuple):
    length: int
    speed: int  # for each tick
    gap: int  # the least between two rows
    cells: tuple[int, ...]  # what a cell of an ordinary row is drawn from
    gates: int  # the percentage of rows that are one obstacle from side to side


MAPS = (
    Map(2_700_000, 1500, 46_000, (EMPTY, EMPTY, EMPTY, EMPTY, LOW, LOW, HIGH, WALL, RING, RING), 12),
    Map(2_450_000, 1400, 38_000, (EMPTY, EMPTY, EMPTY, WALL, WALL, WALL, WALL, WALL, HIGH, RING), 6),
    Map(3_000_000, 1700, 44_000, (EMPTY, EMPTY, LOW, LOW, LOW, HIGH, HIGH, HIGH, WALL, RING), 50),
)


class Row(NamedTuple):
    z: int
    cells: tuple[int, ...]


class Course(NamedTuple):
    key: int
    map: int
    length: int
    speed: int
    rows: tuple[Row, ...]  # the last is empty, and never reached


def roll(key: int, first: int, second: int, sides: int) -> int:
    """A cheap die. The key is drawn from the seed, and every browser is given it."""
    x = (key + first * 0x9E3779B1 + second * 0x85EBCA6B) & 0xFFFFFFFF
    x = (x ^ x >> 16) * 0x7FEB352D & 0xFFFFFFFF
    x = (x ^ x >> 15) * 0x846CA68B & 0xFFFFFFFF
    return (x ^ x >> 16) % sides


@lru_cache(256)
def lay_out(key: int) -> Course:
    number = key % len(MAPS)
    plan, z, rows = MAPS[number], FIRST_ROW, list[Row]()
    while z < plan.length - FINAL_STRAIGHT:
        rows.append(Row(z, _cells(key, plan, len(rows))))
        z += plan.gap + roll(key, len(rows), 20, plan.gap // 3)
    return Course(key, number, plan.length, plan.speed, (*rows, Row(10 * plan.length, (EMPTY,) * LANES)))


def _cells(key: int, plan: Map, row: int) -> tuple[int, ...]:
    # The first two rows teach the jump and the dive.
    if row < 2:
        return (LOW + row,) * LANES
    if row % POWER_UPS_EVERY == 4:
        return _power_ups(key, row)
    if roll(key, row, 21, 100) < plan.gates:
        return (LOW + roll(key, row, 22, 2),) * LANES
    cells = [EMPTY] * LANES
    # No two walls stand side by side. A row is filled from either end, so that no lane has more of them.
    lanes, before = range(LANES) if roll(key, row, 23, 2) else range(LANES - 1, -1, -1), EMPTY
    for lane in lanes:
        cell = plan.cells[roll(key, row, lane, len(plan.cells))]
        cells[lane] = before = EMPTY if cell == before == WALL else cell
    return tuple(cells)


def _power_ups(key: int, row: int) -> tuple[int, ...]:
    """In every third lane. One row, about halfway, has the legendary spell."""
    offset, is_legendary = roll(key, row, 24, 3), row // POWER_UPS_EVERY == 3
    kinds = [LEGEND if is_legendary else RESET + roll(key, row, lane, 2) for lane in range(LANES)]
    return tuple(
        kind + SUNK * roll(key, row, 10 + lane, 2) if lane % 3 == offset else EMPTY
        for lane, kind in enumerate(kinds)
    )
