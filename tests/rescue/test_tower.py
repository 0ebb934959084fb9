import pytest

from arcade.rescue.solver import outcome_of, solve
from arcade.rescue.tower import (
    BALL,
    DOOR,
    GOLD,
    HERO,
    IMP,
    LAVA,
    LEFT,
    OGRE,
    RIGHT,
    ROOMS,
    STONE,
    WATER,
    Tower,
    meet,
    pull,
)

#     18  20
#       11
#     2   4   6
GOLD_PIN, OTHER_PIN = 3 * 18 + RIGHT, 3 * 20 + LEFT
LEFT_PIN, RIGHT_PIN = 3 * 11 + LEFT, 3 * 11 + RIGHT
DOOR_PIN = 3 * 4 + DOOR
PINS = frozenset({GOLD_PIN, OTHER_PIN, LEFT_PIN, RIGHT_PIN, DOOR_PIN})


def tower(things, *gaps):
    return Tower(tuple(things.get(room, 0) for room in range(ROOMS)), PINS - set(gaps), frozenset(gaps))


@pytest.mark.parametrize(
    ("held", "left", "outcome"),
    [
        (WATER | LAVA, STONE, ""),
        (WATER | LAVA | GOLD, STONE | GOLD, ""),
        (WATER | LAVA | OGRE, STONE | OGRE, ""),
        (WATER | IMP, 0, ""),
        (LAVA | OGRE, LAVA, ""),
        (LAVA | IMP, LAVA | IMP, ""),
        (BALL | OGRE | GOLD, GOLD, ""),
        (BALL | IMP, 0, ""),
        (HERO | WATER | STONE | GOLD, HERO | WATER | STONE, ""),
        (HERO | LAVA, HERO | LAVA, "burnt"),
        (HERO | IMP, HERO | IMP, "burnt"),
        (HERO | BALL, HERO | BALL, "spiked"),
        (HERO | OGRE | GOLD, HERO | OGRE | GOLD, "caught"),
        (LAVA | GOLD, LAVA, "melted"),
    ],
)
def test_things_that_meet_react(held, left, outcome):
    assert meet(held) == (left, outcome)


def test_things_rest_on_the_next_pin():
    after, outcome = pull(tower({18: GOLD, 4: HERO}), GOLD_PIN)
    assert (after, outcome) == (tower({11: GOLD, 4: HERO}, GOLD_PIN), "")


@pytest.mark.parametrize(("gaps", "room"), [((LEFT_PIN, RIGHT_PIN), 4), ((RIGHT_PIN,), 4), ((LEFT_PIN,), 2)])
def test_things_drop_straight_if_they_can_and_otherwise_slide(gaps, room):
    after, _ = pull(tower({20: WATER, 18: GOLD, 6: HERO}, *gaps), OTHER_PIN)
    assert after.things[room] == WATER


def test_an_open_door_makes_two_rooms_one():
    assert outcome_of(tower({18: GOLD, 6: HERO}), (DOOR_PIN, GOLD_PIN, RIGHT_PIN)) == "won"
    assert outcome_of(tower({18: GOLD, 4: OGRE, 6: HERO}), (DOOR_PIN,)) == "caught"


def test_the_hero_needs_every_pile():
    two_piles = tower({18: GOLD, 20: GOLD, 4: HERO}, RIGHT_PIN)
    assert outcome_of(two_piles, (GOLD_PIN,)) == ""
    assert outcome_of(two_piles, (GOLD_PIN, OTHER_PIN)) == "won"


def test_gold_that_can_no_longer_reach_the_hero_loses_at_once():
    assert outcome_of(tower({18: GOLD, 4: HERO}), (GOLD_PIN, LEFT_PIN)) == "stuck"


def test_the_solver_finds_the_only_order():
    assert solve(tower({18: GOLD, 20: WATER, 11: LAVA, 4: HERO}))[0] == OTHER_PIN


def test_the_solver_finds_none_where_there_is_none():
    assert solve(tower({18: GOLD, 20: WATER, 4: OGRE, 6: HERO})) is None
