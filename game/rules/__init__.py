"""The rules of the game, as pure code: no I/O, and the time and the seed are passed in."""

from engine.rules import IllegalMove
from engine.seeds import commitment, draw, game_seed, pick
from game.rules.dealing import (
    DECK_SIZE,
    MAX_DIFFICULTY,
    bank_order,
    clock_seconds,
    deal,
    twin_chance,
)
from game.rules.moves import Foul, Move, MoveKind, apply, replay
from game.rules.scoring import Points, points_for, score_try
from game.rules.state import (
    FIRST_DIFFICULTY,
    LAG_MS,
    LIVES_PER_TICKET,
    LOCK_MS,
    SHUFFLE_GAP_MS,
    Ending,
    RunState,
    Terms,
    Try,
    advance,
    begin,
)

KEY = "pictures"  # the game's name in the list of games

__all__ = [
    "DECK_SIZE",
    "FIRST_DIFFICULTY",
    "LAG_MS",
    "LIVES_PER_TICKET",
    "LOCK_MS",
    "MAX_DIFFICULTY",
    "SHUFFLE_GAP_MS",
    "Ending",
    "Foul",
    "IllegalMove",
    "Move",
    "MoveKind",
    "Points",
    "RunState",
    "Terms",
    "Try",
    "advance",
    "apply",
    "bank_order",
    "begin",
    "clock_seconds",
    "commitment",
    "deal",
    "draw",
    "game_seed",
    "pick",
    "points_for",
    "replay",
    "score_try",
    "twin_chance",
]
