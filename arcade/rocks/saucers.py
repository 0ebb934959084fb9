"""The saucers, which cross the field and shoot back. Neither they nor their bolts wrap."""

from math import isqrt
from typing import NamedTuple

from arcade.rocks import combo, ship
from arcade.rocks.rocks import drop_gem
from arcade.rocks.space import HEIGHT, WIDTH, divided, turned
from arcade.rocks.world import Saucer, Space
from engine.action.rules import Roll


class Kind(NamedTuple):
    radius: int
    hits: int
    points: int
    speed: int
    reload: int
    error: int  # headings, either way
    fan: tuple[int, ...]


SCOUT, HUNTER, MOTHERSHIP = range(3)
KINDS = (
    Kind(2600, 2, 150, 190, 80, 12, (0,)),
    Kind(2200, 3, 300, 220, 75, 5, (0,)),
    Kind(4800, 12, 1000, 120, 105, 5, (0, -15, 15)),
)
WARNING_TICKS, SWERVE_TICKS = 60, 50
MARGIN = 9000  # it turns back from the top and the bottom
BOLT_SPEED, BOLT_TICKS, BOLT_RADIUS = 400, 130, 400


def announce(world: Space, kind: int, roll: Roll) -> None:
    radius, speed = KINDS[kind].radius, KINDS[kind].speed
    x, vx = (WIDTH + radius, -speed) if roll(10, 2) else (-radius, speed)
    y = MARGIN + roll(11, HEIGHT - 2 * MARGIN)
    world["saucers"].append(Saucer(x=x, y=y, vx=vx, vy=0, kind=kind, age=-WARNING_TICKS, damage=0))


def fly(world: Space, roll: Roll) -> None:
    world["saucers"] = [saucer for saucer in world["saucers"] if _fly_one(world, saucer, roll)]


def move_bolts(world: Space) -> None:
    kept, reach = [], ship.RADIUS + BOLT_RADIUS
    for x, y, vx, vy, left in world["bolts"]:
        x, y = x + vx, y + vy
        if not world["safe"] and (x - world["x"]) ** 2 + (y - world["y"]) ** 2 < reach**2:
            ship.crash(world)
        elif left and 0 <= x < WIDTH and 0 <= y < HEIGHT:
            kept.append([x, y, vx, vy, left - 1])
    world["bolts"] = kept


def _fly_one(world: Space, saucer: Saucer, roll: Roll) -> bool:
    """Return False if it is gone."""
    saucer["age"] += 1
    if saucer["age"] <= 0:
        return True
    kind = KINDS[saucer["kind"]]
    saucer["x"] = x = saucer["x"] + saucer["vx"]
    saucer["y"] = y = saucer["y"] + saucer["vy"]
    if saucer["age"] % SWERVE_TICKS == 0:
        side = 1 if y < MARGIN else -1 if y > HEIGHT - MARGIN else roll(12, 3) - 1
        saucer["vy"] = side * (kind.speed // 2)
    if saucer["age"] % kind.reload == 0:
        _shoot(world, saucer, roll)
    reach = kind.radius + ship.SHOT_RADIUS
    for shot in world["shots"]:
        if -reach < shot[0] - x < reach and (shot[0] - x) ** 2 + (shot[1] - y) ** 2 < reach**2:
            world["shots"].remove(shot)
            saucer["damage"] += 1
            break
    if not world["safe"] and (world["x"] - x) ** 2 + (world["y"] - y) ** 2 < (kind.radius + ship.RADIUS) ** 2:
        saucer["damage"] += 1
        ship.crash(world)
    if saucer["damage"] < kind.hits:
        return -kind.radius <= x <= WIDTH + kind.radius
    world["downed"] += 1
    combo.award(world, kind.points)
    drop_gem(world, x % WIDTH, y, 0, 0)
    return False


def _shoot(world: Space, saucer: Saucer, roll: Roll) -> None:
    if world["away"]:
        return
    kind, speed = KINDS[saucer["kind"]], BOLT_SPEED + 10 * min(20, world["level"])
    across, down = world["x"] - saucer["x"], world["y"] - saucer["y"]
    distance = isqrt(across**2 + down**2) + 1
    error = roll(13, 2 * kind.error + 1) - kind.error
    for aside in kind.fan:
        vx, vy = turned(divided(across * speed, distance), divided(down * speed, distance), error + aside)
        world["bolts"].append([saucer["x"], saucer["y"], vx, vy, BOLT_TICKS])
