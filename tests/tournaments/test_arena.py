from itertools import pairwise
from random import Random

from tests.tournaments.paper import Paper, tied, won
from tournaments.arena import Arena
from tournaments.style import Lineup

STYLE = Arena()


def pairs(field, history, busy=()):
    return [each.seeds for each in STYLE.next_round(Lineup(field, busy, len(busy) // 2), history)]


def test_points_are_doubled_after_two_wins_in_a_row_until_a_match_is_not_won():
    history = [[each] for each in (won(1, 2), won(1, 3), won(1, 2), tied(1, 3), won(1, 2), tied(1, 3))]
    assert [line.gains for line in STYLE.table(history)] == [[2, 2, 4, 2, 2, 1], [0, 1, 1], [0, 0, 0]]


def test_players_meet_the_nearest_in_rank():
    history = [[won(1, 2), won(3, 4), won(6, 5), won(8, 7)]]
    assert pairs(8, history) == [(1, 3), (6, 8), (2, 4), (5, 7)]


def test_two_who_have_just_met_wait_for_others_unless_there_are_none():
    history = [[won(1, 2)]]
    assert pairs(4, history, busy={3, 4}) == []
    assert pairs(2, history) == [(1, 2)]


def test_the_odd_one_out_is_not_whoever_has_waited_longest():
    assert pairs(3, [[won(1, 2)]]) == [(2, 3)]


def test_in_any_field_everyone_goes_on_playing_and_nobody_has_the_same_rival_twice_running():
    for field in range(3, 34):
        chance, going = Random(field), []
        paper = Paper(STYLE, max(3, field - 4), chance, 0.2)
        for _ in range(40):
            going += [
                each.seeds for each in paper.draw([seed for pair in going for seed in pair], len(going))
            ]
            assert going
            going = [pair for pair in going if chance.random() < 0.5]
            paper.field = min(field, paper.field + 1)
        for line in STYLE.table(paper.history, field):
            assert len(line.rivals) >= 5
            assert all(one != other for one, other in pairwise(line.rivals))
