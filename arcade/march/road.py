"""What stands on the road, and when it comes. static/march/road.js has the same for the browser.

`x` runs from 0 to `WIDTH` across the road, and `z` is the distance ahead of the squad.
"""

from typing import TypedDict

from engine.action.rules import Roll

WIDTH, HORIZON = 6400, 12_000
ROW_TICKS = 60
# One letter for each row of a stage: gates, a mob, a crate, a saw, a brute, the king, or nothing.
STAGE = "gmgmcmgsmgbcmgmmk...g"
ADD, TIMES, HALF, MOB, BRUTE, CRATE, SAW, KING = range(8)
GATES, ENEMIES = (ADD, TIMES, HALF), (MOB, BRUTE, KING)
# By kind: half its width, how far it comes in a tick, and how far it sidesteps towards the squad.
REACHES = (1600, 1600, 1600, 650, 550, 450, 600, 1100)
SPEEDS = (70, 70, 70, 85, 75, 70, 70, 30)
SIDESTEPS = (0, 0, 0, 9, 14, 0, 0, 8)


class Thing(TypedDict):
    kind: int
    x: int
    z: int
    left: int  # its health. Of a gate that adds: how many, which may be below 0
    each: int  # so much of its health costs the squad one soldier
    full: int  # its health at first


def row_of(number: int, roll: Roll) -> list[Thing]:
    stage, place = divmod(number, len(STAGE))
    health, bite = 40 + 34 * number + 2 * number**2 + number**3 // 8, 4 + number
    side, x = roll(0, 2), 900 + 100 * roll(1, 47)
    near, far = (1200 + 100 * roll(2, 9), 4400 + 100 * roll(3, 9))[:: 1 if side else -1]
    match STAGE[place]:
        case "g":
            return _gates(number, side, roll)
        case "m" if stage and roll(4, 2):
            return [_thing(MOB, spot, health * 2 // 3, bite * 2 // 3) for spot in (near, far)]
        case "m":
            return [_thing(MOB, x, health, bite)]
        case "c":
            return [_thing(CRATE, near, health * 3 // 4, 3), _thing(MOB, far, health // 2, bite // 2)]
        case "s":
            return [_thing(SAW, spot, 1, 1) for spot in ((near, far) if stage > 1 else (x,))]
        case "b":
            return [_thing(BRUTE, x, 2 * health, 2 * bite)]
        case "k":
            return [_thing(KING, WIDTH // 2, 7 * health, 4 * bite)]
    return []


def _gates(number: int, side: int, roll: Roll) -> list[Thing]:
    gain, loss = 2 + roll(2, 5), -4 - roll(3, 8 + number // 4)
    pairs = [((ADD, gain), (ADD, loss)), ((ADD, loss), (HALF, 0)), ((TIMES, 0), (ADD, gain + 6))]
    # The first stage begins kindly, and a doubling comes once in each.
    choice = 2 if number % len(STAGE) == 6 else 0 if number < 9 else roll(4, 3) // 2
    return [
        Thing(kind=kind, x=WIDTH // 4 + WIDTH // 2 * (n ^ side), z=HORIZON, left=left, each=1, full=left)
        for n, (kind, left) in enumerate(pairs[choice])
    ]


def _thing(kind: int, x: int, health: int, bite: int) -> Thing:
    each = max(1, health // bite)
    return Thing(kind=kind, x=x, z=HORIZON, left=each * bite, each=each, full=each * bite)
