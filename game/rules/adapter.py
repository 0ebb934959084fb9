"""The rules of the picture game, as the engine calls them."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from engine.rules import Loadout, Move, Rules, Skill, Standing, Terms
from game.rules import bot, moves, state, transcript
from game.rules.dealing import MIN_CLOCK_S, twin_chance
from game.rules.state import LAG_MS, LIVES_PER_TICKET, RunState


def terms_of(seed: bytes, terms: Terms, loadout: Loadout) -> state.Terms:
    dealt = {name: terms[name] for name in ("bank_size", "first_difficulty", "fixed_clock_s")}
    return state.Terms(seed, **dealt, **loadout, tiers=tuple(terms.get("tiers", ())))


def from_log(move: Move) -> moves.Move:
    return moves.Move(moves.MoveKind(move.kind), move.at_ms, move.args.get("top"), move.args.get("bottom"))


def to_log(move: moves.Move) -> Move:
    slots = {"top": move.top, "bottom": move.bottom}
    return Move(move.kind.value, move.at_ms, {name: slot for name, slot in slots.items() if slot is not None})


class PictureRules(Rules[RunState]):
    play_ms = 60_000

    def begin(self, seed: bytes, terms: Terms, seats: Sequence[Loadout]) -> RunState:
        return state.begin(terms_of(seed, terms, seats[0]))

    def apply(self, run: RunState, move: Move) -> RunState:
        return moves.apply(run, from_log(move))

    def advance(self, run: RunState, to_ms: int) -> RunState:
        return state.advance(run, to_ms)

    def next_deadline(self, run: RunState) -> int | None:
        return None if run.ending else run.current.deadline_ms

    def next_look(self, run: RunState, now_ms: int) -> int | None:
        """A find may bring the shortest clock. High Score closes a run after three idle lives."""
        return min(run.current.deadline_ms, now_ms + 1000 * MIN_CLOCK_S * min(run.lives, LIVES_PER_TICKET))

    def standing(self, run: RunState, /, seat: int = 0) -> Standing:
        ending = run.ending.value if run.ending else ""
        return Standing(run.score, run.lives, run.current.difficulty, run.turn, run.at_ms, ending)

    def view(self, run: RunState, seat: int | None, now_ms: int) -> dict[str, Any]:
        """Always all of it, so a lost message costs nothing."""
        current = run.current
        return {
            "turn": run.turn,
            "lives": run.lives,
            "score": run.score,
            "level": current.difficulty,
            "attempt": current.attempt,
            "shuffles": current.shuffles,
            "wrong_drops": current.wrong_drops,
            "twin_chance": round(twin_chance(current.difficulty), 4),
            "clock_s": current.clock_s,
            "remaining_ms": max(0, current.deadline_ms - LAG_MS - now_ms),
            "locked_ms": max(0, run.locked_until_ms - now_ms),
            "next_shuffle_ms": max(0, run.next_shuffle_ms - now_ms),
            "boosts": run.terms.boosts - run.boosts_used,
            "hints": run.terms.hints - run.hints_used,
            "boosted": current.boosted,
            "hint": run.hint,
            "assisted": run.is_assisted,
        }

    def bot_move(self, run: RunState, seat: int, skill: Skill, chance: Random) -> Move:
        habits = replace(bot.HABITS[skill.strength], last_level=skill.last_level)
        return to_log(bot.next_move(run, habits, chance))

    def progress(self, run: RunState) -> int:
        return run.current.difficulty

    def outcome(self, run: RunState, /, seat: int = 0) -> dict[str, Any]:
        return transcript.outcome(run)

    def lean(self, run: RunState) -> RunState:
        """Without the tries before the last one."""
        current = run.current
        if current.previous is None or current.previous.previous is None:
            return run
        return replace(run, current=replace(current, previous=replace(current.previous, previous=None)))


RULES = PictureRules()
