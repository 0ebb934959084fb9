from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.shares import Rank, Rule, place_of, shares, split

UNIT = 10**6


@given(st.integers(0, 10**10), st.integers(1, 50))
def test_an_equal_split_loses_nothing(units, count):
    parts = split(units, [1] * count)
    assert (sum(parts), len(parts), max(parts) - min(parts) <= 1) == (units, count, True)


@pytest.mark.parametrize(
    ("rule", "ranking", "expected"),
    [
        (Rule.WINNERS, [Rank(1), Rank(1), Rank(3)], {0: 51, 1: 50}),
        (Rule.WINNERS, [Rank(1, is_void=True), Rank(2), Rank(None)], {1: 101}),
        (Rule.WINNERS, [Rank(1, is_void=True), Rank(None)], {}),
        (Rule.PODIUM, [Rank(1), Rank(2), Rank(3), Rank(4)], {0: 51, 1: 30, 2: 20}),
        (Rule.PODIUM, [Rank(1), Rank(2, is_void=True), Rank(3)], {0: 64, 2: 37}),
        (Rule.TOTALS, [Rank(1, 5), Rank(2, 3), Rank(3, 2), Rank(4, 1)], {0: 50, 1: 30, 2: 20}),
        (Rule.BETS, [Rank(1, 1), Rank(None, 4), Rank(1, 3)], {0: 26, 2: 75}),
        (Rule.BETS, [Rank(1, 1, is_void=True), Rank(None, 4), Rank(1, 3), Rank(None)], {1: 26, 2: 75}),
    ],
)
def test_each_rule(rule, ranking, expected):
    assert shares(rule, 101, ranking, paid_places=3) == expected


def test_places_close_up_behind_a_voided_player():
    ranking = [Rank(1, is_void=True), Rank(2), Rank(2), Rank(4), Rank(None)]
    assert [place_of(index, ranking) for index in range(1, 5)] == [1, 1, 3, None]


@given(
    st.sampled_from([Rule.WINNERS, Rule.PODIUM, Rule.TOTALS]),
    st.integers(UNIT, 10**4 * UNIT),
    st.lists(st.integers(1, 10**9), min_size=1, max_size=14),
    st.data(),
)
def test_voiding_a_player_takes_nothing_from_the_others(rule, pot_units, totals, data):
    totals.sort(reverse=True)
    ranking = [Rank(totals.index(total) + 1, total) for total in totals]
    for voided in data.draw(st.permutations(range(len(totals)))):
        before = shares(rule, pot_units, ranking, 10)
        ranking[voided] = replace(ranking[voided], is_void=True)
        after = shares(rule, pot_units, ranking, 10)
        assert all(after[index] >= units for index, units in before.items() if index != voided)
        assert pot_units - 10 < sum(after.values()) <= pot_units or not after
