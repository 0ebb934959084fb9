import json
import subprocess
from pathlib import Path
from random import Random

import pytest

from arcade.rescue.rules import PULL, RULES
from arcade.rescue.solver import solve
from engine.rules import CLOSE, QUIT, IllegalMove, Move

HERE = Path(__file__).parent
NODE = ["node", "--import", (HERE.parent / "scripts" / "static.mjs").as_uri()]


def node(*args, given=None):
    done = subprocess.run([*NODE, *args], input=given, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def random_move(state, slips, chance):
    """Legal or not."""
    wait_ms = chance.choices([chance.randrange(900), 2199, 2200, -1], [20, 2, 6, 1])[0]
    at_ms = state.at_ms + wait_ms
    then = RULES.advance(state, at_ms)
    pins = sorted(then.tower.pins) or [0]
    if chance.random() >= slips:
        return Move(PULL, at_ms, {"pin": ((not then.outcome and solve(then.tower)) or pins)[0]})
    odd = [
        Move(PULL, at_ms, {"pin": chance.choice(pins)}),
        Move(PULL, at_ms, {"pin": chance.randrange(120)}),
        Move(PULL, at_ms, {"pin": pins[0], "twice": 1}),
        Move("push", at_ms),
        Move(PULL, (RULES.next_deadline(state) or at_ms) - chance.randrange(2), {"pin": pins[0]}),
        Move(QUIT, at_ms),
        Move(CLOSE, at_ms),
    ]
    return chance.choices(odd, [80, 8, 3, 3, 8, 1, 1])[0]


def random_play(number, slips):
    """The seed and the moves, and what Python makes of each move."""
    chance, moves, steps = Random(number), [], []
    state = RULES.begin(chance.randbytes(32), {}, [{}])
    while True:
        moves.append(move := random_move(state, slips, chance))
        try:
            state = RULES.apply(state, move)
        except IllegalMove as illegal:
            steps.append(illegal.foul)
            if illegal.foul == "over":
                moves.append(Move(CLOSE, move.at_ms))
                steps.append(described(RULES.apply(state, moves[-1])))
                break
        else:
            steps.append(described(state))
    return {"seed": list(state.seed), "moves": [move.written() for move in moves]}, steps


def described(state):
    things, pins, gaps = state.tower
    standing = {name: getattr(RULES.standing(state), name) for name in ("score", "lives", "at_ms", "ending")}
    own = {"hearts": state.hearts, "outcome": state.outcome, "deadline": RULES.next_deadline(state)}
    return {"things": list(things), "pins": sorted(pins), "gaps": sorted(gaps), **own, **standing}


def agreed_steps(slips_of_plays):
    given, expected = zip(*(random_play(*each) for each in enumerate(slips_of_plays)), strict=True)
    assert json.loads(node(HERE / "fold.mjs", given=json.dumps(given))) == list(expected)
    return [step for steps in expected for step in steps]


def test_python_and_javascript_agree_after_every_move():
    steps = agreed_steps([0, *[0.1] * 6, *[0.5] * 40])
    fouls, states = ([step for step in steps if isinstance(step, kind)] for kind in (str, dict))
    assert set(fouls) == {"no_pin", "too_soon", "unknown_move", "out_of_order", "over"}
    assert {state["ending"] for state in states} == {"", "beaten", "finished", "quit", "closed"}
    assert {state["outcome"] for state in states} >= {"won", "burnt", "spiked", "caught", "melted", "stuck"}


@pytest.mark.lengthy
def test_they_agree_on_many_late_levels():
    agreed_steps([0] * 6 + [0.03] * 6)


@pytest.mark.parametrize("name", ["puller", "solver", "world"])
def test_the_unit_tests_of_the_scripts_pass(name):
    assert "\n# fail 0\n" in node("--test", "--test-reporter=tap", HERE / f"{name}.test.mjs")
