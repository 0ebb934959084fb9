"""Equal players, by the real rules: a look takes about 1.4 s."""

from dataclasses import replace
from math import log, sqrt
from random import Random

import pytest

from game.potato import rules
from tests.arcade.moves import drop


def winner(number, hands, *, is_ordered, friends=()):
    """The friends pass to the others whenever the rules let them."""
    chance = Random(number)
    terms = rules.Terms(chance.randbytes(32), 1900, rules.owners_of(hands), is_ordered)
    state = rules.begin(terms)
    while state.winner is None:
        looked_ms = round(chance.lognormvariate(log(1400), 0.35))
        at_ms = max(max(state.at_ms, state.lands_ms) + looked_ms, state.next_shuffle_ms)
        move = rules.explosion(state, at_ms) or drop(terms, state, at_ms)
        if move.kind is rules.Kind.DROP:
            targets = rules.targets(terms, state)
            victims = [hand for hand in targets if move.seat in friends and terms.owners[hand] not in friends]
            move = replace(move, to=chance.choice(victims or targets))
        state = rules.apply(terms, state, move)
    return state.winner


def errors_from_a_fair_share(hands, games, **options):
    """For each seat, in standard errors."""
    winners, fair = [winner(number, hands, **options) for number in range(games)], 1 / len(hands)
    error = sqrt(games * fair * (1 - fair))
    return [(winners.count(seat) - games * fair) / error for seat in range(len(hands))]


@pytest.mark.parametrize(
    ("hands", "games"),
    [
        ((3, 3, 3), 200),
        pytest.param((1, 1, 1), 2000, marks=pytest.mark.lengthy),
        pytest.param((3, 3, 3), 1000, marks=pytest.mark.lengthy),
        pytest.param((2, 2, 2, 2, 2), 400, marks=pytest.mark.lengthy),
    ],
)
def test_at_a_public_table_equal_players_win_equally_even_against_two_friends(hands, games):
    assert max(map(abs, errors_from_a_fair_share(hands, games, is_ordered=True, friends=(1, 2)))) < 3


def test_where_players_aim_two_friends_do_beat_the_third():
    assert errors_from_a_fair_share((3, 3, 3), 200, is_ordered=False, friends=(1, 2))[0] < -3


def test_a_drawn_order_visits_every_player_in_turn_and_refuses_any_other_target():
    terms = rules.Terms(bytes(32), 1900, rules.owners_of([2] * 4), is_ordered=True)
    state, seats = rules.begin(terms), []
    for _ in range(4):
        move = drop(terms, state, 6000)
        with pytest.raises(rules.IllegalMove, match="not_next"):
            rules.apply(terms, state, replace(move, to=move.to + 1))
        seats.append(move.seat)
        state = rules.apply(terms, state, move)
    assert (sorted(seats), terms.owners[state.holder]) == ([0, 1, 2, 3], seats[0])
