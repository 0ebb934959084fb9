"""A run at one instant, and what the passing of time alone does to it.

Times are whole milliseconds since the run began.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from game.rules.dealing import MAX_DIFFICULTY, Deck, clock_seconds, deal
from game.rules.scoring import Points, points_for

FIRST_DIFFICULTY = 8
LIVES_PER_TICKET = 3
LAG_MS = 300
LOCK_MS = 1000
SHUFFLE_GAP_MS = 250
BOOST_MS = 10_000


class Ending(StrEnum):
    OUT_OF_LIVES = "out_of_lives"
    QUIT = "quit"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Terms:
    """All that is fixed before the first move."""

    seed: bytes
    bank_size: int
    lives: int = LIVES_PER_TICKET
    first_difficulty: int = FIRST_DIFFICULTY
    fixed_clock_s: int | None = None
    boosts: int = 0  # the power-ups that the run may use
    hints: int = 0
    tiers: tuple[int, ...] = ()  # of the bank

    @property
    def last_difficulty(self) -> int:
        return min(self.bank_size, MAX_DIFFICULTY)


@dataclass(frozen=True, slots=True)
class Try:
    difficulty: int
    attempt: int
    clock_s: int
    began_ms: int
    shuffles: int = 0
    wrong_drops: int = 0
    boosted: bool = False
    hinted_shuffle: int | None = None  # the deal for which a hint was last asked
    ended_ms: int | None = None
    found: int | None = None  # a place in the game's order of pictures
    # A chain, not a tuple, so that a move costs the same however long the run is.
    previous: "Try | None" = field(default=None, repr=False, compare=False)

    @property
    def allowed_s(self) -> int:
        """The clock, and a boost if one was used."""
        return self.clock_s + BOOST_MS // 1000 * self.boosted

    @property
    def deadline_ms(self) -> int:
        return self.began_ms + 1000 * self.allowed_s + LAG_MS

    @property
    def used_lag_allowance(self) -> bool:
        return (self.elapsed_ms or 0) > 1000 * self.allowed_s

    @property
    def timed_out(self) -> bool:
        return self.ended_ms == self.deadline_ms

    @property
    def elapsed_ms(self) -> int | None:
        return None if self.ended_ms is None else self.ended_ms - self.began_ms

    @property
    def points(self) -> Points:
        if self.found is None or self.elapsed_ms is None:
            return Points(0, 0, 0)
        return points_for(self.difficulty, self.elapsed_ms, self.shuffles)

    def followed_by(self, terms: Terms, difficulty: int, at_ms: int) -> "Try":
        attempt = self.attempt + 1 if difficulty == self.difficulty else 0
        return Try(difficulty, attempt, _clock_s(terms, difficulty, attempt), at_ms, previous=self)


@dataclass(frozen=True, slots=True)
class RunState:
    terms: Terms
    current: Try  # once the run is over, its last try
    lives: int
    score: int = 0
    turn: int = 0  # counts moves and time-outs, so it names what the player is looking at
    at_ms: int = 0  # the time of the latest of them
    locked_until_ms: int = 0
    next_shuffle_ms: int = 0
    boosts_used: int = 0
    hints_used: int = 0
    ending: Ending | None = None

    @property
    def decks(self) -> tuple[Deck, Deck]:
        return deal(self.terms.seed, self.current.difficulty, self.current.attempt, self.current.shuffles)

    @property
    def hint(self) -> bool | None:
        """Whether this deal has a twin, if the player has asked."""
        if self.current.hinted_shuffle != self.current.shuffles:
            return None
        top, bottom = self.decks
        return not set(top).isdisjoint(bottom)

    @property
    def is_assisted(self) -> bool:
        return bool(self.boosts_used or self.hints_used)

    @property
    def tries(self) -> list[Try]:
        tries = [self.current]
        while (earlier := tries[-1].previous) is not None:
            tries.append(earlier)
        return tries[::-1]

    def next_turn(self, at_ms: int) -> Self:
        return replace(self, turn=self.turn + 1, at_ms=at_ms)

    def ended(self, ending: Ending) -> Self:
        return replace(self, current=replace(self.current, ended_ms=self.at_ms), ending=ending)


def begin(terms: Terms) -> RunState:
    difficulty = min(terms.first_difficulty, terms.last_difficulty)
    return RunState(terms, Try(difficulty, 0, _clock_s(terms, difficulty, 0), 0), terms.lives)


def advance(state: RunState, now_ms: int) -> RunState:
    """The run after every time-out up to `now_ms`. The deadline's own millisecond is too late."""
    while state.ending is None and now_ms >= state.current.deadline_ms:
        state = _time_out(state)
    return state


def _time_out(state: RunState) -> RunState:
    at_ms = state.current.deadline_ms
    state = replace(state.next_turn(at_ms), lives=state.lives - 1)
    if state.lives == 0:
        return state.ended(Ending.OUT_OF_LIVES)
    lost = replace(state.current, ended_ms=at_ms)
    return replace(state, current=lost.followed_by(state.terms, lost.difficulty, at_ms))


def _clock_s(terms: Terms, difficulty: int, attempt: int) -> int:
    return terms.fixed_clock_s or clock_seconds(terms.seed, difficulty, attempt)
