import json
import subprocess
from hashlib import md5
from pathlib import Path
from random import Random

import pytest

from engine.rules import AWAY, BACK, CLOSE, QUIT, TICK, IllegalMove, Move
from race.rules import RULES
from race.rules.equipment import BEST_BROOM, BEST_POWER, LOAN_BROOM, LOAN_POWER
from race.rules.state import Gear

HERE = Path(__file__).parent
KINDS = {"left": 200, "right": 200, "jump": 150, "dive": 150, "cast": 600, "reflect": 100, "boost": 30}
KINDS |= {"ability": 60, AWAY: 6, BACK: 40, QUIT: 1, "fly": 3}


@pytest.fixture
def node(program):
    def run(*args, given=None):
        line = [program("node"), "--import", (HERE.parent / "scripts" / "static.mjs").as_uri(), *args]
        done = subprocess.run(line, input=given, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def random_race(chance):
    """An entry for every tick, and inputs that are legal or not."""
    count = chance.choice([2, 5, 9, 9])
    gear = [
        Gear(
            *chance.choices(range(5), k=5),
            chance.randint(LOAN_BROOM, BEST_BROOM),
            *chance.choices(range(LOAN_POWER, BEST_POWER + 1), k=2),
            chance.choice([0, 0, 1, 2, 3]),
        )
        for _ in range(count)
    ]
    moves = []
    for at_ms in range(0, 125_000, 50):
        moves.append(Move(TICK, at_ms))
        [kind], seat = chance.choices([*KINDS], [*KINDS.values()]), chance.randrange(count + 1)
        args = {"slot": chance.choice([0, 0, 1, 1, 2]), "target": chance.randrange(count + 1)}
        moves.append(Move(kind, at_ms - 50 * (chance.random() < 0.01), args if kind == "cast" else {}, seat))
    return chance.randbytes(32), [each._asdict() for each in gear], [*moves, Move(CLOSE, at_ms)]


def folded(seed, gear, moves):
    race = RULES.begin(seed, {}, gear)
    for move in moves:
        try:
            race = RULES.apply(race, move)
        except IllegalMove as illegal:
            yield illegal.foul
            continue
        view, standings = RULES.view(race, None, 0), [RULES.standing(race, seat) for seat in range(len(gear))]
        scores = [[each.score, each.lives, each.at_ms, each.ending] for each in standings]
        seen = [view["wizards"], view["bolts"], RULES.places(race), scores]
        yield md5(json.dumps(seen, separators=(",", ":")).encode()).hexdigest()


@pytest.mark.parametrize("numbers", [range(3), pytest.param(range(3, 20), marks=pytest.mark.lengthy)])
def test_python_and_javascript_agree_tick_for_tick(node, numbers):
    races = [random_race(Random(number)) for number in numbers]
    given = [
        {"seed": list(seed), "gear": gear, "moves": [move.written() for move in moves]}
        for seed, gear, moves in races
    ]
    expected = [list(folded(*race)) for race in races]
    assert json.loads(node(HERE / "fold.mjs", given=json.dumps(given))) == expected
    fouls = {step for steps in expected for step in steps if len(step) < 32}
    assert fouls >= {"not_started", "cooldown", "blocked", "out_of_range", "not_playing", "unknown", "over"}


def test_the_scripts_unit_tests_pass(node):
    assert "\n# fail 0\n" in node("--test", "--test-reporter=tap", *HERE.glob("*.test.mjs"))


@pytest.mark.lengthy
def test_no_wizard_and_no_lane_is_favoured_and_fighting_pays(node):
    wins = json.loads(node(HERE.parents[1] / "benchmarks" / "balance.mjs"))
    assert all(17 <= wins[f"wizard_{kind}_percent"] <= 23 for kind in range(5))
    assert all(0.75 <= wins[f"lane_{lane}_percent"] * 9 / 100 <= 1.25 for lane in range(9))
    assert max(wins["never_attacks_percent"], wins["never_reflects_percent"]) < wins["does_both_percent"] / 2


@pytest.mark.lengthy
def test_the_best_equipment_helps_but_skill_beats_it(node):
    wins = json.loads(node(HERE.parents[1] / "benchmarks" / "equipment.mjs", "150"))
    for size in (2, 9):
        assert wins[f"best_beats_equal_bot_of_{size}_percent"] > 55
        assert wins[f"hard_beats_easy_with_best_of_{size}_percent"] > 70
