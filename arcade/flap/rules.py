"""The rules of Clockwork Cat. static/flap/rules.js has the same ones for the browser.

Lengths are in hundredths of a unit, on a screen of 400 × 600 units, and speeds are for one tick.
"""

from random import Random
from typing import TypedDict

from engine.action.rules import ActionRules, Roll, World

CAT_X, CAT_RADIUS = 11_000, 1500
GROUND, ENTRANCE = 54_500, 44_000
GRAVITY, FLAP, MAX_FALL = 90, -1060, 1500
FIRST_FLAP_TICK, LAST_HOVER_TICK = 8, 80
GATE_REACH, SPACING = 3400, 25_000  # half of a gate's width, and from one to the next
FIRST_MOVING_GATE, SWING_TICKS = 8, 160
FISH_REACH = 3200
GATE_POINTS, FISH_POINTS, GATES_A_LEVEL = 10, 2, 10
FISH_FOR_A_BUBBLE, SAFE_TICKS = 5, 50
# How far a bot's idea of its height is off.
BOT_ERRORS = {"easy": 1900, "medium": 1250, "hard": 750}


class Gate(TypedDict):
    x: int
    middle: int
    gap: int
    swing: int  # how far it moves either way
    born: int
    is_passed: int


class Fish(TypedDict):
    x: int
    y: int


class Flight(World):
    y: int
    fall: int
    flapped: int  # the tick of the last flap, or 0
    distance: int
    made: int  # gates and fish, which come in turn
    middle: int  # of the newest gate
    gates: list[Gate]
    fish: list[Fish]
    passed: int
    caught: int
    streak: int
    bubble: int
    safe: int  # ticks


def height_of(gate: Gate, tick: int) -> int:
    """The middle of its gap, which swings along two parabolas."""
    half = SWING_TICKS // 2
    turn, step = divmod((tick - gate["born"]) % SWING_TICKS, half)
    away = gate["swing"] * 4 * step * (half - step) // half**2
    return gate["middle"] + (away if turn else -away)


def next_gate(world: Flight) -> Gate | None:
    return next((gate for gate in world["gates"] if not gate["is_passed"]), None)


class FlapRules(ActionRules[Flight]):
    control_count = 2

    def first_world(self) -> Flight:
        return Flight(
            tick=0, score=0, level=1, ending="", y=27_000, fall=0, flapped=0, distance=0, made=0,
            middle=28_000, gates=[], fish=[], passed=0, caught=0, streak=0, bubble=0, safe=0,
        )  # fmt: skip

    def tick(self, world: Flight, control: int, roll: Roll) -> None:
        _fly(world, control)
        speed = 400 + min(130, world["made"])
        world["distance"] += speed
        if world["distance"] >= (world["made"] + 1) * SPACING // 2:
            _add_next(world, roll)
        _pass_gates(world, speed)
        _catch_fish(world, speed)
        world["safe"] = max(0, world["safe"] - 1)
        if world["y"] >= GROUND - CAT_RADIUS:
            world["y"], world["fall"] = GROUND - CAT_RADIUS, FLAP * 5 // 4
            _crash(world, "ground")

    def steer(self, world: Flight, strength: str, chance: Random) -> int:
        gate = next_gate(world)
        floor = height_of(gate, world["tick"] + 6) + gate["gap"] // 20 + 2700 if gate else 33_000
        # One error for each flap, as a person has.
        error = Random(world["flapped"] + world["middle"]).gauss(0, BOT_ERRORS[strength])
        is_rested = world["tick"] - world["flapped"] >= chance.randint(5, 7)
        return int(is_rested and world["y"] + world["fall"] + error > floor)


def _fly(world: Flight, control: int) -> None:
    if control and world["tick"] >= FIRST_FLAP_TICK:
        world["fall"], world["flapped"] = FLAP, world["tick"]
    elif world["flapped"] or world["tick"] > LAST_HOVER_TICK:
        world["fall"] = min(MAX_FALL, world["fall"] + GRAVITY)
    world["y"] = max(CAT_RADIUS, world["y"] + world["fall"])


def _add_next(world: Flight, roll: Roll) -> None:
    number, is_fish = divmod(world["made"], 2)
    world["made"] += 1
    if is_fish:
        y = world["middle"] + roll(0, 12_001) - 6000
        world["fish"].append(Fish(x=ENTRANCE, y=y))
        return
    gap = max(12_400, 17_600 - 50 * number, 20_600 - 200 * number)
    is_moving = number >= FIRST_MOVING_GATE and (number == FIRST_MOVING_GATE or roll(1, 40) < 10 + number)
    swing = min(4200, 1800 + 30 * number) if is_moving else 0
    step = min(15_000, 7000 + 250 * number) if number else 0  # The first gate is straight ahead.
    edge = gap // 2 + swing + 4500
    least, most = max(edge, world["middle"] - step), min(GROUND - edge, world["middle"] + step)
    world["middle"] = least + roll(0, most - least + 1)
    world["gates"].append(
        Gate(x=ENTRANCE, middle=world["middle"], gap=gap, swing=swing, born=world["tick"], is_passed=0)
    )


def _pass_gates(world: Flight, speed: int) -> None:
    for gate in world["gates"]:
        gate["x"] -= speed
        across = max(0, abs(gate["x"] - CAT_X) - GATE_REACH)
        if across < CAT_RADIUS:
            clearance = max(0, gate["gap"] // 2 - abs(world["y"] - height_of(gate, world["tick"])))
            if across**2 + clearance**2 < CAT_RADIUS**2:
                _crash(world, "pipe")
        elif gate["x"] < CAT_X and not gate["is_passed"]:
            gate["is_passed"] = 1
            world["passed"] += 1
            world["score"] += GATE_POINTS
            world["level"] = 1 + world["passed"] // GATES_A_LEVEL
    # A wide screen shows those that are well behind.
    world["gates"] = [gate for gate in world["gates"] if gate["x"] > -2 * SPACING]


def _catch_fish(world: Flight, speed: int) -> None:
    for fish in world["fish"][:]:
        fish["x"] -= speed
        if (fish["x"] - CAT_X) ** 2 + (fish["y"] - world["y"]) ** 2 < FISH_REACH**2:
            world["fish"].remove(fish)
            world["caught"] += 1
            world["streak"] += 1
            world["score"] += FISH_POINTS * min(FISH_FOR_A_BUBBLE, world["streak"])
            if world["streak"] % FISH_FOR_A_BUBBLE == 0:
                world["bubble"] = 1
        elif fish["x"] < CAT_X - 2 * FISH_REACH:
            world["fish"].remove(fish)
            world["streak"] = 0


def _crash(world: Flight, ending: str) -> None:
    if world["safe"]:
        return
    if world["bubble"]:
        world["bubble"], world["streak"], world["safe"] = 0, 0, SAFE_TICKS
    else:
        world["ending"] = ending


RULES = FlapRules()
