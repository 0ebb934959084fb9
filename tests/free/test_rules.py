"""Sprint and Snatch. Expected values are from docs/variants.md."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rules import Fold, IllegalMove, Move
from game.rules import bank_order, one_twin
from game.snatch.rules import RULES as SNATCH
from game.sprint.rules import RULES as SPRINT

SEED = bytes(range(32))


def begin(rules, seats=1):
    return Fold.of(rules, rules.begin(SEED, {"pool": 120}, [{}] * seats))


def drop(fold, at_ms, seat=None, *, is_right=True):
    top, bottom = one_twin.twin_slots(SEED, fold.state.deal)
    return fold.plus(Move("drop", at_ms, {"top": (top + (not is_right)) % 6, "bottom": bottom}, seat))


@given(st.binary(min_size=32, max_size=32), st.integers(11, 120), st.integers(0, 500))
def test_every_deal_has_exactly_one_pair_of_twins(seed, pool, number):
    top, bottom = one_twin.deal(seed, pool, number)
    twins = [(one, other) for one in range(6) for other in range(6) if top[one] == bottom[other]]
    assert twins == [one_twin.twin_slots(seed, number)]
    assert len({*top, *bottom}) == 11


def test_a_game_uses_up_each_tier_before_the_next():
    order = bank_order(SEED, 20, [12, 5, 3])
    assert [sorted(order[:12]), sorted(order[12:17])] == [list(range(12)), list(range(12, 17))]
    assert bank_order(SEED, 20, [12, 5, 3], 14) == order[:14] != sorted(order[:14])


def test_quick_finds_in_a_row_multiply_up_to_five_times():
    fold = begin(SPRINT)
    for number in range(1, 7):
        fold = drop(fold, 2000 * number)
    assert [find.points for find in fold.state.finds] == [120, 240, 360, 480, 600, 600]


def test_a_slow_find_or_a_wrong_drop_ends_the_streak():
    fold = drop(drop(drop(begin(SPRINT), 3999), 7999), 9999)
    fold = drop(drop(drop(fold, 10_000, is_right=False), 11_000), 12_000)
    assert [find.points for find in fold.state.finds] == [100, 100, 120, 100, 130]


def test_a_sprint_has_no_shuffle_and_ends_after_a_minute():
    assert drop(begin(SPRINT), 59_999).at(60_000).standing.ending == "time"
    with pytest.raises(IllegalMove, match="over"):
        drop(begin(SPRINT), 60_000)
    with pytest.raises(IllegalMove):
        begin(SPRINT).plus(Move("shuffle", 1))


def test_a_wrong_drop_in_snatch_locks_only_its_player():
    fold = drop(begin(SNATCH, 2), 1000, 0, is_right=False)
    with pytest.raises(IllegalMove, match="locked"):
        drop(fold, 1999, 0)
    assert (drop(fold, 1001, 1).state.scores, drop(fold, 2000, 0).state.scores) == ((0, 1), (1, 0))


def test_the_first_to_ten_wins_and_a_quitter_comes_last():
    fold = drop(begin(SNATCH, 3), 1, 2).plus(Move("quit", 2, seat=2))
    for at_ms in range(10, 20):
        assert SNATCH.places(fold.state) is None
        fold = drop(fold, at_ms, 1)
    assert SNATCH.places(fold.state) == [2, 1, 3]


def test_deals_that_nobody_finds_pass_until_three_minutes_are_up():
    fold = drop(begin(SNATCH, 2), 5000, 1)
    while move := SNATCH.server_move(fold.state):
        fold = fold.plus(move)
    assert (fold.at_ms, fold.state.deal, SNATCH.places(fold.state)) == (180_000, 10, [2, 1])
