"""What a game's rules give the engine. Pure: the time and the seed are passed in, and numbers are whole.

A log is a list of moves, and its state is a fold of `apply` over them. Times are milliseconds of game time.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

S = TypeVar("S")
Terms = Mapping[str, Any]  # what all seats of a game share
Loadout = Mapping[str, int]  # what one seat begins with

QUIT = "quit"
CLOSE = "close"  # the server's own last entry, which seals a log
# The server's entries in a ticked log: time has passed, a player's connection is lost, and it is back.
TICK, AWAY, BACK = "tick", "away", "back"


class Move(NamedTuple):
    kind: str
    at_ms: int
    args: Mapping[str, int] = {}
    seat: int | None = None  # only in a shared log, and not for the server's own moves

    def written(self) -> dict[str, Any]:
        """As a record has it."""
        seat = {} if self.seat is None else {"seat": self.seat}
        return {"kind": str(self.kind), "at_ms": self.at_ms, **seat, **self.args}


class IllegalMove(Exception):
    def __init__(self, foul: str) -> None:
        super().__init__(foul)
        self.foul = foul


class Standing(NamedTuple):
    """A score never falls. Whoever has a life left beats those who have none, whatever their scores."""

    score: int = 0
    lives: int = 0
    level: int = 0
    turn: int = 0  # counts the changes of state, so it names what the player is looking at
    at_ms: int = 0  # the time of the latest of them
    ending: str = ""  # empty while the seat plays on. A `CLOSE` before any other ending gives "closed"

    @property
    def playing(self) -> bool:
        return not self.ending


def gettext_noop(text: str) -> str:
    """Mark a text for the catalogues, as Django's function does. Pure code cannot import that one."""
    return text


class Sign(NamedTuple):
    """A sign of inhuman play. It is stored as JSON, and translated when it is shown."""

    text: str  # in English, marked with `gettext_noop`
    is_strong: bool  # no person plays like this, where a weak sign only says that few do
    values: Mapping[str, Any] | None = None  # for the text's `%(name)s`: numbers, or other signs

    @property
    def reason(self) -> str:
        """In English."""
        return self.translated(str)

    def translated(self, gettext: Callable[[str], str]) -> str:
        values = {
            name: Sign(*value).translated(gettext) if isinstance(value, list | tuple) else value
            for name, value in (self.values or {}).items()
        }
        return gettext(self.text) % values if values else gettext(self.text)


class Skill(NamedTuple):
    strength: str  # "easy", "medium" or "hard"
    last_level: int  # a bot quits on reaching this


class Rules(ABC, Generic[S]):
    """The rules of a game in which each seat has its own log, on the same seed, and the best score wins."""

    version = 1
    play_ms = 180_000  # the longest play of a daily round
    is_dear = False  # to fold. Then even a lean fold keeps its history, so that one fold serves everyone

    @abstractmethod
    def begin(self, seed: bytes, terms: Terms, seats: Sequence[Loadout]) -> S:
        """`seats` are those that write to this log."""

    @abstractmethod
    def apply(self, state: S, move: Move, /) -> S:
        """The state after the time up to the move, and the move itself. Raises `IllegalMove`.

        Besides the game's own moves it takes `QUIT`, and `CLOSE`, which is legal also after the end.
        """

    def advance(self, state: S, to_ms: int, /) -> S:
        """The state after all that time alone does up to then."""
        return state

    def next_deadline(self, state: S, /) -> int | None:
        """When time alone will next change the state."""
        return None

    def next_look(self, state: S, now_ms: int, /) -> int | None:
        """When the server has to look again, even if moves that it has not seen bring the end nearer."""
        return self.next_deadline(state)

    @abstractmethod
    def standing(self, state: S, /, seat: int = 0) -> Standing: ...

    @abstractmethod
    def view(self, state: S, seat: int | None, now_ms: int, /) -> dict[str, Any]:
        """All that this seat's browser may know. A spectator has no seat."""

    @abstractmethod
    def bot_move(self, state: S, seat: int, skill: Skill, chance: Random, /) -> Move | None:
        """What a bot in this seat does next, and when. It may use only what a player would see."""

    def outcome(self, state: S, /, seat: int = 0) -> dict[str, Any]:
        """What a record says of a seat, besides its moves."""
        final = self.standing(state, seat)
        return {"result": {"score": final.score, "ending": final.ending, "ended_ms": final.at_ms}}

    def progress(self, state: S, /) -> int | None:
        """How far a log has come through what its seed holds. None if spectators may see no board.

        A state must tell nothing of use to a player whose own progress is greater.
        """
        return None

    def lean(self, state: S, /) -> S:
        """The state without what only `outcome` needs, so that a socket's memory does not grow."""
        return state


