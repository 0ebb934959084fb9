from collections import Counter as Tally

import pytest

from engine.action.rules import INPUTS, MAX_LATE_MS, PAUSE, RESUME, changes_of, controls_of, roll
from engine.action.signs import slow_motion
from engine.models import Heartbeat
from engine.rules import IllegalMove, Move
from tests.action.counter import Counter
from tests.action.plays import chunk, first

RULES = Counter()
HELD = [1] * 20


def test_a_chunk_is_stored_as_its_changes():
    controls = [0, 0, 1, 1, 2] + [0] * 15
    assert changes_of(controls) == {"t2": 1, "t4": 2, "t5": 0}
    assert controls_of({"t2": 1, "t4": 2, "t5": 0}) == controls


def test_a_chunk_counts_from_its_end_and_not_a_millisecond_before():
    start = first(RULES)
    assert RULES.apply(start, Move(INPUTS, 500, {"t0": 1})).world["score"] == 20
    with pytest.raises(IllegalMove, match="early"):
        RULES.apply(start, Move(INPUTS, 499, {"t0": 1}))
    assert start.world == RULES.first_world()


@pytest.mark.parametrize("forged", [{"t0": 3}, {"t0": None}, {"t20": 1}, {"score": 1}])
def test_a_control_that_the_game_lacks_is_refused(forged):
    with pytest.raises(IllegalMove, match="unknown_move"):
        RULES.apply(first(RULES), Move(INPUTS, 500, forged))


def test_a_few_seconds_after_its_end_a_chunk_is_played_without_inputs():
    state = RULES.apply(first(RULES), chunk(first(RULES), HELD))
    assert RULES.advance(state, 6499) == state
    later = RULES.advance(state, 7500)
    assert (later.chunk, later.world["tick"], later.world["score"]) == (4, 80, 20)


def test_a_lost_connection_ends_the_play_with_its_score():
    last = RULES.advance(RULES.apply(first(RULES), chunk(first(RULES), HELD)), 10**9)
    assert (last.ending, last.world["score"], last.at_ms) == ("idle", 20, 26_500)


def test_a_play_stops_at_the_tick_that_ends_it():
    last = RULES.apply(first(RULES), chunk(first(RULES), [1, 1, 2] + [1] * 17))
    assert (last.ending, last.world["score"], last.world["tick"]) == ("fell", 2, 3)
    with pytest.raises(IllegalMove, match="over"):
        RULES.apply(last, chunk(last, HELD))


def test_an_endless_play_is_over_after_ten_minutes():
    state = first(RULES)
    while not state.ending:
        state = RULES.apply(state, chunk(state, HELD))
    assert (state.ending, state.at_ms, state.world["score"]) == ("time", 600_050, 24_000)


def test_a_paid_play_cannot_pause():
    with pytest.raises(IllegalMove, match="no_pause"):
        RULES.apply(first(RULES), Move(PAUSE, 100))


def test_a_pause_hides_the_dice_and_the_play_goes_on_after_a_moment():
    paused = RULES.apply(first(RULES, pauses=1), Move(PAUSE, 100))
    assert RULES.view(paused, 0, 200)["dice"] == []
    with pytest.raises(IllegalMove, match="paused"):
        RULES.apply(paused, Move(INPUTS, 600))
    resumed = RULES.apply(paused, Move(RESUME, 60_000))
    assert (resumed.chunk, resumed.chunk_ends_ms) == (0, 62_000)
    with pytest.raises(IllegalMove, match="no_pause"):
        RULES.apply(resumed, Move(PAUSE, 60_001))
    assert RULES.advance(paused, 600_100).ending == "idle"


def test_a_free_play_pauses_by_itself_when_its_inputs_stop():
    state = RULES.advance(first(RULES, pauses=3), 60_000)
    assert (state.is_paused, state.pauses, state.chunk) == (True, 2, 0)


def test_a_spectator_gets_only_the_score():
    assert RULES.view(first(RULES), None, 0) == {"turn": 0, "score": 0}


def test_rolls_are_even_over_ticks_and_salts():
    counts = Tally(roll(7, tick, salt, 10) for tick in range(500) for salt in range(20))
    assert all(900 < counts[face] < 1100 for face in range(10))


def stream(gaps_ms):
    at_ms = 0
    return [Move(INPUTS, at_ms := at_ms + gap_ms) for gap_ms in gaps_ms]


def test_slow_motion_is_a_sign_and_a_line_that_stalls_is_not():
    [sign] = slow_motion(stream(([750] * 8 + [300] * 10) * 3))
    assert not sign.is_strong
    assert slow_motion(stream(([2500] + [463] * 54) * 5)) == []
    assert slow_motion(stream([700, 300] * 100)) == []


def test_a_stall_that_is_too_short_for_an_outage_costs_no_chunk():
    assert 1000 * Heartbeat().longest_gap_s < MAX_LATE_MS
