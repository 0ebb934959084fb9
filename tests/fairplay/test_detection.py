from random import Random

import pytest

from benchmarks.fairplay import flagged_shares
from game import rules
from game.cheats.detection import Act, Look, judge, looks_of
from tests.game.playing import find, miss, pairs


def finds(count, median_ms=1500, sigma=0.35, name=""):
    chance = Random(name)
    return [Look(Act.FIND, round(median_ms * chance.lognormvariate(0, sigma)), 8) for _ in range(count)]


def test_a_look_is_timed_from_its_deal_and_only_the_first_answer_counts():
    terms = rules.Terms(bytes(32), 1900, hints=1)
    state, moves = rules.begin(terms), []

    def make(move):
        nonlocal state
        state = rules.apply(state, move)
        moves.append(move)

    make(rules.Move(rules.MoveKind.SHUFFLE, 700))
    make(miss(state, 1500))
    make(find(state, 3000))
    make(find(state, 3400))
    make(rules.Move(rules.MoveKind.HINT, 3500))
    make(find(state, 3600))
    timed_out = rules.advance(state, state.current.deadline_ms)
    make(find(timed_out, timed_out.at_ms + 900))
    assert looks_of(terms, moves) == [
        Look(Act.MISS, 700, 8),
        Look(Act.WRONG, 800, 8),
        Look(Act.FIND, 400, 9),
        Look(Act.FIND, 900, 11),
    ]


def test_shuffling_where_there_is_no_twin_is_no_miss():
    terms = rules.Terms(bytes(32), 1900, first_difficulty=1900)
    assert not pairs(rules.begin(terms), twins=True)
    assert looks_of(terms, [rules.Move(rules.MoveKind.SHUFFLE, 500)]) == [Look(Act.SHUFFLE, 500, 1900)]


@pytest.mark.parametrize(
    ("looks", "reason"),
    [
        (finds(12, 100), "12 finds in a row took a median"),
        (finds(30) + finds(12, 100) + finds(30), "12 finds in a row took a median"),
        (finds(30, 520, 0.2), "30 finds in a row took a median"),
        (finds(12, 2000, 0), "all took about 2000 ms"),
        (finds(20, 2000, 0) + finds(3, 9000), "all took about 2000 ms"),
        (finds(346), "346 twins were found at the first attempt, with 0 shuffled past"),
    ],
)
def test_inhuman_play_gets_a_reason_that_names_its_figures(looks, reason):
    (given,) = judge(looks)
    assert (reason in given.reason, given.is_strong) == (True, "twins" not in reason)


@pytest.mark.parametrize(
    "looks",
    [
        [],
        finds(11, 100),
        finds(11, 2000, 0),
        finds(345),
        [*finds(450), Look(Act.MISS, 900, 50)],
        finds(20) + [Look(Act.SHUFFLE, 250, 50)] * 100,
    ],
)
def test_a_short_run_a_slip_or_a_held_shuffle_key_is_no_evidence(looks):
    assert judge(looks) == []


def test_runs_too_short_to_tell_are_judged_together():
    short = finds(6, 100)
    assert judge(short, [short]) == []
    assert judge(short, [short] * 2)[0].reason.startswith("Across 3 recent runs: 12 finds in a row")
    assert judge(short[:4], [short] * 8) == []


@pytest.mark.parametrize("twins", [20, 40, 80, 160, 350, 480, 700, 1900])
def test_at_most_one_in_a_hundred_runs_of_a_careful_person_is_flagged_at_any_length(twins):
    chance, runs = Random(twins), 400 if twins < 700 else 100

    def run():
        acts = chance.choices([Act.FIND, Act.MISS, Act.WRONG], [98, 1, 1], k=twins)
        return [Look(act, round(2000 * chance.lognormvariate(0, 0.35)), 8) for act in acts]

    assert sum(bool(judge(run())) for _ in range(runs)) <= runs // 100


def test_simulated_programs_are_flagged_and_a_fast_person_is_not():
    assert flagged_shares("instant_bot", 1, 1) == flagged_shares("fixed_delay_bot", 10, 2) == (1, 1)
    assert max(flagged_shares("fast_person", 5)) <= 0.01
