"""Simulated people and programs. Each gives the keys that it presses, and the first unblocked one counts."""

from random import Random
from statistics import fmean

from arcade.merge.bot import promise
from arcade.merge.grid import DIRECTIONS, empty_cells, options, shift, with_tile
from arcade.merge.rules import RULES
from engine.rules import Move, Skill

# Weights that wind from one corner, which share nothing with the bot's idea of a good grid.
SNAKE = [2**power for power in (15, 14, 13, 12, 8, 9, 10, 11, 7, 6, 5, 4, 0, 1, 2, 3)]


def play(player, number, until_ms=180_000, max_moves=3000):
    """The first state, the moves and the last state."""
    chance = Random(number)
    first = state = RULES.begin(chance.randbytes(32), {}, [{}])
    moves = []
    while not state.ending and len(moves) < max_moves:
        keys, took_ms = player(state, chance)
        if state.at_ms + took_ms > until_ms:
            break
        allowed = options(state.grid)
        moves.append(Move(next(key for key in keys if key in allowed), state.at_ms + round(took_ms)))
        state = RULES.apply(state, moves[-1])
    return first, moves, state


def player(keys, pace):
    return lambda state, chance: (keys(state, chance), pace(chance))


def about(ms, jitter_ms):
    return lambda chance: chance.uniform(ms - jitter_ms, ms + jitter_ms)


def at_random(state, chance):
    return chance.sample(DIRECTIONS, 4)


def in_circles(state, chance):
    return (["left", "down", "right", "up"] * 2)[state.turn % 4 :]


def into_a_corner(state, chance):
    return [*(["left", "down"] if state.turn % 2 else ["down", "left"]), "right", "up"]


def holding_left(state, chance):
    return ["left", "down", "right", "up"]


def best_first(grid, worth=promise):
    return sorted(DIRECTIONS, key=lambda direction: -worth(shift(grid, direction)[0]))


def planning_ahead(state, chance):
    """Plays well on all but the newest tile, as a practised person does at speed."""
    return best_first(with_tile(state.grid, state.newest, 0))


def looking(state, chance):
    return best_first(state.grid)


def searching(state, chance):
    def best_reply(grid):
        replies = [sum(map(int.__mul__, after, SNAKE)) for after, _ in options(grid).values()]
        return max(replies, default=-(10**12))

    def worth(grid):
        return fmean([best_reply(with_tile(grid, cell, 2)) for cell in empty_cells(grid)] or [0])

    return best_first(state.grid, worth)


def expert(state, chance):
    """Bursts of queued moves, and a look whenever the grid was crowded before its new tile."""
    if state.grid.count(0) > 2 and chance.random() < 0.9:
        return planning_ahead(state, chance), chance.uniform(75, 130)
    return looking(state, chance), 270 + chance.expovariate(1 / 200)


def bot(strength):
    def next_move(state, chance):
        move = RULES.bot_move(state, 0, Skill(strength, 1900), chance)
        return [move.kind], move.at_ms - state.at_ms

    return next_move


PEOPLE = {
    "masher": player(at_random, about(100, 25)),
    "circler": player(in_circles, about(76, 1)),
    "corner masher": player(into_a_corner, about(76, 1)),
    "key holder": player(holding_left, about(165, 2)),
    "speed runner": player(planning_ahead, about(90, 15)),
    "queuer on a slow link": player(planning_ahead, about(400, 3)),
    "expert": expert,
    "quick thinker": player(looking, lambda chance: 270 + chance.expovariate(1 / 80)),
    **{f"{strength} bot": bot(strength) for strength in ("easy", "medium", "hard")},
}
PROGRAMS = {
    "fast": player(looking, about(100, 30)),
    "metronome": player(looking, about(500, 8)),
    "nearly human": player(looking, about(200, 40)),
    "searching": player(searching, about(100, 30)),
}
