"""The rules of Squad March. static/march/rules.js has the same ones for the browser.

Control `n`, from 1, steers towards `x = (n − 1) × 100`.
"""

from math import isqrt
from random import Random
from typing import TypedDict

from arcade.march import road
from arcade.march.road import ADD, CRATE, ENEMIES, GATES, HALF, KING, SAW, TIMES, WIDTH, Thing
from engine.action.rules import ActionRules, Roll, World

STEP, PACE, EDGE = 100, 170, 600
FIRST_SQUAD, MAX_SQUAD = 5, 999
VOLLEY_TICKS, SHOT_SPEED, RANGE = 6, 450, 7650
BOMB_TICKS, BOMB_REACH = 44, 1100
ENEMY_POINTS, CRATE_POINTS, KING_POINTS = 10, 50, 500
# How often a bot looks up, in ticks, and how far its aim is off.
BOT_HABITS = {"easy": (26, 1500), "medium": (16, 900), "hard": (9, 400)}


class Spot(TypedDict):
    x: int
    z: int  # of a bomb: the ticks until it lands
    force: int


class March(World):
    x: int
    aim: int  # the last control
    squad: int
    largest: int
    power: int
    kings: int
    things: list[Thing]
    volleys: list[Spot]
    bombs: list[Spot]


def spread_of(squad: int) -> int:
    """Half its width."""
    return 220 + 28 * isqrt(squad)


def soldiers_in(thing: Thing) -> int:
    return (thing["left"] + thing["each"] - 1) // thing["each"]


def after_gate(squad: int, gate: Thing) -> int:
    sizes = {ADD: squad + gate["left"], TIMES: 2 * squad, HALF: (squad + 1) // 2}
    return min(MAX_SQUAD, sizes[gate["kind"]])


class MarchRules(ActionRules[March]):
    control_count = WIDTH // STEP + 2

    def first_world(self) -> March:
        return March(
            tick=0, score=0, level=1, ending="", x=WIDTH // 2, aim=0, squad=FIRST_SQUAD,
            largest=FIRST_SQUAD, power=2, kings=0, things=[], volleys=[], bombs=[],
        )  # fmt: skip

    def tick(self, world: March, control: int, roll: Roll) -> None:
        world["aim"] = control
        if control:
            wanted = max(EDGE, min(WIDTH - EDGE, (control - 1) * STEP))
            world["x"] += max(-PACE, min(PACE, wanted - world["x"]))
        row, since = divmod(world["tick"], road.ROW_TICKS)
        if not since:
            world["things"] += road.row_of(row, roll)
            world["level"] = 1 + (row + 1) // len(road.STAGE)
        _come_on(world, roll)
        _shoot(world)
        _land_bombs(world)
        world["squad"] = max(0, world["squad"])
        world["largest"] = max(world["largest"], world["squad"])
        if not world["squad"]:
            world["ending"] = "routed"

    def steer(self, world: March, strength: str, chance: Random) -> int:
        every, error = BOT_HABITS[strength]
        if world["tick"] % every:
            return world["aim"]
        x = _best_spot(world) + chance.randint(-error, error)
        return 1 + max(0, min(WIDTH, x)) // STEP


def _come_on(world: March, roll: Roll) -> None:
    for thing in world["things"]:
        kind, away = thing["kind"], world["x"] - thing["x"]
        thing["z"] -= road.SPEEDS[kind]
        thing["x"] += max(-road.SIDESTEPS[kind], min(road.SIDESTEPS[kind], away))
        if thing["z"] <= 0:
            _meet(world, thing)
        elif kind == KING and thing["z"] < RANGE and not world["bombs"] and roll(9, 30) == 0:
            world["bombs"].append(Spot(x=world["x"], z=BOMB_TICKS, force=0))
    world["things"] = [thing for thing in world["things"] if thing["z"] > 0]


def _meet(world: March, thing: Thing) -> None:
    kind, squad = thing["kind"], world["squad"]
    if kind in GATES:
        if _touches(thing, world["x"], 0):
            world["squad"] = after_gate(squad, thing)
    elif kind in ENEMIES:  # They cannot be dodged.
        world["squad"] -= soldiers_in(thing)
    elif _touches(thing, world["x"], spread_of(max(0, squad)) // 2):
        world["squad"] -= (squad + 2) // 3 if kind == SAW else soldiers_in(thing)


def _touches(thing: Thing, x: int, spread: int) -> bool:
    if thing["kind"] in GATES:
        return (x < WIDTH // 2) == (thing["x"] < WIDTH // 2)
    return abs(thing["x"] - x) < road.REACHES[thing["kind"]] + spread


def _shoot(world: March) -> None:
    squad = max(0, world["squad"])
    if world["tick"] % VOLLEY_TICKS == 0:
        world["volleys"].append(Spot(x=world["x"], z=0, force=world["power"] * (2 + squad)))
    spread = spread_of(squad)
    for volley in world["volleys"]:
        before, volley["z"] = volley["z"], volley["z"] + SHOT_SPEED
        for thing in world["things"]:
            is_level = before - road.SPEEDS[thing["kind"]] < thing["z"] <= volley["z"]
            if is_level and volley["force"] and _touches(thing, volley["x"], spread):
                _hit(world, thing, volley)
    world["volleys"] = [volley for volley in world["volleys"] if volley["force"] and volley["z"] < RANGE]
    world["things"] = [thing for thing in world["things"] if thing["left"] or thing["kind"] in GATES]


def _hit(world: March, thing: Thing, volley: Spot) -> None:
    kind = thing["kind"]
    if kind == ADD:
        thing["left"] += 1
        volley["force"] = 0
    elif (kind in ENEMIES or kind == CRATE) and thing["left"]:
        before, harm = soldiers_in(thing), min(thing["left"], volley["force"])
        thing["left"] -= harm
        volley["force"] -= harm
        if kind != CRATE:
            world["score"] += ENEMY_POINTS * (before - soldiers_in(thing))
        if kind == CRATE and not thing["left"]:
            world["power"] += 1
            world["score"] += CRATE_POINTS
        if kind == KING and not thing["left"]:
            world["kings"] += 1
            world["score"] += KING_POINTS + ENEMY_POINTS * max(0, world["squad"])


def _land_bombs(world: March) -> None:
    for bomb in world["bombs"]:
        bomb["z"] -= 1
        if not bomb["z"] and abs(bomb["x"] - world["x"]) < BOMB_REACH:
            world["squad"] -= 1 + max(0, world["squad"]) // 4
    world["bombs"] = [bomb for bomb in world["bombs"] if bomb["z"]]


def _best_spot(world: March) -> int:
    """Where a sensible player would go."""
    things, x = world["things"], world["x"]
    dangers = [bomb["x"] for bomb in world["bombs"] if bomb["z"] < BOMB_TICKS - 10]
    if dangers := dangers or [thing["x"] for thing in things if thing["kind"] == SAW and thing["z"] < 2600]:
        safe = [spot for spot in range(EDGE, WIDTH, 400) if all(abs(spot - each) > 1400 for each in dangers)]
        return min(safe, key=lambda spot: abs(spot - x), default=x)
    gates = [thing for thing in things if thing["kind"] in GATES][:2]
    targets = [thing for thing in things if thing["kind"] >= road.MOB and thing["kind"] != SAW]
    target = min(targets, key=lambda thing: thing["z"] - 1500 * (thing["kind"] == CRATE), default=None)
    if gates and (target is None or gates[0]["z"] < target["z"] or gates[0]["z"] < 1800):
        return max(gates, key=lambda gate: after_gate(world["squad"], gate))["x"]
    return target["x"] if target else x


RULES = MarchRules()
