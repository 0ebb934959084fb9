"""Gems and gifts. The ship draws in those that are near."""

from math import isqrt

from arcade.rocks import combo
from arcade.rocks.rocks import blast
from arcade.rocks.space import HEIGHT, WIDTH, divided, is_within, offset
from arcade.rocks.world import GEM, LIFE, NOVA, SHIELD, Space

REACH, PULL_REACH, PULL_SPEED = 3000, 10_000, 650
GEM_POINTS, GIFT_POINTS = 50, 100
WEAPON_TICKS, NOVA_REACH, MAX_LIVES = 400, 34_000, 5


def drift(world: Space) -> None:
    kept = []
    for x, y, vx, vy, kind, left in world["pickups"]:
        x, y = (x + vx) % WIDTH, (y + vy) % HEIGHT
        if not world["away"] and is_within(world["x"] - x, world["y"] - y, PULL_REACH):
            across, down = offset(world["x"] - x, world["y"] - y)
            distance = isqrt(across**2 + down**2)
            if distance < REACH:
                _collect(world, kind)
                continue
            vx, vy = divided(across * PULL_SPEED, distance), divided(down * PULL_SPEED, distance)
        if left:
            kept.append([x, y, vx, vy, kind, left - 1])
    world["pickups"] = kept


def _collect(world: Space, kind: int) -> None:
    combo.award(world, GEM_POINTS if kind == GEM else GIFT_POINTS)
    if kind == GEM:
        world["gems"] += 1
    elif kind == SHIELD:
        world["shield"] = 1
    elif kind == LIFE:
        world["lives"] = min(MAX_LIVES, world["lives"] + 1)
    elif kind == NOVA:
        world["bolts"] = []
        blast(world, world["x"], world["y"], NOVA_REACH)
    else:
        world["weapon"], world["armed"] = kind, WEAPON_TICKS
