"""The rocks: how they drift, and what happens when something hits one."""

from typing import NamedTuple

from arcade.rocks import combo, ship
from arcade.rocks.space import HEIGHT, WIDTH, divided, is_within, turned
from arcade.rocks.world import GEM, Rock, Space


class Kind(NamedTuple):
    radius: int
    hits: int
    points: int
    piece: int = 0  # the kind that it splits into
    spray: tuple[int, ...] = ()  # how far each piece turns from its course


PEBBLE, STONE, BOULDER, SHARD, ICE, NUGGET, IRON, MAGMA = range(8)
KINDS = (
    Kind(1700, 1, 30),
    Kind(3000, 1, 20, PEBBLE, (-20, 20)),
    Kind(5000, 1, 10, STONE, (-20, 20)),
    Kind(1600, 1, 30),
    Kind(4000, 1, 20, SHARD, (-42, -14, 14, 42)),
    Kind(2300, 2, 50),
    Kind(4400, 4, 50, NUGGET, (-20, 20)),
    Kind(2800, 1, 50),
)
MAX_ROCKS, LOOKS = 22, 6
MAX_GEMS, GEM_TICKS = 5, 280
MAGMA_REACH = 17_000
KNOCK = 32  # pieces get this part of the shot's speed, which takes them away from the ship

# Only this side needs to be quick. A cell is wider than any reach, so what touches a rock is at most one
# cell from it, and most rocks are passed over at a glance. Each cell is a bit.
_CELL = 6400
_COLUMNS, _ROWS = WIDTH // _CELL, HEIGHT // _CELL
_AROUND = [
    [
        sum(
            1 << (column + across) % _COLUMNS * _ROWS + (row + down) % _ROWS
            for across in (-1, 0, 1)
            for down in (-1, 0, 1)
        )
        for row in range(_ROWS)
    ]
    for column in range(_COLUMNS)
]


def drift(world: Space) -> None:
    """Move every rock, and settle what hits it."""
    busy = _AROUND[world["x"] // _CELL][world["y"] // _CELL]
    for shot in world["shots"]:
        busy |= _AROUND[shot[0] // _CELL][shot[1] // _CELL]
    near = []
    for rock in world["rocks"]:
        rock[0] = x = (rock[0] + rock[2]) % WIDTH
        rock[1] = y = (rock[1] + rock[3]) % HEIGHT
        if busy >> x // _CELL * _ROWS + y // _CELL & 1:
            near.append(rock)
    broken = world["broken"]
    for rock in near:
        # A blast may have taken it.
        if world["broken"] == broken or any(rock is other for other in world["rocks"]):
            _collide(world, rock)


def blast(world: Space, x: int, y: int, reach: int) -> None:
    """The rocks within reach go whole, and leave no pieces."""
    kept = []
    for rock in world["rocks"]:
        if is_within(rock[0] - x, rock[1] - y, reach):
            world["broken"] += 1
            combo.award(world, KINDS[rock[4]].points)
        else:
            kept.append(rock)
    world["rocks"] = kept


def has_gem(kind: int, look: int) -> bool:
    return kind == NUGGET or (kind == PEBBLE and look % 3 == 0)


def drop_gem(world: Space, x: int, y: int, vx: int, vy: int) -> None:
    if len(world["pickups"]) < MAX_GEMS:
        world["pickups"].append([x, y, vx, vy, GEM, GEM_TICKS])


def _collide(world: Space, rock: Rock) -> None:
    x, y, kind = rock[0], rock[1], KINDS[rock[4]]
    reach = kind.radius + ship.SHOT_RADIUS
    far = WIDTH - reach
    for shot in world["shots"]:
        if not reach < (shot[0] - x) % WIDTH < far and is_within(shot[0] - x, shot[1] - y, reach):
            world["shots"].remove(shot)
            rock[6] += 1
            if rock[6] == kind.hits:
                _split(world, rock, divided(shot[2], KNOCK), divided(shot[3], KNOCK))
                return
            break
    if not world["safe"] and is_within(world["x"] - x, world["y"] - y, kind.radius + ship.RADIUS):
        _split(world, rock, 0, 0)
        ship.crash(world)


def _split(world: Space, rock: Rock, push_x: int, push_y: int) -> None:
    x, y, vx, vy, number, look, _ = rock
    kind = KINDS[number]
    world["rocks"] = [other for other in world["rocks"] if other is not rock]
    world["broken"] += 1
    combo.award(world, kind.points)
    for n, aside in enumerate(kind.spray[: MAX_ROCKS - len(world["rocks"])]):
        across, down = turned(divided(vx * 4, 3), divided(vy * 4, 3), aside)
        world["rocks"].append([x, y, across + push_x, down + push_y, kind.piece, (look + n + 1) % LOOKS, 0])
    if has_gem(number, look):
        drop_gem(world, x, y, divided(vx, 4), divided(vy, 4))
    if number == MAGMA:
        blast(world, x, y, MAGMA_REACH)
