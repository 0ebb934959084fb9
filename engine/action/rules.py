"""Action games: each seat plays in real time, in a log of its own. static/engine/js/action/rules.js agrees.

Time passes in ticks, and a browser sends its inputs half a second at a time. To the rest of the engine such
a chunk is an ordinary move, which has an earliest time and a deadline. See docs/architecture.md.
"""

import pickle
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, Generic, TypedDict, TypeVar

from engine.rules import CLOSE, QUIT, IllegalMove, Loadout, Move, Rules, Skill, Standing, Terms
from engine.seeds import draw

TICK_MS = 25
CHUNK_TICKS = 20
CHUNK_MS = TICK_MS * CHUNK_TICKS
DICE_AHEAD = 4  # chunks
# Longer than a stall that is too short to count as an outage, so that none plays a chunk without its inputs.
MAX_LATE_MS = 5500
MAX_SILENT_CHUNKS = 40
MAX_CHUNKS = 1200
MAX_PAUSE_MS = 600_000
RESUME_MS = 1500
# A socket tells at once of a play that ends. This is for the play whose socket has gone.
LOOK_EVERY_MS = 10_000
BOT_FIRST_CHUNKS = 10

INPUTS, PAUSE, RESUME = "inputs", "pause", "resume"
HANDS_OFF = (0,) * CHUNK_TICKS
_TICK_NAMES = tuple(f"t{tick}" for tick in range(CHUNK_TICKS))

# `roll(salt, n)` is a number from 0 to n - 1. In one tick, the same salt gives the same number.
Roll = Callable[[int, int], int]


class World(TypedDict):
    """A game adds its own fields: whole numbers, and lists and dicts of them. The browser gets them all."""

    tick: int  # how many have been played. The engine counts them
    score: int
    level: int
    ending: str


W = TypeVar("W", bound=World)


@dataclass(frozen=True, slots=True)
class Play(Generic[W]):
    seed: bytes = field(repr=False)
    world: W  # never changed once it is here
    pauses: int  # how many it has left
    chunk: int = 0  # how many have been played
    origin_ms: int = 0  # when the first tick began, had there been no pause
    silent: int = 0  # how many chunks in a row were played without inputs
    is_paused: bool = False
    at_ms: int = 0
    ending: str = ""

    @property
    def chunk_ends_ms(self) -> int:
        return self.origin_ms + (self.chunk + 1) * CHUNK_MS

    def die(self, ahead: int = 0) -> int:
        return draw(self.seed, "die", self.chunk + ahead, 2**32)


