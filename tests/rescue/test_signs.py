import pytest

from arcade.rescue import signs
from arcade.rescue.rules import RULES
from engine.rules import CLOSE, QUIT, Move
from tests.rescue.players import PEOPLE, PROGRAMS, play


def signs_of(who, number, **limits):
    first, moves, _ = play(who, number, **limits)
    return signs.judge(first, moves)


@pytest.mark.parametrize("name", PEOPLE)
def test_a_person_shows_no_sign(name):
    assert signs_of(PEOPLE[name], 0) == []


@pytest.mark.lengthy
@pytest.mark.parametrize("name", PEOPLE)
def test_a_person_shows_no_sign_in_longer_plays(name):
    assert [sign for number in range(3) for sign in signs_of(PEOPLE[name], number, last_level=26)] == []


@pytest.mark.parametrize(
    ("name", "is_strong", "words"),
    [
        ("fast", True, "No person solves them so fast"),
        ("nearly human", False, "Hardly anyone solves them so fast"),
        ("metronome", True, "No person thinks so evenly"),
    ],
)
def test_a_program_shows_a_sign(name, is_strong, words):
    [sign] = signs_of(PROGRAMS[name], 0)
    assert sign.is_strong is is_strong
    assert words in sign.reason


def test_the_easy_levels_and_a_few_lucky_ones_are_no_sign():
    assert signs_of(PROGRAMS["fast"], 0, last_level=9) == []


def test_a_play_without_pulls_shows_no_sign():
    assert signs.judge(RULES.begin(bytes(32), {}, [{}]), [Move(QUIT, 5), Move(CLOSE, 6)]) == []
