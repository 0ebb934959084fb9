"""What enters the field, and when. Waves keep to the clock, so that rivals on one seed meet the same ones."""

from arcade.rocks import combo, rocks, saucers
from arcade.rocks.space import HEADINGS, HEIGHT, WIDTH, turned
from arcade.rocks.world import LIFE, NOVA, RAPID, SHIELD, SPREAD, Arrival, Space
from engine.action.rules import Roll

WAVE_TICKS, ARRIVING_TICKS, WARNING_TICKS = 800, 540, 60
MAGMA_TICK, SAUCER_TICK, GIFT_TICKS = 330, 240, (160, 500)
# The kinds of a wave's rocks, in turn. Wave N draws on the first N + 1.
ORDER = (rocks.BOULDER, rocks.BOULDER, rocks.ICE, rocks.BOULDER, rocks.IRON, rocks.ICE)
GIFTS = (SPREAD, RAPID, SHIELD, SPREAD, RAPID, NOVA, SHIELD, SPREAD, LIFE, RAPID, NOVA, SPREAD)
GIFT_SPEED, GIFT_LIFE = 70, 480
CROWD = 18  # with so many rocks on the field, no more come
CLEAR_POINTS, SHOWER_TICKS = 100, 24


def count_of(wave: int) -> int:
    return min(10, 2 + wave * 2 // 3)


def speed_of(wave: int) -> int:
    return 80 + 12 * wave + 16 * max(0, wave - 8)


def advance(world: Space, roll: Roll) -> None:
    before, tick = divmod(world["tick"], WAVE_TICKS)
    world["level"] = wave = before + 1
    count = count_of(wave)
    gap = ARRIVING_TICKS // count
    if tick % gap == 0 and tick < count * gap:
        _announce(world, ORDER[(wave + tick // gap) % min(len(ORDER), wave + 1)], roll, 0)
    if wave > 1 and tick == 20:
        _announce(world, rocks.BOULDER, roll, 3)
    if wave > 2 and tick == MAGMA_TICK:
        _announce(world, rocks.MAGMA, roll, 3)
    if wave > 1 and tick == SAUCER_TICK:
        kind = saucers.MOTHERSHIP if wave % 5 == 0 else saucers.HUNTER if wave > 5 else saucers.SCOUT
        saucers.announce(world, kind, roll)
    if tick in GIFT_TICKS:
        x, y, vx, vy = _entry(GIFT_SPEED, roll, 6)
        gift = GIFTS[(2 * before + GIFT_TICKS.index(tick)) % len(GIFTS)]
        world["pickups"].append([x, y, vx, vy, gift, GIFT_LIFE])
    if world["arrivals"]:
        _land(world)
    elif not world["rocks"] and tick > max(MAGMA_TICK, (count - 1) * gap):
        _reward(world, roll)


def _entry(speed: int, roll: Roll, salt: int) -> tuple[int, int, int, int]:
    """A place on an oval near the edges, and a course that passes beside the middle."""
    heading = roll(salt, HEADINGS)
    across, down = turned(1000, 0, heading)
    course = roll(salt + 1, 24)
    aside = course + 7 if course < 12 else 5 - course
    vx, vy = turned(-speed, 0, heading + aside)
    return WIDTH // 2 + 33 * across, HEIGHT // 2 + 23 * down, vx, vy


def _announce(world: Space, kind: int, roll: Roll, salt: int) -> None:
    if len(world["rocks"]) + len(world["arrivals"]) < CROWD:
        rock = [*_entry(speed_of(world["level"]), roll, salt), kind, roll(salt + 2, rocks.LOOKS), 0]
        world["arrivals"].append(Arrival(due=world["tick"] + WARNING_TICKS, rock=rock))


def _land(world: Space) -> None:
    while world["arrivals"] and world["arrivals"][0]["due"] <= world["tick"]:
        rock = world["arrivals"].pop(0)["rock"]
        if len(world["rocks"]) < rocks.MAX_ROCKS:
            world["rocks"].append(rock)


def _reward(world: Space, roll: Roll) -> None:
    """A bonus for a clear field, and then gems until the next wave."""
    if world["cleared"] < world["level"]:
        world["cleared"] = world["level"]
        combo.award(world, CLEAR_POINTS * world["level"])
    if world["tick"] % SHOWER_TICKS == 0:
        rocks.drop_gem(world, 8000 + roll(20, WIDTH - 16_000), 8000 + roll(21, HEIGHT - 16_000), 0, 0)
