"""Simulated players, as `steer(world, chance)` for `steered_play`."""

from collections import deque
from math import hypot

from arcade.rocks import aim
from arcade.rocks.space import offset
from arcade.rocks.world import FIRE, THRUST


def targets(world):
    return [rock[:4] for rock in world["rocks"]] + [
        [each["x"], each["y"], each["vx"], each["vy"]] for each in world["saucers"] if each["age"] > 0
    ]


def way_to(world, thing, ticks=0):
    x, y, vx, vy = thing[:4]
    return offset(x + vx * ticks - world["x"], y + vy * ticks - world["y"])


def aimbot(*, holds_fire):
    def steer(world, chance):
        target = min(targets(world), key=lambda it: hypot(*way_to(world, it, 15)), default=None)
        if not target:
            return 0
        heading = aim.lead(*way_to(world, target), *target[2:])
        return aim.turn_to(world, heading) | (FIRE if holds_fire or abs(aim.miss(world, heading)) < 1 else 0)

    return steer


class Person:
    """Holds fire, sees the field `delay` ticks late, and chooses a new aim as often, `error` headings off."""

    def __init__(self, delay, error):
        self.delay, self.error = delay, error
        self.seen = deque(maxlen=delay)
        self.heading, self.is_flying = 0, False

    def __call__(self, world, chance):
        self.seen.append((targets(world), [each[:4] for each in world["pickups"]], world["bolts"]))
        if world["tick"] % self.delay == 0:
            self.choose(world, chance)
        is_slow = hypot(world["vx"], world["vy"]) < 350
        thrusts = self.is_flying and is_slow and abs(aim.miss(world, self.heading)) < 20
        return aim.turn_to(world, self.heading) | FIRE | (THRUST if thrusts else 0)

    def choose(self, world, chance):
        def distance(thing):
            return hypot(*way_to(world, thing, 2 * self.delay))

        rocks, pickups, bolts = self.seen[0]
        target, pickup = (min(things, key=distance, default=None) for things in (rocks, pickups))
        has_room = not target or distance(target) > 17_000
        self.is_flying = any(distance(bolt) < 14_000 for bolt in bolts)
        if pickup and has_room and (not target or distance(pickup) < 1.3 * distance(target)):
            self.heading, self.is_flying = aim.bearing(*way_to(world, pickup)), True
        elif target:
            guess = chance.uniform(0.4, 1.3)
            across, down = way_to(world, target, self.delay * 3 // 2)
            self.heading = aim.lead(across, down, target[2] * guess, target[3] * guess)
            self.heading += chance.gauss(0, self.error)
