"""Signs of inhuman play in Space Rocks."""

import pytest

from arcade.rocks import signs
from arcade.rocks.rules import RULES
from tests.action.plays import bot_play, chunk, first, steered_play
from tests.rocks.hands import Person, aimbot


def signs_of(steer):
    start, moves, _ = steered_play(RULES, steer, 0, chunks=200)
    return signs.judge(start, moves)


def test_a_good_player_shows_no_sign():
    assert signs_of(Person(delay=8, error=1.5)) == []


@pytest.mark.parametrize("holds_fire", [False, True])
def test_an_aimbot_shows_a_strong_sign(holds_fire):
    assert [sign.is_strong for sign in signs_of(aimbot(holds_fire=holds_fire))] == [True]


@pytest.mark.parametrize(("wave", "strengths"), [(19, []), (20, [False])])
def test_a_very_late_wave_is_a_weak_sign(wave, strengths):
    start = first(RULES)
    start.world["tick"] = (wave - 1) * 800
    assert [sign.is_strong for sign in signs.judge(start, [chunk(start)])] == strengths


@pytest.mark.parametrize("strength", ["easy", "medium", "hard"])
def test_a_bot_scores_in_its_first_five_seconds(strength):
    assert bot_play(RULES, strength, 0, chunks=10)[2].world["score"] > 0
