from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import rules
from game.rules import Ending, Foul, IllegalMove, Move, MoveKind, Terms, advance, apply, begin
from tests.game.playing import find, miss, pairs

ZEROS = bytes(32)
START = begin(Terms(ZEROS, 1900))
DEADLINE_MS = 46_300


def shuffle(at_ms):
    return Move(MoveKind.SHUFFLE, at_ms)


def foul(state, move):
    with pytest.raises(IllegalMove) as illegal:
        apply(state, move)
    return illegal.value.foul


def test_a_find_scores_and_starts_the_next_level_at_once():
    state = apply(START, Move(MoveKind.DROP, 2000, top=0, bottom=2))
    assert (state.score, state.lives) == (8050_00, 3)
    assert (state.current.difficulty, state.current.attempt, state.current.began_ms) == (9, 0, 2000)
    assert state.current.clock_s == rules.clock_seconds(ZEROS, 9, 0)
    assert state.tries[0].found == 0


def test_a_shuffle_deals_again_costs_ten_points_and_keeps_the_clock():
    state = apply(START, shuffle(500))
    assert state.decks == rules.deal(ZEROS, 8, 0, 1)
    assert state.current.deadline_ms == DEADLINE_MS
    assert apply(state, find(state, 2000)).score == 8040_00


def test_shuffles_are_250_ms_apart():
    state = apply(START, shuffle(100))
    assert foul(state, shuffle(349)) is Foul.TOO_SOON
    assert apply(state, shuffle(350)).current.shuffles == 2


def test_a_wrong_drop_costs_only_a_second():
    state = apply(START, miss(START, 1000))
    assert (state.lives, state.score, state.decks) == (3, 0, START.decks)
    assert foul(state, find(state, 1999)) is foul(state, shuffle(1999)) is Foul.LOCKED
    assert apply(state, find(state, 2000)).score == 8050_00


def test_a_locked_player_may_still_quit():
    assert apply(apply(START, miss(START, 0)), Move(MoveKind.QUIT, 1)).ending is Ending.QUIT


def test_the_deadline_is_300_ms_after_the_clock():
    assert apply(START, find(START, DEADLINE_MS - 1)).score == 8002_15
    assert advance(START, DEADLINE_MS - 1).lives == 3
    assert advance(START, DEADLINE_MS).lives == 2


def test_after_a_time_out_the_next_try_starts_at_the_deadline_with_new_decks():
    state = advance(START, DEADLINE_MS + 5000)
    assert (state.score, state.current.difficulty, state.current.began_ms) == (0, 8, DEADLINE_MS)
    assert state.decks == rules.deal(ZEROS, 8, 1, 0)


def test_three_time_outs_end_the_run_at_the_third_deadline():
    state = advance(START, 10**9)
    assert (state.ending, state.lives) == (Ending.OUT_OF_LIVES, 0)
    assert state.at_ms == sum(1000 * rules.clock_seconds(ZEROS, 8, attempt) + 300 for attempt in range(3))
    assert [each.timed_out for each in state.tries] == [True] * 3
    assert foul(state, shuffle(10**9)) is Foul.OVER
    assert apply(state, Move(MoveKind.CLOSE, 10**9)) == state


def test_quitting_keeps_the_score_and_the_lives():
    state = rules.replay(START.terms, [find(START, 2000), Move(MoveKind.QUIT, 3000)])
    assert (state.ending, state.score, state.lives) == (Ending.QUIT, 8050_00, 3)
    assert advance(state, 10**9) == state


@pytest.mark.parametrize(("bank_size", "top_level"), [(9, 9), (5000, 1900)])
def test_the_level_stops_at_1900_or_the_bank_and_the_decks_still_change(bank_size, top_level):
    state = begin(Terms(ZEROS, bank_size, first_difficulty=top_level, fixed_clock_s=300))
    while not pairs(state, twins=True):
        state = apply(state, shuffle(state.at_ms + 250))
    current = apply(state, find(state, state.at_ms)).current
    assert (current.difficulty, current.attempt, current.clock_s) == (top_level, 1, 300)


@pytest.mark.parametrize(("top", "bottom"), [(6, 0), (0, -1), (None, 0)])
def test_a_drop_needs_two_real_slots(top, bottom):
    assert foul(START, Move(MoveKind.DROP, 0, top, bottom)) is Foul.NO_SUCH_SLOT


def test_time_does_not_run_backwards():
    assert foul(apply(START, shuffle(1000)), find(START, 999)) is Foul.OUT_OF_ORDER


@st.composite
def played(draw):
    """A run's terms, its legal moves and the state that playing them live came to."""
    terms = Terms(draw(st.binary(min_size=32, max_size=32)), draw(st.sampled_from([8, 12, 1900])))
    state, moves, now_ms = begin(terms), [], 0
    pauses = st.one_of(st.integers(0, 1500), st.integers(0, 30_000))
    for intent, pause_ms in draw(
        st.lists(st.tuples(st.sampled_from("fffsm"), pauses), min_size=5, max_size=60)
    ):
        now_ms += pause_ms
        state = advance(state, now_ms)
        move = miss(state, now_ms) if intent == "m" else shuffle(now_ms)
        if intent == "f" and pairs(state, twins=True):
            move = find(state, now_ms)
        with suppress(IllegalMove):
            state = apply(state, move)
            moves.append(move)
    return terms, moves, state, now_ms


@given(played())
def test_replaying_the_log_gives_the_live_state_whenever_time_outs_were_noticed(run):
    terms, moves, live, now_ms = run
    replayed = advance(rules.replay(terms, moves), now_ms)
    assert (replayed, replayed.tries) == (live, live.tries)


@given(played())
def test_score_lives_and_level_follow_from_the_tries(run):
    terms, moves, state, _ = run
    finds = [each for each in state.tries if each.found is not None]
    time_outs = sum(each.timed_out for each in state.tries)
    assert state.score == sum(rules.score_try(f.difficulty, f.elapsed_ms, f.shuffles) for f in finds)
    assert state.lives == 3 - time_outs >= 0
    assert state.current.difficulty == min(8 + len(finds), terms.bank_size)
    assert len(moves) == len(finds) + sum(each.shuffles + each.wrong_drops for each in state.tries)
    assert state.turn == len(moves) + time_outs


@given(played())
def test_tries_leave_no_gap_and_never_repeat_a_deal(run):
    tries = run[2].tries
    assert [each.began_ms for each in tries] == [0] + [each.ended_ms for each in tries[:-1]]
    assert len({(each.difficulty, each.attempt) for each in tries}) == len(tries)