class SharedRules(Rules[S]):
    """The rules of a game in which all seats write to one log, and which ranks them itself."""

    takes_quit = False

    @abstractmethod
    def server_move(self, state: S, /) -> Move | None:
        """The entry that the server has to write at its time, unless a player moves first."""

    @abstractmethod
    def places(self, state: S, /) -> list[int] | None:
        """By seat and from 1, once the game is over."""


class TickedRules(SharedRules[S]):
    """The rules of a game in real time. Its time passes in ticks, and only through the entries of its log.

    `apply` plays the ticks up to an entry's time, and then the entry. Bots are part of the rules, and so is
    what becomes of a seat between `AWAY` and `BACK`. `view` is the same for every seat.
    """

    takes_quit = True
    tick_ms: int

    @abstractmethod
    def setting(self, state: S, /) -> dict[str, Any]:
        """What a browser needs besides `view` to run the rules itself. It never changes."""

    @abstractmethod
    def is_steered(self, state: S, seat: int, /) -> bool:
        """Return True while a person is at the controls of this seat."""

    @abstractmethod
    def is_away(self, state: S, seat: int, /) -> bool:
        """Return True while this seat waits for its player to come back."""

    def server_move(self, state: S, /) -> Move | None:
        return None

    def bot_move(self, state: S, seat: int, skill: Skill, chance: Random, /) -> Move | None:
        return None


class Change(NamedTuple):
    """A standing, and the chain of those before it, so that a move costs the same however long the log is."""

    standing: Standing
    previous: "Change | None"


@dataclass(frozen=True)
class Fold(Generic[S]):
    """A log, folded. What time has done since its last move is not in `state` yet."""

    rules: Rules[S]
    state: S
    length: int = 0
    at_ms: int = 0  # of the last move
    is_sealed: bool = False
    changes: Change | None = field(default=None, repr=False, compare=False)  # None in a lean fold

    @classmethod
    def of(cls, rules: Rules[S], state: S, moves: Iterable[Move] = ()) -> "Fold[S]":
        return reduce(Fold.plus, moves, Fold(rules, state, changes=Change(rules.standing(state), None)))

    @property
    def standing(self) -> Standing:
        return self.rules.standing(self.state)

    def plus(self, move: Move) -> "Fold[S]":
        if self.is_sealed:
            raise IllegalMove("over")
        before = self.at(move.at_ms) if self.changes else self
        state = self.rules.apply(before.state, move)
        changes = before.changes if move.kind == CLOSE else before._noting(state)
        return Fold(self.rules, state, self.length + 1, move.at_ms, move.kind == CLOSE, changes)

    def at(self, to_ms: int) -> "Fold[S]":
        """With all that time alone does up to then."""
        fold = self
        while (due_ms := self.rules.next_deadline(fold.state)) is not None and due_ms <= to_ms:
            state = self.rules.advance(fold.state, due_ms)
            fold = replace(fold, state=state, changes=fold._noting(state))
        return fold

    def lean(self) -> "Fold[S]":
        return self if self.rules.is_dear else replace(self, state=self.rules.lean(self.state), changes=None)

    def history(self) -> list[Standing]:
        """The first standing, and each in which the score, the lives or the ending had changed."""

        def backwards(change: Change | None) -> Iterator[Standing]:
            while change:
                yield change.standing
                change = change.previous

        return list(backwards(self.changes))[::-1]

    def _noting(self, state: S) -> Change | None:
        if self.changes is None:
            return None
        old, new = self.changes.standing, self.rules.standing(state)
        is_same = (old.score, old.lives, old.ending) == (new.score, new.lives, new.ending)
        return self.changes if is_same else Change(new, self.changes)


def closed_at(rules: Rules[S], first: S, moves: Iterable[Move], last_ms: int) -> Fold[S]:
    """A log as it counts: closed at `last_ms`, without whatever came after."""
    counted = [move for move in moves if move.at_ms <= last_ms and move.kind != CLOSE]
    return Fold.of(rules, first, [*counted, Move(CLOSE, last_ms)])
