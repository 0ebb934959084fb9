"""The field, which wraps at its edges, and directions on it.

Lengths are in hundredths of a unit, and speeds are for one tick. Heading 0 is to the right, and 45 is down.
"""

WIDTH, HEIGHT = 76_800, 57_600
HEADINGS = 180
SCALE = 1000
_QUARTER = (
    0, 35, 70, 105, 139, 174, 208, 242, 276, 309, 342, 375, 407, 438, 469, 500, 530, 559, 588, 616,
    643, 669, 695, 719, 743, 766, 788, 809, 829, 848, 866, 883, 899, 914, 927, 940, 951, 961, 970, 978,
    985, 990, 995, 998, 999, 1000,
)  # fmt: skip
_HALF = _QUARTER + _QUARTER[-2:0:-1]
SINES = _HALF + tuple(-sine for sine in _HALF)


def divided(number: int, by: int) -> int:
    """Rounds towards zero, so that no direction is favoured."""
    return number // by if number >= 0 else -(-number // by)


def turned(x: int, y: int, heading: int) -> tuple[int, int]:
    sine, cosine = SINES[heading % HEADINGS], SINES[(heading + HEADINGS // 4) % HEADINGS]
    return divided(x * cosine - y * sine, SCALE), divided(x * sine + y * cosine, SCALE)


def offset(across: int, down: int) -> tuple[int, int]:
    """The same step by the shortest way, which may cross an edge."""
    return (across + WIDTH // 2) % WIDTH - WIDTH // 2, (down + HEIGHT // 2) % HEIGHT - HEIGHT // 2


def is_within(across: int, down: int, reach: int) -> bool:
    across = (across + reach) % WIDTH - reach
    if across >= reach:
        return False
    down = (down + reach) % HEIGHT - reach
    return across * across + down * down < reach * reach
