from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.rules import Fold, closed_at
from game import rules
from game.rules.adapter import RULES, to_log
from game.rules.bot import Habits
from rooms.pairing import Seeker, pair_up
from rooms.verdict import Reason, Terms, decide, decide_before_outage
from tests.game.playing import find, moves_until

# Every try has 10 s, so lives go at 10.3 s, 20.6 s and 30.9 s unless a find comes between.
TERMS = rules.Terms(bytes(32), 1900, fixed_clock_s=10)
MINUTE = Terms(60_000)


def folded(moves):
    return Fold.of(RULES, rules.begin(TERMS), map(to_log, moves))


def run(*finds_ms, quit_ms=None):
    fold = folded([])
    for at_ms in finds_ms:
        fold = fold.plus(to_log(find(fold.at(at_ms).state, at_ms)))
    return fold if quit_ms is None else fold.plus(to_log(rules.Move(rules.MoveKind.QUIT, quit_ms)))


ENDINGS = {
    "duration": ([run(1000), run(2000)], Terms(5000), Reason.DURATION, 5000, [1, 2]),
    "a find after the duration": ([run(1000), run(900, 5001)], Terms(5000), Reason.DURATION, 5000, [2, 1]),
    "too late to matter": ([run(1000), run(2000, 5001)], Terms(5000), Reason.DURATION, 5000, [1, 2]),
    "out of lives with the higher score": (
        [run(500, 1000), run(9000)],
        MINUTE,
        Reason.OUTRIGHT,
        31_900,
        [2, 1],
    ),
    "all out together": ([run(1000), run(500, 1000)], MINUTE, Reason.ALL_STOPPED, 31_900, [2, 1]),
    "quit and win": ([run(500, 1000, quit_ms=1500), run(2000)], MINUTE, Reason.ALL_STOPPED, 32_900, [1, 2]),
    "quit and be passed": ([run(1000, quit_ms=1500), run(2000, 7000)], MINUTE, Reason.OUTRIGHT, 7000, [2, 1]),
    "quit behind": ([run(quit_ms=1500), run(1000)], MINUTE, Reason.OUTRIGHT, 1500, [2, 1]),
    "quit level, and the other must score": (
        [run(quit_ms=10), run(4000)],
        MINUTE,
        Reason.OUTRIGHT,
        4000,
        [2, 1],
    ),
    "a tie": ([run(1000), run(1000), run(2000)], Terms(5000), Reason.DURATION, 5000, [1, 1, 3]),
    "two still play": (
        [run(quit_ms=10), run(1000), run(2000)],
        Terms(9000),
        Reason.DURATION,
        9000,
        [3, 1, 2],
    ),
    "quitting at once earns no place": (
        [run(1000, 9000, 18_000), run(500), run(quit_ms=0)],
        MINUTE,
        Reason.OUTRIGHT,
        31_400,
        [1, 2, 3],
    ),
    "version 1 placed a quitter above whoever ran out of lives": (
        [run(1000, 9000, 18_000), run(500), run(quit_ms=0)],
        Terms(60_000, version=1),
        Reason.OUTRIGHT,
        31_400,
        [1, 3, 2],
    ),
    "a heat's three are through": (
        [run(1000), run(2000), run(3000), run(quit_ms=10)],
        Terms(60_000, places=3),
        Reason.OUTRIGHT,
        3000,
        [1, 2, 3, 4],
    ),
}


@pytest.mark.parametrize(("runs", "match", "reason", "at_ms", "places"), ENDINGS.values(), ids=ENDINGS)
def test_each_ending(runs, match, reason, at_ms, places):
    assert decide(runs, match, at_ms - 1) is None
    for noticed_ms in (at_ms, 10**7):
        verdict = decide(runs, match, noticed_ms)
        assert (verdict.reason, verdict.decided_ms, verdict.over_ms, verdict.places) == (
            reason,
            at_ms,
            at_ms,
            places,
        )


def test_a_winner_who_plays_on_keeps_the_win_even_with_no_life_left():
    runs, match = [run(quit_ms=10), run(1000, 2000)], Terms(60_000, plays_on=True)
    assert decide(runs, match, 30_000) is None
    verdict = decide(runs, match, 60_000)
    assert (verdict.decided_ms, verdict.over_ms, verdict.winners) == (1000, 32_900, [1])


def test_only_a_match_that_was_decided_before_an_outage_stands():
    runs, match = [run(quit_ms=10), run(1000, 2000)], Terms(60_000, plays_on=True)
    assert decide_before_outage(runs, match, 999) is None
    verdict = decide_before_outage(runs, match, 1500)
    assert (verdict.over_ms, verdict.winners) == (1500, [1])
    assert decide_before_outage(runs[1:], match, 1500) is None


skills = st.builds(
    Habits,
    st.sampled_from([1000, 4000, 9000]),
    st.sampled_from([0, 0.5]),
    st.just(0.3),
    st.just(0.1),
    st.integers(9, 20),
)


@given(st.lists(skills, min_size=2, max_size=4), st.integers(1000, 90_000), st.randoms(use_true_random=False))
def test_the_order_in_which_moves_are_noticed_never_changes_the_verdict(skills, duration_ms, chance):
    logs = [
        list(moves_until(rules.begin(TERMS), skill, str(seat), 100_000)) for seat, skill in enumerate(skills)
    ]
    match = Terms(duration_ms)
    truth = decide([folded(log) for log in logs], match, 10**6)

    # A referee who looks at odd moments has every move up to then, and of each log any part of the future.
    for before_ms, now_ms in pairwise([-1, *sorted(chance.sample(range(100_000), 12)), 100_000]):
        seen = [log[: chance.randint(sum(move.at_ms <= now_ms for move in log), len(log))] for log in logs]
        order = chance.sample(range(len(logs)), len(logs))
        verdict = decide([folded(seen[seat]) for seat in order], match, now_ms)
        if verdict:
            assert before_ms < verdict.over_ms == truth.over_ms
            assert verdict.places == [truth.places[seat] for seat in order]
            break
    assert verdict
    finals = [closed_at(RULES, rules.begin(TERMS), map(to_log, log), truth.over_ms).standing for log in logs]
    assert [(each.lives, each.score) for each in finals] == [
        (each.lives, each.score) for each in truth.standings
    ]


def test_quick_matches_pair_the_nearest_ratings_at_one_stake_and_widen_with_the_wait():
    def queue(waited_s):
        ratings = {1: 1500, 2: 1560, 3: 1580, 4: 2100}
        return [
            *(Seeker(pk, 1, rating, waited_s) for pk, rating in ratings.items()),
            Seeker(5, 2, 1500, waited_s),
        ]

    assert pair_up(queue(0)) == [(2, 3)]
    assert pair_up(queue(30)) == [(2, 3), (1, 4)]
    assert pair_up(queue(0), apart={frozenset((2, 3))}) == [(1, 2)]
