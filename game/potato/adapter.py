"""The rules of Hot Potato, as the engine calls them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from math import log
from random import Random
from typing import Any

from engine.rules import CLOSE, IllegalMove, Loadout, Move, SharedRules, Skill, Standing, Terms
from game.potato import rules
from game.potato.rules import Kind
from game.rules import DECK_SIZE, twin_chance
from game.rules.bot import HABITS


@dataclass(frozen=True)
class Table:
    terms: rules.Terms
    state: rules.State
    scores: tuple[int, ...]  # by seat
    is_match: bool  # of an event, which needs the scores in its record

    def hands_left(self, seat: int) -> int:
        return sum(self.terms.owners[hand] == seat for hand in rules.hands_left(self.terms, self.state))


def from_log(moves: Iterable[Move]) -> list[rules.Move]:
    return [
        rules.Move(Kind(each.kind), each.at_ms, each.seat, **each.args)
        for each in moves
        if each.kind != CLOSE
    ]


class PotatoRules(SharedRules[Table]):
    def begin(self, seed: bytes, terms: Terms, seats: Sequence[Loadout]) -> Table:
        owners = rules.owners_of(seat["lives"] for seat in seats)
        dealt = rules.Terms(seed, terms["bank_size"], owners, terms["is_ordered"])
        return Table(dealt, rules.begin(dealt), (0,) * len(seats), bool(terms.get("is_match")))

    def apply(self, table: Table, move: Move) -> Table:
        if move.kind == CLOSE:
            return table
        if move.kind not in Kind.__members__.values() or not move.args.keys() <= {"top", "bottom", "to"}:
            raise IllegalMove("malformed")
        state, scores = rules.apply(table.terms, table.state, *from_log([move])), list(table.scores)
        scores[table.terms.owners[table.state.holder]] += rules.points(table.state, state)
        return replace(table, state=state, scores=tuple(scores))

    def server_move(self, table: Table) -> Move | None:
        return Move(Kind.EXPLODE.value, table.state.explodes_ms) if table.state.is_burning else None

    def places(self, table: Table) -> list[int] | None:
        """Whoever kept a hand longer has the better place."""
        if (winner := table.state.winner) is None:
            return None
        latest_first = [winner, *(table.terms.owners[hand] for hand in reversed(table.state.out))]
        order = list(dict.fromkeys(latest_first))
        return [order.index(seat) + 1 for seat in range(len(order))]

    def standing(self, table: Table, /, seat: int = 0) -> Standing:
        state, hands = table.state, table.hands_left(seat)
        ending = "out_of_lives" if not hands else "" if state.winner is None else "closed"
        return Standing(table.scores[seat], hands, state.difficulty, state.turn, state.at_ms, ending)

    def view(self, table: Table, seat: int | None, now_ms: int) -> dict[str, Any]:
        """Nobody learns the holder before the potato lands, and nobody ever learns the fuse."""
        state = table.state
        is_held = state.is_burning and now_ms >= state.lands_ms
        seen = {
            "turn": state.turn,
            "is_paused": state.is_paused,
            "winner": state.winner,
            "out": state.out,
            "passes": state.passes,
            "level": state.difficulty,
            "twin_chance": round(twin_chance(state.difficulty), 4),
            "lands_in_ms": max(0, state.lands_ms - now_ms),
            "burnt_ms": max(0, now_ms - state.lands_ms),
            "limit_ms": rules.limit_ms(state.passes),
            "holder": state.holder if is_held else None,
        }
        if not is_held or table.terms.owners[state.holder] != seat:
            return seen
        own = {
            "deal": "{}:{}:{}".format(*state.moment),
            "locked_ms": max(0, state.locked_until_ms - now_ms),
            "next_shuffle_ms": max(0, state.next_shuffle_ms - now_ms),
        }
        return seen | own | ({"to": rules.targets(table.terms, state)[0]} if table.terms.is_ordered else {})

    def bot_move(self, table: Table, seat: int, skill: Skill, chance: Random) -> Move | None:
        terms, state, habits = table.terms, table.state, HABITS[skill.strength]
        if not state.is_burning or terms.owners[state.holder] != seat:
            return None
        looked_ms = round(chance.lognormvariate(log(habits.median_ms), habits.sigma))
        at_ms = max(
            max(state.at_ms, state.lands_ms) + looked_ms, state.locked_until_ms, state.next_shuffle_ms
        )
        top, bottom = rules.decks(terms, state)
        twins = [(top.index(place), slot) for slot, place in enumerate(bottom) if place in top]
        if not twins or chance.random() < habits.missed_twins:
            return Move(Kind.SHUFFLE.value, at_ms, seat=seat)
        top_slot, bottom_slot = chance.choice(twins)
        top_slot = (top_slot + (chance.random() < habits.wrong_drops)) % DECK_SIZE
        to = chance.choice(rules.targets(terms, state))
        return Move(Kind.DROP.value, at_ms, {"top": top_slot, "bottom": bottom_slot, "to": to}, seat)

    def outcome(self, table: Table, /, seat: int = 0) -> dict[str, Any]:
        result = {"result": {"score": table.scores[seat]}} if table.is_match else {}
        return {"hands": table.terms.owners.count(seat), **result}


RULES = PotatoRules()
