"""Hot Potato. A table's state is a fold of `apply` over its one log.

Times are whole milliseconds since its countdown began. An explosion is an entry of the log like any other, so
it and a pass can only happen one after the other.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce

from engine.rules import IllegalMove
from game import rules
from game.rules.dealing import Deck

KEY = "potato"  # the game's name in the list of games
MAX_HANDS = 3
COUNTDOWN_MS = 5000
# Between two potatoes, and after a pause, so that everyone sees what has happened.
BREAK_MS = 2000
FIRST_LIMIT_MS = 30_000
LIMIT_STEP_MS = 1000
LAST_LIMIT_MS = 8000
MATCH_MS = 300_000  # the longest match of an event


class Kind(StrEnum):
    DROP = "drop"
    SHUFFLE = "shuffle"
    EXPLODE = "explode"
    PAUSE = "pause"
    RESUME = "resume"


class Foul(StrEnum):
    OVER = "over"
    OUT_OF_ORDER = "out_of_order"
    WRONG_FUSE = "wrong_fuse"
    PAUSED = "paused"
    NOT_PAUSED = "not_paused"
    NO_POTATO = "no_potato"
    NO_SUCH_HAND = "no_such_hand"
    HAND_IS_OUT = "hand_is_out"
    OWN_HAND = "own_hand"
    NOT_NEXT = "not_next"
    NO_SUCH_SLOT = "no_such_slot"
    LOCKED = "locked"
    TOO_SOON = "too_soon"


@dataclass(frozen=True, slots=True)
class Move:
    kind: Kind
    at_ms: int
    seat: int | None = None
    top: int | None = None
    bottom: int | None = None
    to: int | None = None  # a hand


@dataclass(frozen=True, slots=True)
class Terms:
    seed: bytes
    bank_size: int
    owners: tuple[int, ...]  # each hand's seat
    is_ordered: bool = False  # the potato follows a drawn order, and nobody chooses a target


@dataclass(frozen=True, slots=True)
class State:
    holder: int = 0  # a hand
    out: tuple[int, ...] = ()  # in the order in which they went, so its length numbers the potato
    passes: int = 0
    turn: int = 0
    at_ms: int = 0
    lands_ms: int = 0
    explodes_ms: int = 0
    is_paused: bool = False
    winner: int | None = None  # a seat
    difficulty: int = rules.FIRST_DIFFICULTY
    attempt: int = 0
    shuffles: int = 0
    held_since_ms: int = 0
    locked_until_ms: int = 0
    next_shuffle_ms: int = 0
    found: int | None = None  # if the latest move was a pass: a place in the game's order of pictures

    @property
    def moment(self) -> tuple[int, int, int]:
        return self.difficulty, self.attempt, self.shuffles

    @property
    def is_burning(self) -> bool:
        return self.winner is None and not self.is_paused


def owners_of(hands: Iterable[int]) -> tuple[int, ...]:
    return tuple(seat for seat, count in enumerate(hands) for _ in range(count))


def match_hands(seats: int) -> int:
    """Each player's hands in an event: as many as burn down in time, even if every fuse is the longest."""
    potatoes = (MATCH_MS - COUNTDOWN_MS) // (FIRST_LIMIT_MS + BREAK_MS)
    return min(MAX_HANDS, (potatoes + 1) // seats)


def limit_ms(passes: int) -> int:
    return max(LAST_LIMIT_MS, FIRST_LIMIT_MS - LIMIT_STEP_MS * passes)


def fuse_ms(seed: bytes, potato: int, passes: int) -> int:
    half = limit_ms(passes) // 2
    return half + rules.draw(seed, "fuse", potato, half + 1)


def hands_left(terms: Terms, state: State) -> list[int]:
    return [hand for hand in range(len(terms.owners)) if hand not in state.out]


def targets(terms: Terms, state: State) -> list[int]:
    """The hands that the holder may pass to. In a drawn order there is one: the next player's first."""
    own = terms.owners[state.holder]
    rivals = [hand for hand in hands_left(terms, state) if terms.owners[hand] != own]
    if not terms.is_ordered:
        return rivals
    seats = terms.owners[-1] + 1
    order = rules.pick(terms.seed, f"order:{len(state.out)}", seats, seats)
    return sorted(rivals, key=lambda hand: (order.index(terms.owners[hand]) - order.index(own)) % seats)[:1]


def decks(terms: Terms, state: State) -> tuple[Deck, Deck]:
    return rules.deal(terms.seed, *state.moment)


def begin(terms: Terms) -> State:
    return _light(terms, State(difficulty=min(rules.FIRST_DIFFICULTY, terms.bank_size)), COUNTDOWN_MS)


def replay(terms: Terms, moves: Iterable[Move]) -> State:
    return reduce(lambda state, move: apply(terms, state, move), moves, begin(terms))


def points(before: State, after: State) -> int:
    """What the holder earned between two states. A pass counts as a find."""
    if after.found is None:
        return 0
    return rules.score_try(before.difficulty, after.at_ms - before.held_since_ms, before.shuffles)


def explosion(state: State, now_ms: int) -> Move | None:
    """The entry that has to come next, if the fuse has run out. Its own millisecond is too late to pass."""
    return Move(Kind.EXPLODE, state.explodes_ms) if state.is_burning and now_ms >= state.explodes_ms else None


def apply(terms: Terms, state: State, move: Move) -> State:
    _require(state.winner is None, Foul.OVER)
    _require(move.at_ms >= state.at_ms, Foul.OUT_OF_ORDER)
    _require(explosion(state, move.at_ms) == (move if move.kind is Kind.EXPLODE else None), Foul.WRONG_FUSE)
    _require(
        state.is_paused == (move.kind is Kind.RESUME), Foul.PAUSED if state.is_paused else Foul.NOT_PAUSED
    )
    after = replace(state, turn=state.turn + 1, at_ms=move.at_ms, found=None)
    match move.kind:
        case Kind.EXPLODE:
            return _explode(terms, after)
        case Kind.PAUSE:
            return replace(after, is_paused=True)
        case Kind.RESUME:
            # On a new deal, or the holder could have spent the pause on the old one.
            left_ms, lands_ms = state.explodes_ms - max(state.at_ms, state.lands_ms), move.at_ms + BREAK_MS
            resumed = replace(after, is_paused=False, lands_ms=lands_ms, explodes_ms=lands_ms + left_ms)
            return _dealt(resumed, state.difficulty, lands_ms)
    _require(move.seat == terms.owners[state.holder] and move.at_ms >= state.lands_ms, Foul.NO_POTATO)
    _require(move.at_ms >= state.locked_until_ms, Foul.LOCKED)
    if move.kind is Kind.DROP:
        return _drop(terms, after, move)
    _require(move.at_ms >= state.next_shuffle_ms, Foul.TOO_SOON)
    return replace(after, shuffles=state.shuffles + 1, next_shuffle_ms=move.at_ms + rules.SHUFFLE_GAP_MS)


def _drop(terms: Terms, state: State, move: Move) -> State:
    if move.to is None or move.to not in range(len(terms.owners)):
        raise IllegalMove(Foul.NO_SUCH_HAND)
    _require(move.to not in state.out, Foul.HAND_IS_OUT)
    _require(terms.owners[move.to] != move.seat, Foul.OWN_HAND)
    _require(move.to in targets(terms, state), Foul.NOT_NEXT)
    slots = range(rules.DECK_SIZE)
    if move.top is None or move.bottom is None or move.top not in slots or move.bottom not in slots:
        raise IllegalMove(Foul.NO_SUCH_SLOT)
    top, bottom = decks(terms, state)
    if top[move.top] != bottom[move.bottom]:
        return replace(state, locked_until_ms=move.at_ms + rules.LOCK_MS)
    passed = replace(state, holder=move.to, passes=state.passes + 1, found=top[move.top])
    return _dealt(passed, min(state.difficulty + 1, terms.bank_size, rules.MAX_DIFFICULTY), move.at_ms)


def _explode(terms: Terms, state: State) -> State:
    state = replace(state, out=(*state.out, state.holder))
    seats = {terms.owners[hand] for hand in hands_left(terms, state)}
    if len(seats) == 1:
        return replace(state, winner=seats.pop())
    lands_ms = state.at_ms + BREAK_MS
    return _light(terms, _dealt(state, state.difficulty, lands_ms), lands_ms)


def _light(terms: Terms, state: State, at_ms: int) -> State:
    potato, left = len(state.out), hands_left(terms, state)
    return replace(
        state,
        holder=left[rules.draw(terms.seed, "hand", potato, len(left))],
        lands_ms=at_ms,
        held_since_ms=at_ms,
        explodes_ms=at_ms + fuse_ms(terms.seed, potato, state.passes),
    )


def _dealt(state: State, difficulty: int, at_ms: int) -> State:
    return replace(
        state,
        difficulty=difficulty,
        attempt=state.attempt + 1 if difficulty == state.difficulty else 0,
        shuffles=0,
        held_since_ms=at_ms,
        locked_until_ms=0,
        next_shuffle_ms=0,
    )


def _require(condition: bool, foul: Foul) -> None:
    if not condition:
        raise IllegalMove(foul)
