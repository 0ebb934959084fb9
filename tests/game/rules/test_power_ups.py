import pytest

from game import rules
from game.rules import Foul, Move, MoveKind, Terms, advance, apply, begin
from tests.game.playing import find, miss, pairs
from tests.game.rules.test_runs import DEADLINE_MS, ZEROS, foul, shuffle

START = begin(Terms(ZEROS, 1900, boosts=2, hints=2))


def boost(at_ms):
    return Move(MoveKind.BOOST, at_ms)


def hint(at_ms):
    return Move(MoveKind.HINT, at_ms)


def test_a_boost_adds_ten_seconds_to_its_own_try_alone():
    state = apply(START, boost(1000))
    assert advance(state, DEADLINE_MS + 9999).lives == 3
    after = advance(state, DEADLINE_MS + 10_000)
    assert after.lives == 2
    assert after.current.deadline_ms - after.current.began_ms == 1000 * rules.clock_seconds(ZEROS, 8, 1) + 300


def test_a_boost_at_the_deadline_comes_too_late_to_save_the_life():
    assert apply(START, boost(DEADLINE_MS)).lives == 2


def test_a_try_takes_one_boost_and_a_run_as_many_as_it_reserved():
    state = apply(START, boost(1))
    assert foul(state, boost(2)) == Foul.ALREADY_USED
    state = apply(apply(state, find(state, 2000)), boost(2001))
    assert foul(apply(state, find(state, 4000)), boost(4001)) == Foul.NO_POWER_UP


def test_power_ups_change_no_score_and_work_while_drops_are_locked():
    state = apply(apply(apply(START, miss(START, 100)), boost(200)), hint(300))
    assert (START.is_assisted, state.is_assisted) == (False, True)
    assert apply(state, find(state, 2000)).score == 8050_00


def test_a_hint_tells_the_truth_about_its_deal_and_nothing_about_the_next():
    state, told = begin(Terms(ZEROS, 1900, first_difficulty=60, hints=20)), set()
    for at_ms in range(0, 5000, 250):
        assert state.hint is None
        state = apply(state, hint(at_ms))
        assert state.hint == bool(pairs(state, twins=True))
        told.add(state.hint)
        state = apply(state, shuffle(at_ms))
    assert told == {True, False}


def test_a_second_hint_for_one_deal_is_refused():
    assert foul(apply(START, hint(1)), hint(2)) == Foul.ALREADY_USED


@pytest.mark.parametrize("move", [boost(1), hint(1)])
def test_a_run_that_reserved_none_can_use_none(move):
    assert foul(begin(Terms(ZEROS, 1900)), move) == Foul.NO_POWER_UP
