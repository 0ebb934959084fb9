from statistics import fmean

import pytest

from arcade.merge import signs
from arcade.merge.grid import empty_cells, options, with_tile
from arcade.merge.rules import RULES
from engine.rules import CLOSE, QUIT, Move
from tests.merge.players import PEOPLE, PROGRAMS, about, looking, play, player


def signs_of(who, number, **limits):
    first, moves, _ = play(who, number, **limits)
    return signs.judge(first, moves)


@pytest.mark.parametrize("name", PEOPLE)
def test_a_person_shows_no_sign(name):
    assert signs_of(PEOPLE[name], 0, max_moves=300) == []


@pytest.mark.lengthy
@pytest.mark.parametrize("name", PEOPLE)
def test_a_person_shows_no_sign_in_many_plays(name):
    found = [sign for number in range(8) for sign in signs_of(PEOPLE[name], number)]
    assert found == []


@pytest.mark.parametrize(
    ("name", "is_strong", "words"),
    [
        ("fast", True, "within 150 ms of a new tile"),
        ("metronome", True, "No person decides so evenly"),
        ("nearly human", False, "within 250 ms of a new tile"),
    ],
)
def test_a_program_that_uses_new_tiles_without_time_to_look_shows_a_sign(name, is_strong, words):
    [sign] = signs_of(PROGRAMS[name], 0, max_moves=300)
    assert sign.is_strong is is_strong
    assert words in sign.reason


def test_a_score_of_25000_is_a_weak_sign_only_within_three_minutes():
    first, moves, last = play(PROGRAMS["searching"], 1, max_moves=1400)
    assert last.score >= 25_000
    [sign] = signs.judge(first, moves)
    assert not sign.is_strong
    assert sign.reason.startswith(f"{last.score} points in the first 3 minutes")
    assert signs.judge(first, [move._replace(at_ms=5 * move.at_ms) for move in moves]) == []


def test_a_few_lucky_fast_moves_are_no_sign():
    assert signs_of(player(looking, about(80, 5)), 0, max_moves=12) == []


def test_a_play_without_moves_shows_no_sign():
    assert signs.judge(RULES.begin(bytes(32), {}, [{}]), [Move(QUIT, 5), Move(CLOSE, 6)]) == []


def test_the_odds_of_a_blind_move_average_one_wherever_the_tile_falls():
    """The bound on false signs rests on this."""
    for number in range(10):
        before = play(PEOPLE["masher"], number, max_moves=40)[2].grid
        grids = {cell: with_tile(before, cell, 2) for cell in empty_cells(before)}
        odds = [
            signs._odds(signs.Reply(grid, cell, next(iter(options(grid))), 80))
            for cell, grid in grids.items()
        ]
        assert fmean(odds) == pytest.approx(1)
