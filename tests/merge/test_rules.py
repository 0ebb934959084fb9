import hmac
import json
from dataclasses import replace
from itertools import product
from random import Random
from statistics import median

import pytest

from arcade.merge.grid import DIRECTIONS, shift
from arcade.merge.plugin import GAME
from arcade.merge.rules import RULES, State, slide
from core.refusals import Refusal
from engine import messages
from engine.rules import CLOSE, QUIT, Fold, IllegalMove, Move, Skill
from tests.merge.players import PEOPLE, bot, play

SEED = bytes(range(32))
MINUTE = 60_000


def grid(text):
    return tuple(0 if cell == "." else int(cell) for cell in text.split() if cell != "/")


def begun(seed=SEED):
    return RULES.begin(seed, {}, [{}])


def foul(state, move):
    with pytest.raises(IllegalMove) as raised:
        RULES.apply(state, move)
    return raised.value.foul


@pytest.mark.parametrize(
    ("row", "slid", "points"),
    [
        ([0, 0, 0, 0], [0, 0, 0, 0], 0),
        ([0, 2, 0, 4], [2, 4, 0, 0], 0),
        ([2, 0, 0, 2], [4, 0, 0, 0], 4),
        ([2, 2, 2, 0], [4, 2, 0, 0], 4),
        ([2, 2, 2, 2], [4, 4, 0, 0], 8),
        ([2, 2, 4, 8], [4, 4, 8, 0], 4),
        ([4, 2, 2, 0], [4, 4, 0, 0], 4),
        ([2, 4, 2, 4], [2, 4, 2, 4], 0),
        ([1024, 1024, 8, 8], [2048, 16, 0, 0], 2064),
    ],
)
def test_a_row_slides_and_each_tile_merges_once(row, slid, points):
    given = list(row)
    assert slide(given) == (slid, points)
    assert given == row


@pytest.mark.parametrize(
    ("direction", "after", "points"),
    [
        ("left", "4 2 . . / 2 4 . . / 2 . . . / 8 . . .", 4),
        ("right", ". . 2 4 / . . 2 4 / . . . 2 / . . . 8", 4),
        ("up", "4 2 2 4 / 2 . . 8 / . . . . / . . . .", 4),
        ("down", ". . . . / . . . . / 2 . . 4 / 4 2 2 8", 4),
    ],
)
def test_tiles_merge_from_the_side_moved_towards(direction, after, points):
    assert shift(grid("2 2 2 . / 2 . . 4 / 2 . . . / . . . 8"), direction) == (grid(after), points)


def test_the_first_two_tiles_follow_from_the_seed():
    def draw(label, n):
        return int.from_bytes(hmac.digest(SEED, label.encode(), "sha256")) % n

    cells, expected = list(range(16)), [0] * 16
    for n in range(2):
        expected[cells.pop(draw(f"cell:{n}", len(cells)))] = 2 if draw(f"tile:{n}", 10) else 4
    assert list(begun().grid) == expected


def test_each_move_adds_one_tile_and_scores_its_merges():
    added = []
    for number in range(12):
        state, moves, last = play(PEOPLE["masher"], number)
        for move in moves:
            slid, points = shift(state.grid, move.kind)
            before, state = state, RULES.apply(state, move)
            [(old, new)] = [pair for pair in zip(slid, state.grid, strict=True) if pair[0] != pair[1]]
            assert (old, sum(state.grid), state.score) == (0, sum(before.grid) + new, before.score + points)
            added.append(new)
        assert last.ending == "stuck"
        assert all(shift(last.grid, direction)[0] == last.grid for direction in DIRECTIONS)
    assert set(added) == {2, 4}
    assert added.count(4) / len(added) == pytest.approx(0.1, abs=0.025)


def test_rivals_get_the_same_tiles_whatever_they_play():
    def tiles(who):
        state, moves, _ = play(PEOPLE[who], 3, max_moves=60)
        return [(state := RULES.apply(state, move)).grid[state.newest] for move in moves]

    assert tiles("masher") == tiles("key holder")


