import json
from statistics import fmean

import pytest
from django.template.loader import render_to_string

from arcade.rescue.plugin import GAME
from arcade.rescue.rules import PULL, RULES
from arcade.rescue.solver import solve
from engine.bots.playing import planned
from engine.rules import CLOSE, QUIT, Fold, IllegalMove, Move, Skill
from tests.rescue.players import PEOPLE, PROGRAMS, play

FIRST = RULES.begin(bytes(32), {}, [{}])
[RIGHT_PIN] = solve(FIRST.tower)
[WRONG_PIN] = FIRST.tower.pins - {RIGHT_PIN}


def pulled(state, pin, at_ms):
    return RULES.apply(state, Move(PULL, at_ms, {"pin": pin}))


@pytest.mark.parametrize(("at_ms", "score"), [(0, 200), (29_750, 150), (59_499, 100)])
def test_a_level_scores_its_points_and_a_bonus_that_shrinks(at_ms, score):
    assert pulled(FIRST, RIGHT_PIN, at_ms).score == score


def test_a_mistake_costs_a_heart_and_the_bonus_and_the_tower_comes_again():
    again = RULES.advance(pulled(FIRST, WRONG_PIN, 1000), 3200)
    assert (again.hearts, again.level, again.tower) == (2, 1, FIRST.tower)
    assert pulled(again, RIGHT_PIN, 3200).score == 100


def test_the_next_tower_is_shown_only_after_the_pause():
    won = pulled(FIRST, RIGHT_PIN, 1000)
    shown = [RULES.view(RULES.advance(won, at_ms), 0, at_ms) for at_ms in (3199, 3200)]
    assert shown[0]["first"] == RULES.view(FIRST, 0, 0)["first"] != shown[1]["first"]
    assert (shown[1]["level"], shown[1]["spent_ms"]) == (2, 0)


def test_a_view_holds_no_seed_and_a_spectator_sees_no_tower():
    assert "seed" not in json.dumps(RULES.view(FIRST, 0, 0))
    assert RULES.view(FIRST, None, 0) == {"turn": 0, "score": 0, "level": 1, "hearts": 3}


@pytest.mark.parametrize(
    ("state", "move", "foul"),
    [
        (FIRST, Move(PULL, 5, {"pin": 999}), "no_pin"),
        (FIRST, Move(PULL, 5), "unknown_move"),
        (FIRST, Move(PULL, 5, {"pin": RIGHT_PIN, "score": 9}), "unknown_move"),
        (FIRST, Move("push", 5, {"pin": RIGHT_PIN}), "unknown_move"),
        (pulled(FIRST, RIGHT_PIN, 1000), Move(PULL, 3199, {"pin": WRONG_PIN}), "too_soon"),
        (pulled(FIRST, RIGHT_PIN, 1000), Move(QUIT, 999), "out_of_order"),
        (RULES.apply(FIRST, Move(QUIT, 1)), Move(PULL, 5, {"pin": RIGHT_PIN}), "over"),
    ],
)
def test_an_illegal_move_is_refused(state, move, foul):
    with pytest.raises(IllegalMove, match=foul):
        RULES.apply(state, move)


def test_an_idle_play_loses_its_hearts_to_the_clock():
    final = RULES.standing(RULES.apply(FIRST, Move(CLOSE, 10**9)))
    assert (final.ending, final.at_ms) == ("beaten", 3 * (59_500 + 2200))


def test_a_perfect_play_ends_after_the_last_level():
    last = play(PROGRAMS["fast"], 0, last_level=99)[2]
    assert (last.ending, last.cleared, last.hearts) == ("finished", 40, 3)


def test_the_score_never_falls_and_hearts_are_not_the_engines_lives():
    first, moves, last = play(PEOPLE["easy bot"], 1)
    history = Fold.of(RULES, first, moves).history()
    assert last.hearts < 3
    assert [each.score for each in history] == sorted(each.score for each in history)
    assert {each.lives for each in history} == {0}


def bot_play(strength, last_level, number):
    first = RULES.begin(bytes([number]) * 32, {}, [{}])
    moves = [
        move for move in planned(RULES, first, Skill(strength, last_level), "bot") if move.at_ms < 180_000
    ]
    return Fold.of(RULES, first, moves).standing


def test_a_stronger_bot_scores_more():
    easy, medium, hard = (
        fmean(bot_play(strength, 1900, number).score for number in range(2))
        for strength in ("easy", "medium", "hard")
    )
    assert 0 < easy < medium < hard


@pytest.mark.parametrize(("last_level", "level"), [(0, 2), (10, 2), (24, 4)])
def test_a_bot_scores_and_then_quits_at_its_last_level(last_level, level):
    final = bot_play("hard", last_level, 0)
    assert (final.ending, final.level) == ("quit", level)
    assert final.score > 0


def test_spectators_get_a_picture_with_the_chosen_pin_marked():
    board = GAME.watched_context(None, FIRST, Move(PULL, 5, {"pin": RIGHT_PIN}))
    assert sorted(way["look"] for way in board["sketch"]["ways"]) == ["pin", "pulled"]
    assert "The tower of level 1" in render_to_string("rescue/watched.html", {"board": board})