class ActionRules(Rules[Play[W]]):
    """A game gives the three methods below. Its input in a tick is one number, which is 0 for hands off."""

    is_dear = True
    control_count: int  # at most 256

    @abstractmethod
    def first_world(self) -> W:
        """The same in every play, so that it can be shown before the start."""

    @abstractmethod
    def tick(self, world: W, control: int, roll: Roll, /) -> None:
        """Change the world in place. It must hold nothing random that a player cannot see yet."""

    @abstractmethod
    def steer(self, world: W, strength: str, chance: Random, /) -> int:
        """A bot's input for the next tick."""

    def begin(self, seed: bytes, terms: Terms, seats: Sequence[Loadout]) -> Play[W]:
        return Play(seed, self.first_world(), terms.get("pauses") or 0)

    def apply(self, state: Play[W], move: Move) -> Play[W]:
        if move.at_ms < state.at_ms:
            raise IllegalMove("out_of_order")
        play, at_ms = self.advance(state, move.at_ms), move.at_ms
        if move.kind == CLOSE:
            return play if play.ending else replace(play, ending="closed", at_ms=at_ms)
        if play.ending:
            raise IllegalMove("over")
        if move.kind == QUIT:
            return replace(play, ending="quit", at_ms=at_ms)
        if move.kind == INPUTS:
            return self._take_inputs(play, move)
        if move.kind not in (PAUSE, RESUME) or move.args:
            raise IllegalMove("unknown_move")
        if move.kind == PAUSE and play.pauses and not play.is_paused:
            return _paused(play, at_ms)
        if move.kind == RESUME and play.is_paused:
            origin_ms = at_ms + RESUME_MS - play.chunk * CHUNK_MS
            return replace(play, is_paused=False, origin_ms=origin_ms, at_ms=at_ms)
        raise IllegalMove("no_pause")

    def advance(self, state: Play[W], to_ms: int) -> Play[W]:
        while (due_ms := self.next_deadline(state)) is not None and due_ms <= to_ms:
            if state.is_paused or state.silent == MAX_SILENT_CHUNKS:
                state = replace(state, ending="idle", at_ms=due_ms)
            elif state.pauses:
                state = _paused(state, due_ms)
            else:
                state = self._play_chunk(state, HANDS_OFF, due_ms, state.silent + 1)
        return state

    def next_deadline(self, state: Play[W]) -> int | None:
        if state.ending:
            return None
        return state.at_ms + MAX_PAUSE_MS if state.is_paused else state.chunk_ends_ms + MAX_LATE_MS

    def next_look(self, state: Play[W], now_ms: int) -> int:
        return now_ms + LOOK_EVERY_MS

    def standing(self, state: Play[W], seat: int = 0) -> Standing:
        turn = state.chunk + bool(state.ending)
        return Standing(state.world["score"], 0, state.world["level"], turn, state.at_ms, state.ending)

    def view(self, state: Play[W], seat: int | None, now_ms: int) -> dict[str, Any]:
        public = {"turn": self.standing(state).turn, "score": state.world["score"]}
        if seat is None:
            return public
        return public | {
            "at_ms": now_ms,
            "origin_ms": state.origin_ms,
            "world": state.world,
            "dice": [] if state.is_paused else [state.die(ahead) for ahead in range(DICE_AHEAD)],
            "pauses": state.pauses,
            "is_paused": state.is_paused,
        }

    def bot_move(self, state: Play[W], seat: int, skill: Skill, chance: Random) -> Move | None:
        if state.ending:
            return None
        at_ms = max(state.at_ms, state.chunk_ends_ms + chance.randint(20, 90))
        if state.chunk >= BOT_FIRST_CHUNKS + skill.last_level:
            return Move(QUIT, at_ms)
        world, die, controls = copy_of(state.world), state.die(), []
        for _ in range(CHUNK_TICKS):
            controls.append(0 if world["ending"] else self.steer(world, skill.strength, chance))
            self._tick(world, controls[-1], die)
        return Move(INPUTS, at_ms, changes_of(controls))

    def ticks(self, first: Play[W], moves: Iterable[Move]) -> Iterator[tuple[W, int]]:
        """For signs: each tick of a legal log that had inputs, as the world before it and its control.

        The world is changed in place, so read it before asking for the next.
        """
        play = first
        for move in moves:
            play = self.advance(play, move.at_ms)
            if move.kind != INPUTS:
                play = self.apply(play, move)
                continue
            world, die = copy_of(play.world), play.die()
            for control in controls_of(move.args):
                if not world["ending"]:
                    yield world, control
                self._tick(world, control, die)
            play = _after_chunk(play, world, move.at_ms, 0)

    def _take_inputs(self, play: Play[W], move: Move) -> Play[W]:
        allowed = range(self.control_count)
        if not all(name in _TICK_NAMES and control in allowed for name, control in move.args.items()):
            raise IllegalMove("unknown_move")
        if play.is_paused:
            raise IllegalMove("paused")
        if move.at_ms < play.chunk_ends_ms:
            raise IllegalMove("early")
        return self._play_chunk(play, controls_of(move.args), move.at_ms, 0)

    def _play_chunk(self, play: Play[W], controls: Sequence[int], at_ms: int, silent: int) -> Play[W]:
        world, die = copy_of(play.world), play.die()
        for control in controls:
            self._tick(world, control, die)
        return _after_chunk(play, world, at_ms, silent)

    def _tick(self, world: W, control: int, die: int) -> None:
        if not world["ending"]:
            self.tick(world, control, partial(roll, die, world["tick"]))
            world["tick"] += 1


def roll(die: int, tick: int, salt: int, n: int) -> int:
    """A 32-bit hash, which a browser computes with `Math.imul`."""
    mixed = (die ^ (tick * 0x9E3779B1) ^ (salt * 0x85EBCA6B)) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 16) * 0x7FEB352D) & 0xFFFFFFFF
    mixed = ((mixed ^ mixed >> 15) * 0x846CA68B) & 0xFFFFFFFF
    return (mixed ^ mixed >> 16) % n


def changes_of(controls: Sequence[int]) -> dict[str, int]:
    """A chunk as it is stored: the ticks at which the control changes, from 0 before the first."""
    ticks = zip(_TICK_NAMES, [0, *controls[:-1]], controls, strict=True)
    return {name: control for name, before, control in ticks if control != before}


def controls_of(changes: Mapping[str, int]) -> list[int]:
    control = 0
    return [control := changes.get(name, control) for name in _TICK_NAMES]


def copy_of(world: W) -> W:
    """Many times as fast as `deepcopy`."""
    copied: W = pickle.loads(pickle.dumps(world))
    return copied


def _after_chunk(play: Play[W], world: W, at_ms: int, silent: int) -> Play[W]:
    ending = world["ending"] or ("time" if play.chunk + 1 == MAX_CHUNKS else "")
    return Play(play.seed, world, play.pauses, play.chunk + 1, play.origin_ms, silent, False, at_ms, ending)


def _paused(play: Play[W], at_ms: int) -> Play[W]:
    return replace(play, is_paused=True, pauses=play.pauses - 1, at_ms=at_ms)