def test_a_move_that_changes_nothing_is_a_foul():
    state = State(SEED, grid("2 4 . . / . . . . / . . . . / . . . ."))
    assert foul(state, Move("left", 1)) == foul(state, Move("up", 1)) == "blocked"
    assert RULES.apply(state, Move("down", 1)).turn == 1


def test_other_moves_are_fouls():
    state = replace(begun(), at_ms=10)
    assert foul(state, Move("undo", 10)) == foul(state, Move("left", 10, {"tile": 4})) == "unknown_move"
    assert foul(state, Move("left", 9)) == "out_of_order"


def test_a_full_grid_ends_the_game_only_if_nothing_can_merge():
    stuck = State(SEED, grid(". 8 16 32 / 16 32 64 128 / 8 16 32 64 / 16 32 64 128"))
    assert RULES.apply(stuck, Move("left", 7)).ending == "stuck"
    alive = State(SEED, grid(". 8 16 32 / 16 32 64 128 / 8 16 32 64 / 16 32 128 128"))
    after = RULES.apply(alive, Move("up", 7))
    assert (0 in after.grid, after.ending) == (False, "")


def test_the_game_goes_on_past_2048():
    state = RULES.apply(State(SEED, grid("1024 1024" + " ." * 14)), Move("left", 5))
    assert RULES.standing(state) == (2048, 0, 2048, 1, 5, "")


@pytest.mark.parametrize(("kind", "ending"), [(QUIT, "quit"), (CLOSE, "closed")])
def test_after_an_ending_only_close_is_legal(kind, ending):
    over = RULES.apply(replace(begun(), score=12), Move(kind, 50))
    assert (over.ending, over.score, over.at_ms, RULES.next_deadline(over)) == (ending, 12, 50, None)
    assert {foul(over, Move(each, 60)) for each in (*DIRECTIONS, QUIT)} == {"over"}
    assert RULES.apply(over, Move(CLOSE, 60)) == over


def test_ten_minutes_without_a_move_end_the_game():
    fold = Fold.of(RULES, State(SEED, grid(". 2" + " ." * 14)), [Move("left", 9 * MINUTE)])
    assert fold.at(19 * MINUTE - 1).standing.playing
    assert fold.at(60 * MINUTE).standing[-2:] == (19 * MINUTE, "idle")
    assert foul(fold.state, Move("right", 19 * MINUTE)) == "over"


def test_a_view_tells_nothing_that_depends_on_the_seed_but_the_grid():
    state = begun()
    view = RULES.view(state, 0, 0)
    assert view["grid"] == list(state.grid)
    assert view == RULES.view(replace(state, seed=bytes(32)), 0, 0)
    assert "grid" not in RULES.view(state, None, 0)


def test_a_socket_takes_the_four_directions_and_nothing_more():
    inputs = messages.one_of(messages.Ping, *GAME.inputs)
    for direction in DIRECTIONS:
        assert messages.parse(inputs, json.dumps({"type": direction, "turn": 3})).args == {}
    for content in ({"type": "undo", "turn": 3}, {"type": "up"}, {"type": "up", "turn": 3, "score": 9}):
        with pytest.raises(Refusal):
            messages.parse(inputs, json.dumps(content))


def test_a_stronger_bot_scores_far_more():
    easy, medium, hard = (
        median(play(bot(strength), number)[2].score for number in range(5))
        for strength in ("easy", "medium", "hard")
    )
    assert 1.5 * easy < medium < hard / 1.5


def test_a_bot_does_not_look_at_the_seed():
    for strength, number in product(("easy", "medium", "hard"), range(5)):
        state = play(PEOPLE["masher"], number, max_moves=30)[2]
        first, second = (
            RULES.bot_move(replace(state, seed=seed), 0, Skill(strength, 1900), Random(number))
            for seed in (SEED, bytes(32))
        )
        assert first == second


def test_a_bot_quits_after_two_moves_for_each_level():
    state, chance = begun(), Random(0)
    while move := RULES.bot_move(state, 0, Skill("hard", 10), chance):
        state = RULES.apply(state, move)
    assert (state.moves, state.ending) == (20, "quit")
