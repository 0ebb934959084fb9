"""Simulated people and programs. Each gives its next pin, and how long it takes over it."""

from random import Random

from arcade.rescue.rules import PULL, RULES
from arcade.rescue.solver import solve
from engine.rules import Move, Skill
from tests.rescue import habits


def play(player, number, last_level=18):
    """The first state, the moves and the last state."""
    chance = Random(number)
    first = state = RULES.begin(chance.randbytes(32), {}, [{}])
    moves = []
    while not state.ending and state.level <= last_level:
        if not state.outcome:
            pin, took_ms = player(state, chance)
            move = Move(PULL, state.at_ms + round(took_ms), {"pin": pin})
        if state.outcome or move.at_ms >= RULES.next_deadline(state):
            state = RULES.advance(state, RULES.next_deadline(state))
        else:
            moves.append(move)
            state = RULES.apply(state, move)
    return first, moves, state


def player(habit, look, pull):
    return lambda state, chance: (habit(state.tower, chance), (pull if state.pulled else look)(chance))


def solving(tower, chance):
    return solve(tower)[0]


def about(ms, jitter_ms):
    return lambda chance: chance.uniform(ms - jitter_ms, ms + jitter_ms)


def at_least(ms, more_ms):
    return lambda chance: ms + chance.expovariate(1 / more_ms)


def bot(strength):
    def next_pull(state, chance):
        move = RULES.bot_move(state, 0, Skill(strength, 1900), chance)
        return move.args["pin"], move.at_ms - state.at_ms

    return next_pull


PEOPLE = {
    "masher": player(habits.at_random, about(100, 20), about(80, 10)),
    "hasty guesser": player(habits.water_then_gold, about(300, 20), about(130, 20)),
    "champion": player(solving, at_least(1000, 700), at_least(120, 80)),
    "champion who begins at once": player(solving, at_least(450, 300), at_least(150, 250)),
    "thinker": player(solving, at_least(3000, 3000), at_least(400, 500)),
    **{f"{strength} bot": bot(strength) for strength in ("easy", "medium", "hard")},
}
PROGRAMS = {
    "fast": player(solving, about(120, 80), about(80, 10)),
    "nearly human": player(solving, about(550, 120), about(155, 20)),
    "metronome": player(solving, about(3000, 20), about(500, 200)),
}
