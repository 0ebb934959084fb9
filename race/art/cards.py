"""The background and frame of an item, which show its rarity."""

from race.art.magic import gem, rays
from race.art.svg import CANVAS, WHITE, around, flat, glow, line, oval, shape, star

THRESHOLDS = (60, 90, 99)
# By rarity: the edge of the background, its middle, and the frame.
COLOURS = (
    ("#161d38", "#4d6690", "#a9b8d4"),
    ("#0b1c66", "#1f7ff0", "#8fdcff"),
    ("#2a0b5e", "#a52fd6", "#f3b0ff"),
    ("#8a2010", "#ffab1f", "#fff0a0"),
)
PATTERNS = (
    line(oval(0, 0, 108) + oval(0, 0, 70), WHITE, 18, 0.04),
    flat(star(0, 0, 125, 74, 8), WHITE, 0.08) + flat(star(0, 0, 84, 54, 8), WHITE, 0.08),
    around(flat("M0 0Q-30-80 40-150L85-125Q-2-85 0 0Z", WHITE, 0.11), 9),
    rays(14, "#fff6c0", 0.28),
)


def rarity(strength: int) -> int:
    """Return 0 for common, 1 for rare, 2 for epic and 3 for legendary."""
    return sum(strength >= threshold for threshold in THRESHOLDS)


def background(rank: int) -> str:
    edge, middle, _ = COLOURS[rank]
    return flat(CANVAS, edge) + glow(0, 0, 125, middle) + PATTERNS[rank]


def frame(rank: int) -> str:
    """Draw a border, with a gem at the top for each step of rarity above common."""
    colour = COLOURS[rank][2]
    border = line(
        "M-80-94H80Q94-94 94-80V80Q94 94 80 94H-80Q-94 94-94 80V-80Q-94-94-80-94Z", colour, 1 + rank / 2, 0.8
    )
    corners = around(shape("M-95-62V-80Q-95-95-80-95H-62Q-70-87-79-88L-77-77-88-79Q-87-70-95-62Z", colour), 4)
    gems = "".join(gem(14 * n - 7 * (rank - 1), -91, 7, colour) for n in range(rank))
    return border + (corners if rank >= 2 else "") + gems
