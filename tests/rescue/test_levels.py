from functools import cache
from random import Random
from statistics import fmean

import pytest

from arcade.rescue.levels import MAX_PINS, build
from arcade.rescue.rules import LAST_LEVEL
from arcade.rescue.solver import outcome_of, solve
from arcade.rescue.tower import BALL, GOLD, HERO, IMP, LAVA, OGRE, WATER, WON, occupied, rooms_of
from tests.rescue import habits


@cache
def towers(level, count=10):
    return [build(Random(number).randbytes(32), level) for number in range(count)]


def past_the_fifth():
    return [tower for level in range(6, LAST_LEVEL + 1) for tower in towers(level)]


def share_won(habit):
    chance = Random(0)
    return fmean(habits.wins(tower, habit, chance) for tower in past_the_fifth())


@pytest.mark.lengthy
def test_the_solver_solves_10000_levels():
    """Most are of the first twenty, since few plays get further and the later ones take longer to search."""
    levels = [*range(1, 21)] * 460 + [*range(21, LAST_LEVEL + 1)] * 40
    assert len(levels) == 10_000
    for number, level in enumerate(levels):
        tower = build(Random(number).randbytes(32), level)
        assert outcome_of(tower, solve(tower) or ()) == WON, number


def test_pulling_at_random_solves_under_a_fifth_of_the_levels_past_the_fifth():
    assert share_won(habits.at_random) < 0.2


@pytest.mark.parametrize(
    "habit",
    [
        habits.top_to_bottom,
        habits.bottom_to_top,
        habits.water_first,
        habits.gold_last,
        habits.follow_the_gold,
    ],
)
def test_no_simple_habit_solves_a_fifth_of_them(habit):
    assert share_won(habit) < 0.2


def test_they_all_differ():
    assert len(set(past_the_fifth())) == len(past_the_fifth())


def test_a_level_begins_at_rest_with_one_thing_in_a_room():
    for tower in past_the_fifth():
        rooms = set(occupied(tower))
        assert tower.things.count(HERO) == 1
        assert all(held.bit_count() <= 1 for held in tower.things)
        assert rooms <= rooms_of(tower.pins | tower.gaps)
        assert rooms.isdisjoint(gap // 3 for gap in tower.gaps)
        assert len(tower.pins) <= MAX_PINS


def test_the_first_level_is_one_pull_of_two():
    assert {(len(tower.pins), len(solve(tower))) for tower in towers(1)} == {(2, 1)}


@pytest.mark.parametrize(
    ("thing", "level"), [(GOLD, 1), (LAVA, 1), (WATER, 2), (OGRE, 3), (BALL, 5), (IMP, 9)]
)
def test_a_thing_first_comes_on_the_level_whose_tip_explains_it(thing, level):
    assert not any(thing in tower.things for earlier in range(1, level) for tower in towers(earlier))
    assert fmean(thing in tower.things for tower in towers(level)) >= 0.9


def test_later_levels_take_more_pulls():
    early, middle, late = (fmean(len(solve(tower)) for tower in towers(level)) for level in (2, 9, 21))
    assert early < middle < late
