from collections import Counter
from itertools import chain, combinations
from math import ceil
from random import Random

import pytest

from tournaments import brackets, formats, groups, heats, outcomes
from tournaments.formats import STYLES
from tournaments.outcomes import Played, Showing
from tournaments.style import Lineup


def test_seeds_meet_in_the_standard_order():
    assert brackets.seed_order(1) == [1]
    assert brackets.seed_order(4) == [1, 4, 2, 3]
    assert brackets.first_round(8) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    with pytest.raises(ValueError, match="power of two"):
        brackets.seed_order(6)


def test_byes_go_to_the_top_seeds():
    assert brackets.first_round(5) == [(1,), (4, 5), (2,), (3,)]


def test_a_tie_goes_to_more_lives_and_then_to_the_better_seed():
    assert outcomes.winners([Showing(1, 1, lives=2), Showing(2, 1, lives=3)], 1) == (2,)
    assert outcomes.winners([Showing(2, 1, lives=3), Showing(1, 1, lives=3)], 1) == (1,)
    assert outcomes.winners([Showing(2, 1), Showing(1, 1)], 1, may_draw=True) == ()
    assert outcomes.winners([Showing(1), Showing(2, 1), Showing(3)], 3) == (2,)


def test_groups_are_snake_seeded_and_ranked_by_wins_then_score_then_seed():
    assert groups.draw(11) == [(1, 6, 7), (2, 5, 8, 11), (3, 4, 9, 10)]
    played = [
        Played((Showing(1, 2, score=900), Showing(8, 1, score=5)), (8,)),
        Played((Showing(2, 1, score=3), Showing(7, 1, score=3)), ()),
        Played((Showing(4, 1, score=10), Showing(5, 2, score=0)), (4,)),
    ]
    assert [[line.seed for line in table] for table in groups.tables(8, played)] == [
        [4, 8, 1, 5],
        [2, 7, 3, 6],
    ]


def test_all_play_all_once_and_no_group_meets_itself_in_the_first_knockout_round():
    for field in STYLES["groups"].fields:
        drawn = groups.draw(field)
        assert len(drawn) == ceil(field / 5)
        for group in drawn:
            assert sorted(chain(*groups.all_play_all(group))) == list(combinations(group, 2))
        pairs = groups.crossings(len(drawn))
        assert sorted(chain(*pairs)) == [(group, place) for group in range(len(drawn)) for place in (0, 1)]
        assert all(len({group for group, _ in pair}) == len(pair) for pair in pairs)


def test_heats_are_evenly_filled_with_at_most_nine():
    for field in STYLES["heats"].fields:
        sizes = [len(heat) for heat in heats.draw(range(1, field + 1))]
        assert (sum(sizes), len(sizes)) == (field, ceil(field / 9))
        assert max(sizes) <= min(9, min(sizes) + 1)
    assert [heats.rounds(field) for field in (9, 10, 27, 28, 729)] == [1, 2, 2, 3, 5]


@pytest.mark.parametrize("name", ["knockout", "groups", "heats", "double"])
def test_any_field_ends_within_what_was_quoted_whoever_stays_away(name):
    style = STYLES[name]
    for field in [*range(style.fields.start, 34), style.fields[-1]]:
        for absent in (0, 0.2, 0.6, 1):
            chance, history, played, barred = Random(f"{field}:{absent}"), [], Counter(), set()
            while fixtures := style.next_round(Lineup(field, barred), history):
                seeds = [seed for fixture in fixtures for seed in fixture.seeds]
                assert len(seeds) == len(set(seeds) - barred)
                played.update(seeds)
                history.append([_play(style, fixture, chance, absent) for fixture in fixtures])
                if chance.random() < absent:
                    barred.add(chance.randint(1, field))
            assert len(history) <= formats.most_rounds(style, field)
            assert max(played.values()) <= formats.most_matches(style, field)
            champions = [seed for seed in history[-1][0].winners if seed not in barred]
            assert style.prize_order(history, barred, ())[: len(champions)] == champions
            assert champions or absent


def _play(style, fixture, chance, absent):
    showings = [
        Showing(seed)
        if chance.random() < absent
        else Showing(seed, chance.randint(1, 2), chance.randint(1, 2))
        for seed in fixture.seeds
    ]
    count = 3 if style is STYLES["heats"] else 1
    return Played(tuple(showings), outcomes.winners(showings, count, may_draw=style.may_draw(fixture.group)))


def test_a_full_field_pays_two_fees_a_match():
    assert formats.paid_slots(STYLES["knockout"], 5, with_byes=False) == 8
    assert formats.paid_slots(STYLES["knockout"], 5, with_byes=True) == 11
    assert formats.paid_slots(STYLES["groups"], 10, with_byes=False) == 2 * (20 + 3)
    assert formats.paid_slots(STYLES["heats"], 729, with_byes=False) == 729 + 243 + 81 + 27 + 9
