import hmac
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.potato import rules, tally
from game.potato.rules import Foul, IllegalMove, Kind, Move, Terms, apply, begin, explosion
from tests.arcade.moves import drop

TERMS = Terms(bytes(32), 1900, (0, 0, 1, 1, 2, 2))


def drawn(text, n):
    return int.from_bytes(hmac.digest(bytes(32), text.encode(), "sha256"), "big") % n


def blown_up(state, terms=TERMS):
    return apply(terms, state, Move(Kind.EXPLODE, state.explodes_ms))


def foul(state, move):
    with pytest.raises(IllegalMove) as illegal:
        apply(TERMS, state, move)
    return illegal.value.foul


def test_hands_and_fuses_are_drawn_from_the_seed_by_the_potatos_number():
    first = begin(TERMS)
    assert (first.holder, first.explodes_ms - first.lands_ms) == (
        drawn("hand:0", 6),
        15_000 + drawn("fuse:0", 15_001),
    )
    passed = apply(TERMS, first, drop(TERMS, first, 6000))
    second, left = blown_up(passed), [hand for hand in range(6) if hand != passed.holder]
    assert (second.out, second.holder) == ((passed.holder,), left[drawn("hand:1", 5)])
    assert second.explodes_ms - second.lands_ms == 14_500 + drawn("fuse:1", 14_501)


def test_the_limit_falls_by_a_second_with_each_pass_to_eight():
    assert [rules.limit_ms(passes) for passes in (0, 1, 21, 22, 500)] == [30_000, 29_000, 9000, 8000, 8000]


def test_a_pass_raises_the_level_and_leaves_the_fuse_burning():
    state = begin(TERMS)
    chosen = rules.targets(TERMS, state)[-1]
    after = apply(TERMS, state, drop(TERMS, state, 6000, to=chosen))
    assert (state.difficulty, after.difficulty, after.holder, after.explodes_ms) == (
        8,
        9,
        chosen,
        state.explodes_ms,
    )


def test_a_pass_in_the_fuses_last_millisecond_counts_and_one_later_does_not():
    state = begin(TERMS)
    passed = apply(TERMS, state, drop(TERMS, state, state.explodes_ms - 1))
    assert blown_up(passed).out == (passed.holder,) != (state.holder,)
    assert foul(state, drop(TERMS, state, state.explodes_ms)) == Foul.WRONG_FUSE
    assert foul(state, Move(Kind.EXPLODE, state.explodes_ms - 1)) == Foul.WRONG_FUSE


def test_only_the_holder_passes_and_only_to_a_rivals_hand_that_is_left():
    state = blown_up(begin(TERMS))
    good = drop(TERMS, state, state.lands_ms)
    assert foul(state, replace(good, seat=(good.seat + 1) % 3)) == Foul.NO_POTATO
    assert foul(state, replace(good, at_ms=state.lands_ms - 1)) == Foul.NO_POTATO
    assert foul(state, replace(good, to=state.out[0])) == Foul.HAND_IS_OUT
    assert foul(state, replace(good, to=state.holder)) == Foul.OWN_HAND
    assert foul(state, replace(good, to=6)) == Foul.NO_SUCH_HAND
    assert foul(state, replace(good, top=6)) == Foul.NO_SUCH_SLOT
    assert apply(TERMS, state, good).passes == 1


def test_a_wrong_drop_locks_for_a_second_and_shuffles_are_spaced():
    state = begin(TERMS)
    state = apply(TERMS, state, drop(TERMS, state, 6000, twins=False))
    shuffle = Move(Kind.SHUFFLE, 7000, TERMS.owners[state.holder])
    assert foul(state, replace(shuffle, at_ms=6999)) == Foul.LOCKED
    assert foul(apply(TERMS, state, shuffle), replace(shuffle, at_ms=7249)) == Foul.TOO_SOON


@given(st.integers(0, 19_999), st.integers(0, 10**9))
def test_a_pause_keeps_the_fuses_remaining_time_and_deals_again(at_ms, length_ms):
    state = begin(TERMS)
    paused = apply(TERMS, state, Move(Kind.PAUSE, at_ms))
    assert foul(paused, drop(TERMS, state, at_ms + length_ms)) == Foul.PAUSED
    resumed = apply(TERMS, paused, Move(Kind.RESUME, at_ms + length_ms))
    assert resumed.explodes_ms - resumed.lands_ms == state.explodes_ms - max(at_ms, 5000)
    assert (resumed.holder, resumed.moment) == (state.holder, (8, 1, 0))


@settings(max_examples=25)
@given(
    st.binary(min_size=32, max_size=32),
    st.lists(st.integers(1, 3), min_size=2, max_size=5),
    st.integers(1000, 9000),
)
def test_every_game_ends_with_one_player_owning_all_hands_left(seed, hands, pace_ms):
    terms = Terms(seed, 1900, rules.owners_of(hands))
    state, moves = begin(terms), []
    while state.winner is None:
        at_ms = max(state.at_ms, state.lands_ms) + pace_ms
        moves.append(explosion(state, at_ms) or drop(terms, state, at_ms))
        state = apply(terms, state, moves[-1])
    tallies = tally.tallies(terms, moves)
    assert [seat for seat, each in enumerate(tallies) if each.hands_left] == [state.winner]
    assert sorted(each.place for each in tallies) == list(range(1, len(hands) + 1))
    assert (tallies[state.winner].place, sum(each.passes for each in tallies)) == (1, state.difficulty - 8)
