"""What a play of Space Rocks consists of. Things that come in numbers are lists, to keep a world small."""

from typing import TypedDict

from engine.action.rules import World

LEFT, RIGHT, THRUST, FIRE = 1, 2, 4, 8
GEM, SPREAD, RAPID, SHIELD, NOVA, LIFE = range(6)

Rock = list[int]  # x, y, vx, vy, kind, look, damage
Shot = list[int]  # x, y, vx, vy, ticks left
Pickup = list[int]  # x, y, vx, vy, kind, ticks left


class Arrival(TypedDict):
    due: int
    rock: Rock


class Saucer(TypedDict):
    x: int
    y: int
    vx: int
    vy: int
    kind: int
    age: int  # below 0 while it is only announced
    damage: int


class Space(World):
    x: int
    y: int
    vx: int
    vy: int
    heading: int
    turning: int  # for how many ticks, and below 0 to the left
    burning: int
    reload: int  # ticks, as are the next three
    away: int
    safe: int
    armed: int
    weapon: int  # SPREAD, RAPID or 0
    shield: int
    lives: int
    combo: int
    combo_ticks: int
    cleared: int  # the last wave that was
    broken: int
    downed: int
    gems: int
    best_multiplier: int
    rocks: list[Rock]
    arrivals: list[Arrival]
    shots: list[Shot]
    saucers: list[Saucer]
    bolts: list[Shot]  # the saucers' shots
    pickups: list[Pickup]
