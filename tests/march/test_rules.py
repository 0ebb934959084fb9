import pytest

from arcade.march import road, signs
from arcade.march.road import ADD, CRATE, HALF, KING, MOB, SAW, TIMES
from arcade.march.rules import RULES
from tests.action.plays import after, bot_play, steered_play


def marching(*things, **fields):
    """On the left, just after a volley and a row."""
    return RULES.first_world() | {"tick": 1, "x": 1600, "squad": 20, "things": list(things)} | fields


def thing(kind, left=0, x=1600, z=20, each=1):
    return {"kind": kind, "x": x, "z": z, "left": left, "each": each, "full": left}


def test_the_squad_walks_to_its_control_and_stays_on_the_road():
    assert after(RULES, marching(), control=21, ticks=3)["x"] == 2000
    assert after(RULES, marching(), control=1, ticks=20)["x"] == 600
    assert after(RULES, marching(), control=0, ticks=20)["x"] == 1600


@pytest.mark.parametrize(
    ("gate", "squad"),
    [
        (thing(ADD, 7), 27),
        (thing(ADD, -7), 13),
        (thing(TIMES), 40),
        (thing(HALF), 10),
        (thing(ADD, 999), 999),
    ],
)
def test_only_the_gate_on_the_squads_side_counts(gate, squad):
    assert after(RULES, marching(gate, thing(ADD, -100, x=4800)))["squad"] == squad


def test_each_volley_raises_a_gate_by_one():
    volleys = [{"x": 1600, "z": z, "force": 99} for z in (4000, 3550)]
    assert after(RULES, marching(thing(ADD, -1, z=4400), volleys=volleys), ticks=3)["things"][0]["left"] == 1


def test_a_shot_gremlin_scores_and_one_that_arrives_costs_a_soldier_anywhere():
    shot = after(RULES, marching(thing(MOB, 50, z=300, each=10), volleys=[{"x": 1600, "z": 0, "force": 25}]))
    assert shot["score"] == 20
    assert after(RULES, marching(thing(MOB, 25, x=5000, each=10)))["squad"] == 17


def test_a_broken_crate_adds_power_and_a_king_pays_for_each_soldier():
    volleys = [{"x": 1600, "z": 0, "force": 10}]
    assert after(RULES, marching(thing(CRATE, 5, z=300), volleys=volleys))["power"] == 3
    assert after(RULES, marching(thing(KING, 1, z=300), volleys=volleys))["score"] == 10 + 500 + 200


@pytest.mark.parametrize(("x", "by_saw", "by_bomb"), [(1600, 13, 14), (3000, 20, 20)])
def test_saws_and_bombs_can_be_dodged(x, by_saw, by_bomb):
    assert after(RULES, marching(thing(SAW, 1, x=x)))["squad"] == by_saw
    assert after(RULES, marching(bombs=[{"x": x, "z": 1, "force": 0}]))["squad"] == by_bomb


def test_the_march_ends_with_the_last_soldier():
    last = after(RULES, marching(thing(MOB, 30)))
    assert (last["squad"], last["ending"]) == (0, "routed")


def test_each_stage_has_one_king_who_is_stronger_than_the_last():
    things = [each for row in range(3 * len(road.STAGE)) for each in road.row_of(row, lambda salt, n: 0)]
    first, second, third = (each["left"] for each in things if each["kind"] == KING)
    assert first < second < third


def program(world, chance):
    crates = [each for each in world["things"] if each["kind"] == CRATE and each["z"] < 8000]
    return 1 + crates[0]["x"] // 100 if crates else RULES.steer(world, "hard", chance)


def test_a_program_that_aims_exactly_shows_a_strong_sign_and_a_good_player_none():
    first, moves, _ = steered_play(RULES, program, 0)
    assert signs.judge(first, moves)[0].is_strong
    assert not any(signs.judge(*bot_play(RULES, "hard", number)[:2]) for number in range(3))
