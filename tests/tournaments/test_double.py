from collections import Counter
from random import Random

import pytest

from tests.tournaments.paper import Paper, won
from tournaments.double import FINAL, LOSERS, SECOND_FINAL, WINNERS, Double
from tournaments.style import Lineup

STYLE = Double()


def next_round(history):
    return [(each.group, each.seeds) for each in STYLE.next_round(Lineup(4), history)]


def test_four_players_go_through_both_brackets_to_a_second_final():
    history = [[won(1, 4), won(2, 3)]]
    assert next_round(history) == [(WINNERS, (1, 2)), (LOSERS, (4, 3))]
    history.append([won(1, 2), won(4, 3)])
    assert next_round(history) == [(LOSERS, (2, 4))]
    history.append([won(4, 2)])
    assert next_round(history) == [(FINAL, (1, 4))]
    assert next_round([*history, [won(1, 4)]]) == []
    upset = won(4, 1)
    history.append([type(upset)(upset.showings[::-1], upset.winners)])
    assert next_round(history) == [(SECOND_FINAL, (1, 4))]
    history.append([won(4, 1)])
    assert (next_round(history), STYLE.ranking(history)) == ([], [4, 1, 2, 3])


@pytest.mark.parametrize("absent", [0, 0.3, 0.8])
def test_everyone_but_the_champion_loses_twice_in_2n_minus_2_or_1_matches(absent):
    extra = set()
    for field in [*range(2, 34), 256]:
        for turn in range(3):
            paper = Paper(STYLE, field, Random(f"{field}:{turn}"), absent)
            while paper.draw():
                pass
            # Where neither came, the worse seed has lost.
            beaten = [set(each.seeds) - {*(each.winners or [min(each.seeds)])} for each in paper.matches]
            losses, (champion, *others) = Counter(seed for (seed,) in beaten), STYLE.ranking(paper.history)
            assert losses[champion] <= 1
            assert [losses[seed] for seed in others] == [2] * (field - 1)
            extra.add(len(paper.matches) - 2 * field)
    assert extra == {-2, -1}
