"""Whole plays of any action game, without a database."""

from random import Random

from engine import games
from engine.action.game import ActionGame
from engine.action.rules import CHUNK_TICKS, INPUTS, changes_of, copy_of
from engine.bots.playing import planned
from engine.rules import Fold, Move, Skill

ACTION_GAMES = [each for each in games.installed().values() if isinstance(each, ActionGame)]


def first(rules, number=0, **terms):
    return rules.begin(Random(number).randbytes(32), terms, [{}])


def bot_play(rules, strength, number, chunks=360):
    """The first state, the moves and the last state."""
    start = first(rules, number)
    moves = list(planned(rules, start, Skill(strength, chunks - 10), str(number)))
    return start, moves, Fold.of(rules, start, moves).state


def steered_play(rules, steer, number, chunks=360):
    """The same for `steer(world, chance)`, which gives each tick's control."""

    class Steered(type(rules)):
        def steer(self, world, strength, chance):
            return steer(world, chance)

    return bot_play(Steered(), "hard", number, chunks)


def chunk(state, controls=(0,) * CHUNK_TICKS, late_ms=50):
    return Move(INPUTS, state.chunk_ends_ms + late_ms, changes_of(controls))


def after(rules, world, control=0, ticks=1, roll=lambda salt, n: 0):
    """A copy of the world, so many ticks later."""
    world = copy_of(world)
    for _ in range(ticks):
        if not world["ending"]:
            rules.tick(world, control, roll)
            world["tick"] += 1
    return world
