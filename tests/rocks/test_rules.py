"""The rules of Space Rocks, a tick at a time."""

import json
from math import radians, sin

import pytest

from arcade.rocks import rocks, saucers, ship, waves
from arcade.rocks.rocks import BOULDER, ICE, IRON, MAGMA, PEBBLE, SHARD, STONE
from arcade.rocks.rules import RULES
from arcade.rocks.space import HEIGHT, SINES, WIDTH
from arcade.rocks.world import FIRE, GEM, LEFT, LIFE, NOVA, RAPID, RIGHT, SHIELD, SPREAD, THRUST
from tests.action import plays

X, Y = WIDTH // 2, HEIGHT // 2


def space(**changes):
    """An empty field at a time when nothing is due, and a ship without a shield that points right."""
    return RULES.first_world() | {"tick": 1, "rocks": [], "shield": 0, "heading": 0} | changes


def after(world, control=0, ticks=1):
    return plays.after(RULES, world, control, ticks)


def rock(kind, x=10_000, y=10_000, vx=0):
    return [x, y, vx, 0, kind, 1, 0]


def shot(x=10_000, y=10_000):
    return [x, y, 0, 0, 5]


def pickup(kind, away=0):
    return [X + away, Y, 0, 0, kind, 100]


def saucer(**changes):
    return {"x": 10_000, "y": Y, "vx": 0, "vy": 0, "kind": saucers.SCOUT, "age": 1, "damage": 0} | changes


def kinds(world):
    return [each[4] for each in world["rocks"]]


def test_the_table_holds_the_sine_of_every_second_degree():
    assert list(SINES) == [round(1000 * sin(radians(degrees))) for degrees in range(0, 360, 2)]


def test_a_turn_begins_slowly_and_gathers_speed():
    assert [after(space(), RIGHT, ticks)["heading"] for ticks in (1, 2, 3, 7, 8)] == [1, 2, 4, 16, 20]
    assert after(space(), LEFT)["heading"] == 179
    assert after(space(), LEFT | RIGHT)["heading"] == 0


def test_the_ship_coasts_as_far_to_the_left_as_to_the_right_and_stops():
    right, left = (after(after(space(heading=heading), THRUST, 10), 0, 100) for heading in (0, 90))
    assert right["x"] - X == X - left["x"] > 0
    assert right["vx"] == left["vx"] == 0


def test_what_leaves_one_edge_comes_back_at_the_other():
    world = after(space(x=WIDTH - 1, vx=260, rocks=[rock(PEBBLE, x=0, vx=-100)]))
    assert (world["x"], world["rocks"][0][0]) == (249, WIDTH - 100)


@pytest.mark.parametrize(("weapon", "count"), [(0, 2), (RAPID, 4), (SPREAD, 6)])
def test_holding_fire_shoots_at_the_rate_of_the_weapon(weapon, count):
    assert len(after(space(weapon=weapon, armed=99), FIRE, 16)["shots"]) == count


def test_a_weapon_runs_out_after_ten_seconds():
    armed = after(space(pickups=[pickup(SPREAD)], safe=999))
    assert [after(armed, 0, ticks)["weapon"] for ticks in (400, 401)] == [SPREAD, 0]


@pytest.mark.parametrize(
    ("kind", "pieces", "points"),
    [(BOULDER, [STONE] * 2, 10), (STONE, [PEBBLE] * 2, 20), (PEBBLE, [], 30), (ICE, [SHARD] * 4, 20)],
)
def test_a_shot_splits_a_rock_and_is_spent(kind, pieces, points):
    world = after(space(rocks=[rock(kind)], shots=[shot()]))
    assert (kinds(world), world["score"], world["shots"]) == (pieces, points, [])


@pytest.mark.parametrize("x", [0, 6399, 6400, WIDTH - 1])
@pytest.mark.parametrize("side", [-1, 1])
def test_the_largest_rock_reaches_exactly_as_far_wherever_it_is(x, side):
    for gap, lives in ((6199, 2), (6200, 3)):
        world = space(rocks=[rock(BOULDER, x, Y)], x=(x + side * gap) % WIDTH)
        assert after(world)["lives"] == lives


def test_iron_takes_four_hits():
    world = space(rocks=[rock(IRON)], shots=[shot() for _ in range(4)])
    assert [after(world, 0, ticks)["broken"] for ticks in (3, 4)] == [0, 1]


def test_magma_takes_its_neighbours_whole_and_spares_the_ship():
    field = [rock(MAGMA), rock(BOULDER, x=20_000), rock(STONE, x=40_000)]
    world = after(space(rocks=field, shots=[shot()], x=10_000, y=16_000))
    assert (kinds(world), world["lives"]) == ([STONE], 3)


