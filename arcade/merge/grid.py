"""The 4 × 4 grid, as 16 numbers in reading order. 0 is an empty cell."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

SIDE = 4
CELLS = SIDE * SIDE
Grid = tuple[int, ...]

_ROWS = [list(range(first, first + SIDE)) for first in range(0, CELLS, SIDE)]
_COLUMNS = [list(range(first, CELLS, SIDE)) for first in range(SIDE)]
# The cells of each line, from the side moved towards.
LINES = {
    "left": _ROWS,
    "right": [row[::-1] for row in _ROWS],
    "up": _COLUMNS,
    "down": [column[::-1] for column in _COLUMNS],
}
DIRECTIONS = tuple(LINES)
_READERS = {direction: [itemgetter(*line) for line in lines] for direction, lines in LINES.items()}


def slide(row: Sequence[int]) -> tuple[list[int], int]:
    """Move the tiles towards the first cell. Return the new row and the points."""
    waiting, slid, points = [tile for tile in row if tile], [], 0
    while waiting:
        tile = waiting.pop(0)
        if waiting and waiting[0] == tile:
            tile += waiting.pop(0)
            points += tile
        slid.append(tile)
    return slid + [0] * (len(row) - len(slid)), points


_cached_slide = lru_cache(20_000)(slide)


def lines_of(grid: Grid, direction: str) -> list[tuple[int, ...]]:
    return [read(grid) for read in _READERS[direction]]


def shift(grid: Grid, direction: str) -> tuple[Grid, int]:
    """The grid after a move and before its new tile, and the points."""
    shifted, total = [0] * CELLS, 0
    for (a, b, c, d), line in zip(LINES[direction], lines_of(grid, direction), strict=True):
        (shifted[a], shifted[b], shifted[c], shifted[d]), points = _cached_slide(line)
        total += points
    return tuple(shifted), total


def options(grid: Grid) -> dict[str, tuple[Grid, int]]:
    """What `shift` gives for each direction that changes the grid."""
    shifts = {direction: shift(grid, direction) for direction in DIRECTIONS}
    return {direction: shifted for direction, shifted in shifts.items() if shifted[0] != grid}


def empty_cells(grid: Grid) -> list[int]:
    return [cell for cell, tile in enumerate(grid) if not tile]


def with_tile(grid: Grid, cell: int, tile: int) -> Grid:
    return (*grid[:cell], tile, *grid[cell + 1 :])
