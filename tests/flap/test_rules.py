from random import Random

import pytest

from arcade.flap import signs
from arcade.flap.rules import RULES, height_of, next_gate
from tests.action.plays import after, bot_play, steered_play


def flying(**fields):
    return RULES.first_world() | {"tick": 100, "flapped": 90} | fields


def gate(x, middle=27_000, **fields):
    return {"x": x, "middle": middle, "gap": 20_000, "swing": 0, "born": 0, "is_passed": 0} | fields


def test_the_cat_hovers_for_two_seconds_and_then_falls_to_the_roofs():
    assert after(RULES, RULES.first_world(), ticks=80)["y"] == 27_000
    assert after(RULES, RULES.first_world(), ticks=120)["ending"] in ("ground", "pipe")


def test_a_flap_lifts_the_cat_but_never_off_the_screen():
    assert after(RULES, flying(), control=1)["y"] < 27_000
    assert after(RULES, flying(y=2000), control=1, ticks=5)["y"] == 1500


@pytest.mark.parametrize(("y", "ending"), [(18_500, ""), (18_000, "pipe"), (35_300, ""), (35_800, "pipe")])
def test_the_cat_has_to_clear_both_pipes(y, ending):
    assert after(RULES, flying(y=y, gates=[gate(11_000)]))["ending"] == ending


def test_the_first_gate_is_straight_ahead_whatever_the_dice():
    for roll in (lambda salt, n: 0, lambda salt, n: n - 1):
        world = RULES.first_world()
        while not world["gates"]:
            RULES.tick(world, 0, roll)
        assert abs(world["gates"][0]["middle"] - world["y"]) <= 1000


def test_a_gate_scores_once():
    world = after(RULES, flying(gates=[gate(6600)]), ticks=8)
    assert (world["score"], world["passed"]) == (10, 1)


def test_the_fifth_fish_in_a_row_gives_a_bubble_and_a_miss_ends_the_row():
    caught = after(RULES, flying(streak=4, fish=[{"x": 11_000, "y": 27_000}]))
    assert (caught["score"], caught["bubble"]) == (10, 1)
    assert after(RULES, flying(streak=4, fish=[{"x": 4700, "y": 0}]))["streak"] == 0


def test_a_bubble_saves_the_cat_once():
    saved = after(RULES, flying(y=52_990, bubble=1), ticks=3)
    assert (saved["ending"], saved["bubble"], saved["y"] < 52_990) == ("", 0, True)
    assert after(RULES, saved, ticks=100)["ending"]


def test_gaps_narrow_begin_to_move_and_stay_on_the_screen():
    chance, world, gates = Random(0), flying(), {}
    for _ in range(12_000):
        world["safe"] = 2
        RULES.tick(world, 0, lambda salt, n: chance.randrange(n))
        world["tick"] += 1
        gates |= {each["born"]: each for each in world["gates"]}
    gaps, swings = ([each[name] for each in gates.values()] for name in ("gap", "swing"))
    assert gaps == sorted(gaps, reverse=True)
    assert (gaps[0], gaps[-1], any(swings[:8]), all(swings[30:])) == (20_600, 12_400, False, True)
    for each in gates.values():
        heights = [height_of(each, tick) for tick in range(160)]
        assert each["gap"] // 2 < min(heights) <= max(heights) < 54_500 - each["gap"] // 2


def program(world, chance):
    ahead = next_gate(world)
    floor = height_of(ahead, world["tick"]) + ahead["gap"] // 2 - 2600 if ahead else 33_000
    return int(world["y"] + world["fall"] > floor)


def test_a_program_that_flaps_at_one_height_shows_a_strong_sign():
    plays = [steered_play(RULES, program, number) for number in range(6)]
    long_ones = [(first, moves) for first, moves, last in plays if last.world["passed"] >= 45]
    assert long_ones
    assert all(signs.judge(*each)[0].is_strong for each in long_ones)


def test_a_good_player_shows_none():
    assert not any(signs.judge(*bot_play(RULES, "hard", number)[:2]) for number in range(8))