def test_pieces_never_crowd_the_field_beyond_its_limit():
    field = [rock(ICE)] + [rock(PEBBLE, x=60_000) for _ in range(rocks.MAX_ROCKS - 2)]
    assert len(after(space(rocks=field, shots=[shot()]))["rocks"]) == rocks.MAX_ROCKS


def test_ten_quick_hits_double_the_points():
    world = space(rocks=[rock(PEBBLE) for _ in range(11)], shots=[shot() for _ in range(11)])
    assert after(world)["score"] == 10 * 30 + 60


def test_the_multiplier_drops_a_step_without_a_hit():
    assert [after(space(combo=35, combo_ticks=2), 0, ticks)["combo"] for ticks in (1, 2)] == [35, 20]


def test_a_crash_costs_a_ship_the_combo_and_the_weapon():
    world = after(space(rocks=[rock(PEBBLE, X, Y)], combo=30, combo_ticks=9, weapon=RAPID, armed=9))
    assert (world["lives"], world["combo"], world["weapon"], world["ending"]) == (2, 0, 0, "")


def test_the_last_crash_ends_the_play():
    assert after(space(rocks=[rock(PEBBLE, X, Y)], lives=1))["ending"] == "wrecked"


def test_a_shield_takes_one_crash():
    world = after(space(rocks=[rock(BOULDER, X, Y)], shield=1), 0, 20)
    assert (world["lives"], world["shield"]) == (3, 0)


def test_a_new_ship_is_safe_for_a_while():
    crashed = after(space(rocks=[rock(BOULDER, X, Y)]))
    ticks = ship.AWAY_TICKS + ship.SAFE_TICKS
    assert [after(crashed, 0, each)["lives"] for each in (ticks - 1, ticks)] == [2, 1]


@pytest.mark.parametrize(
    ("kind", "field", "value"), [(GEM, "gems", 1), (SHIELD, "shield", 1), (LIFE, "lives", 4)]
)
def test_a_near_pickup_is_drawn_in_and_a_far_one_is_not(kind, field, value):
    assert after(space(pickups=[pickup(kind, 9000)]), 0, 15)[field] == value
    assert after(space(pickups=[pickup(kind, 11_000)]), 0, 15)[field] == value - 1


def test_a_nova_clears_the_rocks_around_the_ship_and_all_bolts():
    field = [rock(IRON, X + 20_000, Y), rock(STONE, 0, 0)]
    world = after(space(pickups=[pickup(NOVA)], rocks=field, bolts=[shot()]))
    assert (kinds(world), world["bolts"]) == ([STONE], [])


def test_a_rock_is_announced_a_second_and_a_half_before_it_enters():
    announced = after(space(tick=0))
    assert len(announced["arrivals"]) == 1
    assert [len(after(announced, 0, ticks)["rocks"]) for ticks in (59, 60)] == [0, 1]


def test_a_saucer_cannot_be_met_while_it_is_only_announced():
    assert [after(space(saucers=[saucer(x=X, age=age)]))["lives"] for age in (-5, 5)] == [3, 2]


def test_a_saucer_shoots_at_the_ship():
    world = space(saucers=[saucer(kind=saucers.HUNTER, age=74)])
    assert plays.after(RULES, world, 0, 80, roll=lambda salt, n: n // 2)["lives"] == 2


def test_a_downed_saucer_scores_and_leaves_a_gem():
    world = after(space(saucers=[saucer(damage=1)], shots=[shot(y=Y)]))
    assert (world["saucers"], world["score"], world["pickups"][0][4]) == ([], 150, GEM)


def test_a_clear_field_pays_its_bonus_once_and_then_gems_come():
    world = after(space(tick=waves.WAVE_TICKS + 600), 0, 60)
    assert world["score"] == 200
    assert {each[4] for each in world["pickups"]} == {GEM}


def test_a_field_with_a_rock_pays_no_bonus():
    assert after(space(tick=600, rocks=[rock(PEBBLE)]), 0, 60)["score"] == 0


def test_rivals_on_one_seed_meet_the_same_rocks():
    def arrivals(strength):
        start, moves, _ = plays.bot_play(RULES, strength, 0, chunks=80)
        return {str(each) for world, _ in RULES.ticks(start, moves) for each in world["arrivals"]}

    assert arrivals("medium") == arrivals("hard") != set()


def test_the_world_of_a_late_wave_stays_under_two_kilobytes():
    world = space(tick=12 * waves.WAVE_TICKS, weapon=SPREAD, armed=9999, safe=9999)
    for _ in range(60):
        world = after(world, FIRE | RIGHT, 20)
        assert len(json.dumps(world)) < 2000
