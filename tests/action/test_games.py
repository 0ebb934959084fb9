"""What holds for every action game."""

import json
import subprocess
from pathlib import Path
from random import Random
from statistics import median

import pytest

from engine.action.rules import CHUNK_TICKS, INPUTS, PAUSE, RESUME, changes_of
from engine.action.signs import slow_motion
from engine.rules import CLOSE, QUIT, IllegalMove, Move
from tests.action.plays import ACTION_GAMES, bot_play, first

HERE = Path(__file__).parent
NODE = ["node", "--import", (HERE.parent / "scripts" / "static.mjs").as_uri()]

every_game = pytest.mark.parametrize("game", ACTION_GAMES, ids=lambda game: game.key)


def node(*args, given=None):
    done = subprocess.run([*NODE, *args], input=given, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def random_moves(rules, chance):
    """Legal or not."""
    at_ms, control = 0, 0
    for _ in range(50):
        at_ms += chance.choices([chance.randint(450, 620), -700, 6500, 700_000], [100, 2, 3, 0.5])[0]
        [kind] = chance.choices([INPUTS, PAUSE, RESUME, "undo", QUIT, CLOSE], [200, 4, 8, 1, 0.5, 0.5])
        controls = [
            control := chance.randrange(rules.control_count) if chance.random() < 0.15 else control
            for _ in range(CHUNK_TICKS)
        ]
        [forged] = chance.choices([{}, {"t3": rules.control_count}, {"score": 1}], [60, 1, 1])
        yield Move(kind, max(0, at_ms), (changes_of(controls) if kind == INPUTS else {}) | forged)


def folded(rules, state, moves):
    for move in moves:
        try:
            state = rules.apply(state, move)
        except IllegalMove as illegal:
            yield illegal.foul
        else:
            fields = {name: getattr(state, name) for name in ("world", "at_ms", "ending")}
            yield {"deadline": rules.next_deadline(state), **fields}


@every_game
def test_python_and_javascript_agree_on_the_whole_world_after_every_move(game):
    rules = game.rules
    plays = [(first(rules, n, pauses=n % 3), list(random_moves(rules, Random(n)))) for n in range(24)]
    plays += [bot_play(rules, "hard", n)[:2] for n in range(3)]
    given = [
        {"seed": list(start.seed), "terms": {"pauses": start.pauses}, "moves": [m.written() for m in moves]}
        for start, moves in plays
    ]
    found = json.loads(node(HERE / "fold.mjs", game.key, given=json.dumps(given)))
    expected = [list(folded(rules, *play)) for play in plays]
    for ours, theirs in zip(expected, found, strict=True):
        for own_step, their_step in zip(ours, theirs, strict=True):
            assert their_step == own_step
    fouls = {step for steps in expected for step in steps if isinstance(step, str)}
    assert fouls == {"early", "over", "unknown_move", "out_of_order", "paused", "no_pause"}


@every_game
def test_a_stronger_bot_scores_more_and_none_shows_a_sign(game):
    medians = []
    for strength in ("easy", "hard"):
        plays = [bot_play(game.rules, strength, number, chunks=240) for number in range(5)]
        medians.append(median(last.world["score"] for *_, last in plays))
        for start, moves, _ in plays:
            assert slow_motion(moves) + game.own_signs(start, moves) == []
    assert 0 < medians[0] < medians[1]


@every_game
def test_a_score_never_falls(game):
    start, moves, last = bot_play(game.rules, "medium", 0, chunks=240)
    scores = [world["score"] for world, _ in game.rules.ticks(start, moves)]
    assert [*scores, last.world["score"]] == sorted([*scores, last.world["score"]])


@every_game
def test_a_play_without_inputs_ends_by_itself(game):
    assert game.rules.advance(first(game.rules), 26_000).ending


def test_the_unit_tests_of_the_runner_pass():
    assert "\n# fail 0\n" in node("--test", "--test-reporter=tap", HERE / "runner.test.mjs")
