"""What a table's log says of each player."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from game import rules
from game.cheats.detection import Act, Look
from game.potato import rules as potato
from game.potato.rules import Kind, Move, State, Terms


@dataclass
class Tally:
    passes: int = 0
    failed_passes: int = 0  # drops on a picture that was no twin
    score: int = 0  # each pass counts as a find
    level: int = rules.FIRST_DIFFICULTY
    fastest_ms: int | None = None
    hands_left: int = 0
    place: int = 1


def steps(terms: Terms, moves: Iterable[Move]) -> Iterator[tuple[State, Move, State]]:
    state = potato.begin(terms)
    for move in moves:
        before, state = state, potato.apply(terms, state, move)
        yield before, move, state


def tallies(terms: Terms, moves: Iterable[Move]) -> list[Tally]:
    """By seat. Whoever kept a hand longer has the better place."""
    seats = [Tally(hands_left=terms.owners.count(seat)) for seat in range(terms.owners[-1] + 1)]
    for before, move, after in steps(terms, moves):
        own = seats[terms.owners[before.holder]]
        if after.found is not None:
            took_ms = move.at_ms - before.held_since_ms
            own.passes, own.level = own.passes + 1, after.difficulty
            own.score += potato.points(before, after)
            own.fastest_ms = took_ms if own.fastest_ms is None else min(took_ms, own.fastest_ms)
        elif move.kind is Kind.DROP:
            own.failed_passes += 1
        elif move.kind is Kind.EXPLODE:
            if own.hands_left == 1:
                own.place = sum(each.hands_left > 0 for each in seats)
            own.hands_left -= 1
    return seats


def looks(terms: Terms, moves: Iterable[Move], seat: int) -> list[Look]:
    """What this player first did about each of their deals, for the fair play check."""
    found, dealt_ms, answered = [], 0, None
    for before, move, after in steps(terms, moves):
        if move.seat == seat and before.moment != answered:
            top, bottom = potato.decks(terms, before)
            if move.kind is Kind.DROP:
                act = Act.WRONG if after.found is None else Act.FIND
            else:
                act = Act.SHUFFLE if set(top).isdisjoint(bottom) else Act.MISS
            found.append(Look(act, move.at_ms - max(dealt_ms, before.held_since_ms), before.difficulty))
            answered = before.moment
        if move.kind is Kind.SHUFFLE:
            dealt_ms = move.at_ms
    return found


def verdict(terms: Terms, moves: Sequence[Move], *, pot_units: int, is_void: bool) -> dict[str, Any]:
    final = potato.replay(terms, moves)
    return {
        "outcome": "void" if is_void else "won",
        "winner": None if is_void else final.winner,
        "out": list(final.out),
        "prize_units": 0 if is_void else pot_units,
        "players": [asdict(tally) for tally in tallies(terms, moves)],
    }
