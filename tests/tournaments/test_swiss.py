from collections import Counter
from random import Random

import pytest

from tests.tournaments.paper import Paper, bye, tied, won
from tournaments.style import Lineup
from tournaments.swiss import MAX_ROUNDS, Swiss, most_rounds


def pairs(field, history, barred=()):
    return [each.seeds for each in Swiss(5).next_round(Lineup(field, barred), history)]


def test_the_top_half_meets_the_bottom_half_and_the_last_has_the_bye():
    assert pairs(7, []) == [(1, 4), (2, 5), (3, 6), (7,)]


def test_equal_scores_meet_and_an_odd_one_meets_the_best_below():
    history = [[won(1, 5), won(6, 2), won(3, 7), tied(4, 8)]]
    assert pairs(8, history) == [(1, 3), (6, 4), (8, 2), (5, 7)]


def test_a_choice_that_would_split_the_other_equals_is_passed_over():
    history = [[tied(2, 4), tied(1, 5), tied(3, 6)]]
    assert pairs(6, history, barred={5, 6}) == [(1, 4), (2, 3)]


def test_buchholz_breaks_ties_and_a_bye_counts_as_a_rival_with_ones_own_points():
    history = [[won(1, 3), won(2, 4), bye(5)], [won(1, 2), won(3, 5), bye(4)]]
    table = [(line.seed, line.points, line.tie_break) for line in Swiss(2).table(history)]
    assert table == [(1, 4, 4), (2, 2, 6), (3, 2, 6), (4, 2, 4), (5, 2, 4)]


def test_a_field_allows_about_half_as_many_rounds():
    assert [most_rounds(field) for field in (2, 3, 4, 6, 7, 8, 12, 256)] == [1, 3, 3, 3, 5, 5, 7, 15]


def assert_nobody_meets_twice_or_has_two_byes(paper):
    met = Counter(frozenset(match.seeds) for matches in paper.history for match in matches)
    assert set(met.values()) == {1}


@pytest.mark.parametrize("absent", [0, 0.4])
def test_every_field_plays_all_the_rounds_that_it_allows_with_nobody_left_out(absent):
    for field in [*range(2, 34), 256]:
        paper = Paper(Swiss(MAX_ROUNDS), field, Random(field), absent)
        while fixtures := paper.draw():
            assert sorted(len(each.seeds) for each in fixtures) == [1] * (field % 2) + [2] * (field // 2)
        assert len(paper.history) == most_rounds(field)
        assert_nobody_meets_twice_or_has_two_byes(paper)


def test_late_joiners_and_pauses_never_bring_a_rematch_or_a_second_bye():
    for field in range(2, 34):
        chance = Random(field)
        paper = Paper(Swiss(MAX_ROUNDS), max(2, field - 3), chance, 0.2)
        paper.draw()
        while paper.draw(barred=[seed for seed in range(1, paper.field + 1) if chance.random() < 0.2]):
            paper.field = min(field, paper.field + 1)
        assert_nobody_meets_twice_or_has_two_byes(paper)
