"""A bot that shoots at what is nearest, and fetches pick-ups when it has room."""

from math import hypot, sin
from typing import NamedTuple

from arcade.rocks import aim
from arcade.rocks.space import offset
from arcade.rocks.world import FIRE, THRUST, Space


class Hand(NamedTuple):
    wobble: int  # headings, either way
    rest: int  # ticks in every second in which it does nothing
    foresight: int  # ticks


HANDS = {"easy": Hand(11, 20, 0), "medium": Hand(7, 11, 10), "hard": Hand(5, 3, 18)}
ROOM, FIRING_MISS, CRUISING_SPEED = 17_000, 16, 380


def steer(world: Space, strength: str) -> int:
    hand, tick = HANDS[strength], world["tick"]
    if world["away"] or tick % 40 < hand.rest:
        return 0
    targets = world["rocks"] + [[s["x"], s["y"], s["vx"], s["vy"]] for s in world["saucers"] if s["age"] > 0]
    distance, target = _nearest(world, targets, hand.foresight)
    if distance > ROOM and world["pickups"]:
        way, pickup = _nearest(world, world["pickups"], 0)
        if way < 1.5 * distance:
            return _fetch(world, pickup)
    if not target:
        return 0
    heading = aim.lead(*offset(target[0] - world["x"], target[1] - world["y"]), target[2], target[3])
    heading += hand.wobble * sin(tick / 11)
    return aim.turn_to(world, heading) | (FIRE if abs(aim.miss(world, heading)) < FIRING_MISS else 0)


def _nearest(world: Space, things: list[list[int]], ticks: int) -> tuple[float, list[int]]:
    """The thing that will be nearest after so many ticks, and how near."""
    x, y = world["x"], world["y"]
    ways = ((hypot(*offset(it[0] + it[2] * ticks - x, it[1] + it[3] * ticks - y)), it) for it in things)
    return min(ways, default=(float("inf"), []))


def _fetch(world: Space, pickup: list[int]) -> int:
    heading = aim.bearing(*offset(pickup[0] - world["x"], pickup[1] - world["y"]))
    is_ready = abs(aim.miss(world, heading)) < 12 and hypot(world["vx"], world["vy"]) < CRUISING_SPEED
    return aim.turn_to(world, heading) | (THRUST | FIRE if is_ready else 0)
