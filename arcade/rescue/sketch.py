"""A tower as plain shapes, for the still picture that spectators see."""

from typing import Any

from arcade.rescue.tower import BALL, DOOR, FLOOR, GOLD, HERO, IMP, LAVA, OGRE, STONE, WATER, Tower, rooms_of

HALF, STOREY, ROOM_HEIGHT, MARGIN = 50, 90, 112, 6
# In the order in which they are drawn.
NAMES = {
    WATER: "water",
    LAVA: "lava",
    STONE: "stone",
    GOLD: "gold",
    BALL: "ball",
    OGRE: "ogre",
    IMP: "imp",
    HERO: "hero",
}


def sketch(tower: Tower, pulled: int | None) -> dict[str, Any]:
    """`pulled` is the pin that the player chose, which stands out."""
    rooms = [
        {**_bottom_of(room), "things": [name for bit, name in NAMES.items() if tower.things[room] & bit]}
        for room in sorted(rooms_of(tower.pins | tower.gaps))
    ]
    ways = [
        {"line": _line_of(way), "look": "gap" if way in tower.gaps else "pulled" if way == pulled else "pin"}
        for way in [*sorted(tower.gaps), *sorted(tower.pins)]
    ]
    return {"frame": _frame_of(rooms_of(tower.pins | tower.gaps)), "rooms": rooms, "ways": ways}


def _frame_of(rooms: set[int]) -> str:
    """As an SVG view box. It is as wide as the widest tower, so that all are drawn to one scale."""
    middles = [_bottom_of(room)["x"] for room in rooms]
    width, top = 7 * HALF + 2 * MARGIN, _bottom_of(max(rooms))["y"] - ROOM_HEIGHT - MARGIN
    return f"{(min(middles) + max(middles) - width) // 2} {top} {width} {MARGIN - top}"


def _bottom_of(room: int) -> dict[str, int]:
    return {"x": HALF * (room % FLOOR), "y": -STOREY * (room // FLOOR)}


def _line_of(way: int) -> str:
    x, y = _bottom_of(way // 3).values()
    if way % 3 == DOOR:
        return f"M{x + HALF} {y - 32}v-48"
    lean = 2 * (way % 3) - 1
    return f"M{x + 10 * lean} {y - 4}l{30 * lean} -14"
