"""A tower of rooms joined by pins, and what a pull does. static/rescue/tower.js has the same.

Rooms lie like bricks. A room's number is `8 × floor + x`, where the ground floor is 0 and `x`, from 1 to 6,
is the room's middle in half rooms. A pin's number is `3 × room + side`: the left or the right half of that
room's floor, or on the ground floor the door to its right.
"""

from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from itertools import compress
from typing import NamedTuple

FLOOR = 8
ROOMS = 5 * FLOOR
LEFT, RIGHT, DOOR = range(3)
# What a room holds is a sum of these.
HERO, GOLD, LAVA, WATER, STONE, OGRE, BALL, IMP = (1 << bit for bit in range(8))
DANGERS = LAVA | OGRE | BALL | IMP
WON, STUCK = "won", "stuck"


class Reaction(NamedTuple):
    needs: int
    removes: int = 0
    adds: int = 0
    outcome: str = ""


# In the order in which they happen.
REACTIONS = (
    Reaction(WATER | LAVA, WATER | LAVA, STONE),
    Reaction(WATER | IMP, WATER | IMP),
    Reaction(LAVA | OGRE, OGRE),
    Reaction(BALL | OGRE, BALL | OGRE),
    Reaction(BALL | IMP, BALL | IMP),
    Reaction(LAVA | HERO, outcome="burnt"),
    Reaction(BALL | HERO, outcome="spiked"),
    Reaction(OGRE | HERO, outcome="caught"),
    Reaction(IMP | HERO, outcome="burnt"),
    Reaction(LAVA | GOLD, GOLD, outcome="melted"),
    Reaction(HERO | GOLD, GOLD),
)


class Tower(NamedTuple):
    things: tuple[int, ...]  # by room. Rooms joined by open doors keep theirs in the leftmost
    pins: frozenset[int]
    gaps: frozenset[int]  # where a pin is out, or never was


def ends(pin: int) -> tuple[int, int]:
    """The room that a pin holds shut, and the room behind it."""
    room, side = divmod(pin, 3)
    return room, room + (-FLOOR - 1, -FLOOR + 1, 2)[side]


def rooms_of(pins: Iterable[int]) -> set[int]:
    return {room for pin in pins for room in ends(pin)}


def occupied(tower: Tower) -> Iterable[int]:
    return compress(range(ROOMS), tower.things)


def reading_order(pin: int) -> tuple[int, int]:
    return -(pin // 3 // FLOOR), pin


def pull(tower: Tower, pin: int) -> tuple[Tower, str]:
    """The tower once all has come to rest, and the level's outcome, which is empty while it goes on."""
    things, gaps = list(tower.things), tower.gaps | {pin}
    outcome = release(things, gaps, pin)
    after = Tower(tuple(things), tower.pins - {pin}, gaps)
    return after, outcome or (STUCK if is_gold_cut_off(after) else "")


def release(things: list[int], gaps: Collection[int], pin: int) -> str:
    """Move what the pin held, in place. `gaps` includes the pin."""
    room, side = divmod(pin, 3)
    source = room + 2 if side == DOOR else room
    if not (moving := things[source]):
        return ""
    while room >= FLOOR:
        room += 2 * side - FLOOR - 1
        # Things drop straight on if they can, and otherwise slide down the other half of the floor.
        if 3 * room + 1 - side in gaps:
            side = 1 - side
        elif 3 * room + side not in gaps:
            break
    while 3 * (room - 2) + DOOR in gaps:
        room -= 2
    things[source] = 0
    things[room], outcome = meet(things[room] | moving)
    if outcome or not (things[room] & HERO):
        return outcome
    return "" if any(held & GOLD for held in things) else WON


@cache
def meet(held: int) -> tuple[int, str]:
    """What is left of things that share a room, and the outcome if that loses the level."""
    for needs, removes, adds, outcome in REACTIONS:
        if held & needs == needs:
            held = held & ~removes | adds
            if outcome:
                return held, outcome
    return held, ""


def is_gold_cut_off(tower: Tower) -> bool:
    reach, hero, piles = _reach(tower.pins | tower.gaps), 0, []
    for room in occupied(tower):
        if (held := tower.things[room]) & HERO:
            hero = reach[room]
        elif held & GOLD:
            piles.append(reach[room])
    return not all(pile & hero for pile in piles)


@lru_cache(1024)
def _reach(ways: frozenset[int]) -> list[int]:
    """For each room, a bit for each room that its things could get to."""
    reach = [1 << room for room in range(ROOMS)]
    for way in sorted(ways):
        room, behind = ends(way)
        if way % 3 == DOOR:
            reach[behind] |= reach[room]
        else:
            reach[room] |= reach[behind]
    return reach
