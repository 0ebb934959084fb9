"""The ship: how it flies, shoots and crashes."""

from arcade.rocks.space import HEADINGS, HEIGHT, WIDTH, divided, turned
from arcade.rocks.world import FIRE, LEFT, RAPID, RIGHT, SPREAD, THRUST, Space

RADIUS, NOSE = 1200, 1000
START_HEADING = 135
PUSH, DRAG, MAX_TURN = 32, 26, 4
SHOT_SPEED, SHOT_TICKS, SHOT_RADIUS = 1600, 24, 500
RELOAD_TICKS, RAPID_RELOAD_TICKS, FAN = 8, 4, (0, -6, 6)
AWAY_TICKS, SAFE_TICKS, SHIELD_SAFE_TICKS = 50, 110, 50


def next_turn(world: Space, side: int) -> int:
    """How many headings a turn to that side would cover. It begins slowly, so that a tap aims finely."""
    return min(MAX_TURN, 1 + max(0, world["turning"] * side) // 2)


def fly(world: Space, control: int) -> None:
    if world["away"]:
        world["away"] -= 1
        return
    if world["safe"]:
        world["safe"] -= 1
    side = bool(control & RIGHT) - bool(control & LEFT)
    if side:
        world["heading"] = (world["heading"] + side * next_turn(world, side)) % HEADINGS
        world["turning"] = side * (max(0, world["turning"] * side) + 1)
    else:
        world["turning"] = 0
    world["burning"] = 1 if control & THRUST else 0
    if world["burning"] or world["vx"] or world["vy"]:
        _move(world)
    _shoot(world, control)


def move_shots(world: Space) -> None:
    world["shots"] = [
        [(x + vx) % WIDTH, (y + vy) % HEIGHT, vx, vy, left - 1]
        for x, y, vx, vy, left in world["shots"]
        if left
    ]


def crash(world: Space) -> None:
    if world["shield"]:
        world["shield"], world["safe"] = 0, SHIELD_SAFE_TICKS
        return
    world["lives"] -= 1
    world["ending"] = "" if world["lives"] else "wrecked"
    world["away"], world["safe"] = AWAY_TICKS, SAFE_TICKS
    world["x"], world["y"], world["heading"] = WIDTH // 2, HEIGHT // 2, START_HEADING
    world["vx"] = world["vy"] = world["turning"] = world["burning"] = 0
    world["combo"] = world["weapon"] = world["armed"] = 0


def _move(world: Space) -> None:
    ax, ay = turned(PUSH, 0, world["heading"]) if world["burning"] else (0, 0)
    world["vx"] = divided(world["vx"] * (DRAG - 1), DRAG) + ax
    world["vy"] = divided(world["vy"] * (DRAG - 1), DRAG) + ay
    world["x"] = (world["x"] + world["vx"]) % WIDTH
    world["y"] = (world["y"] + world["vy"]) % HEIGHT


def _shoot(world: Space, control: int) -> None:
    if world["armed"]:
        world["armed"] -= 1
    else:
        world["weapon"] = 0
    if world["reload"]:
        world["reload"] -= 1
    if world["reload"] or not control & FIRE:
        return
    world["reload"] = RAPID_RELOAD_TICKS if world["weapon"] == RAPID else RELOAD_TICKS
    across, down = turned(NOSE, 0, world["heading"])
    for aside in FAN if world["weapon"] == SPREAD else FAN[:1]:
        vx, vy = turned(SHOT_SPEED, 0, world["heading"] + aside)
        world["shots"].append([world["x"] + across, world["y"] + down, vx, vy, SHOT_TICKS])
