"""How to hit a moving thing. For bots and signs, which may use fractions where the rules may not."""

from math import atan2, hypot, tau

from arcade.rocks import ship
from arcade.rocks.space import HEADINGS
from arcade.rocks.world import LEFT, RIGHT, Space


def bearing(across: float, down: float) -> float:
    return atan2(down, across) * HEADINGS / tau


def lead(across: float, down: float, vx: float, vy: float) -> float:
    """The heading on which a shot meets a thing that is so far from the ship."""
    ticks = 0.0
    for _ in range(2):
        ticks = (hypot(across + vx * ticks, down + vy * ticks) - ship.NOSE) / ship.SHOT_SPEED
    return bearing(across + vx * ticks, down + vy * ticks)


def miss(world: Space, heading: float) -> float:
    """How many headings the ship must turn to the right."""
    return (heading - world["heading"] + HEADINGS / 2) % HEADINGS - HEADINGS / 2


def turn_to(world: Space, heading: float) -> int:
    """The control that turns towards it without passing it, as the browser gives for a pointer."""
    left_over = miss(world, heading)
    side = 1 if left_over > 0 else -1
    if abs(left_over) + 0.5 <= ship.next_turn(world, side):
        return 0
    return RIGHT if side > 0 else LEFT
