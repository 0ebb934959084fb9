import json
import subprocess
from pathlib import Path
from random import Random

from arcade.merge.grid import DIRECTIONS
from arcade.merge.rules import RULES
from engine.rules import CLOSE, QUIT, IllegalMove, Move
from tests.merge.players import PROGRAMS, play

HERE = Path(__file__).parent
NODE = ["node", "--import", (HERE.parent / "scripts" / "static.mjs").as_uri()]


def node(*args, given=None):
    done = subprocess.run([*NODE, *args], input=given, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def random_moves(chance):
    """Legal or not."""
    at_ms = 0
    for _ in range(250):
        at_ms += chance.choices([chance.randrange(900), -1000, 599_999, 600_000], [500, 4, 1, 1])[0]
        [kind] = chance.choices([*DIRECTIONS, "undo", QUIT, CLOSE], [150, 150, 150, 150, 3, 1, 1])
        yield Move(kind, at_ms, {"tile": 4} if kind in DIRECTIONS and chance.random() < 0.01 else {})


def folded(seed, moves):
    state = RULES.begin(seed, {}, [{}])
    for move in moves:
        try:
            state = RULES.apply(state, move)
        except IllegalMove as illegal:
            yield illegal.foul
        else:
            standing = RULES.standing(state)
            fields = {name: getattr(standing, name) for name in ("score", "lives", "at_ms", "ending")}
            yield {"grid": list(state.grid), "deadline": RULES.next_deadline(state), **fields}


def test_python_and_javascript_agree_after_every_move():
    plays = [(Random(n).randbytes(32), list(random_moves(Random(n)))) for n in range(40)]
    first, moves, _ = play(PROGRAMS["fast"], 0)
    plays.append((first.seed, moves))
    given = [{"seed": list(seed), "moves": [move.written() for move in moves]} for seed, moves in plays]

    expected = [list(folded(seed, moves)) for seed, moves in plays]
    assert json.loads(node(HERE / "fold.mjs", given=json.dumps(given))) == expected
    met = {step if isinstance(step, str) else step["ending"] for steps in expected for step in steps}
    assert met == {"", "stuck", "quit", "closed", "idle", "blocked", "over", "unknown_move", "out_of_order"}


def test_the_unit_tests_of_the_mover_pass():
    assert "\n# fail 0\n" in node("--test", "--test-reporter=tap", HERE / "mover.test.mjs")
