"""The race as the engine sees it: a fold over one ticked log."""

from collections.abc import Sequence
from typing import Any

from engine import seeds
from engine.rules import (
    AWAY,
    BACK,
    CLOSE,
    QUIT,
    TICK,
    IllegalMove,
    Loadout,
    Move,
    Standing,
    Terms,
    TickedRules,
)
from race.rules import actions, flight
from race.rules.course import LANES, lay_out
from race.rules.equipment import BEST_BROOM, BEST_POWER
from race.rules.spells import SPELLS
from race.rules.state import TICK_MS, Gear, Race, Timing, Wizard

# To prepare, in ticks. Someone who races only bots need not wait so long.
LEAD_IN, LEAD_IN_ALONE = 200, 100
MIN_GEAR = Gear.on_loan(0, 0, 0)
MAX_GEAR = Gear.on_loan(4, 4, 4, bot=3)._replace(broom=BEST_BROOM, power1=BEST_POWER, power2=BEST_POWER)


class RaceRules(TickedRules[Race]):
    tick_ms = TICK_MS

    def begin(self, seed: bytes, terms: Terms, seats: Sequence[Loadout]) -> Race:
        gear = tuple(Gear(**seat) for seat in seats)
        for each in gear:
            if not all(
                low <= value <= high for low, value, high in zip(MIN_GEAR, each, MAX_GEAR, strict=True)
            ):
                raise ValueError(f"No wizard has {each}.")
        # A small field starts side by side, in the middle.
        lanes = tuple(
            lane + (LANES - len(gear)) // 2 for lane in seeds.pick(seed, "lane", len(gear), len(gear))
        )
        if min(lanes) < 0:
            raise ValueError(f"A race has at most {LANES} wizards.")
        start = LEAD_IN if sum(not each.bot for each in gear) > 1 else LEAD_IN_ALONE
        wizards = [Wizard(lane, ability_wait=actions.FIRST_ABILITY_WAIT) for lane in lanes]
        return Race(lay_out(seeds.draw(seed, "course", 0, 2**32)), gear, lanes, start, wizards)

    def apply(self, state: Race, move: Move) -> Race:
        if move.at_ms < state.at_ms:
            raise IllegalMove("out_of_order")
        if state.ending and move.kind != CLOSE:
            raise IllegalMove("over")
        race = state.copy()
        if move.kind == CLOSE:
            race.ending = race.ending or "closed"
            return race
        while race.tick < move.at_ms // TICK_MS and not race.ending:
            flight.step(race)
        race.at_ms = race.tick * TICK_MS
        if move.kind != TICK:
            _play(race, move)
        return race

    def places(self, state: Race) -> list[int] | None:
        """Whoever left comes after all who stayed. Only those who left at one tick can tie."""
        if state.ending != "over":
            return None
        merits = [
            (0, each.left) if each.left else (2, -each.time_ms, -lane) if each.time_ms else (1, each.z, -lane)
            for each, lane in zip(state.wizards, state.lanes, strict=True)
        ]
        return [1 + sum(other > own for other in merits) for own in merits]

    def standing(self, state: Race, seat: int = 0) -> Standing:
        """The score is the way flown in thousandths, and a point for each 10 ms to spare at the finish."""
        me, length = state.wizards[seat], state.course.length
        score = 1000 * min(me.left_z if me.left else me.z, length) // length
        if me.time_ms and not me.left:
            score += max(0, flight.MAX_TICKS * TICK_MS - me.time_ms) // 10
        ending = ("finished" if me.time_ms else "time") if state.ending == "over" else state.ending
        return Standing(score, 0, 0, state.tick, state.at_ms, "quit" if me.left else ending)

    def outcome(self, state: Race, seat: int = 0) -> dict[str, Any]:
        return state.gear[seat]._asdict() | super().outcome(state, seat)

    def setting(self, state: Race) -> dict[str, Any]:
        gear = [each._asdict() for each in state.gear]
        return {"course": state.course.key, "gear": gear, "lanes": state.lanes, "start": state.start}

    def view(self, state: Race, seat: int | None, now_ms: int) -> dict[str, Any]:
        wizards = [list(vars(each).values()) for each in state.wizards]
        return {"wizards": wizards, "bolts": state.bolts, "won": state.won, "ending": state.ending}

    def is_steered(self, state: Race, seat: int) -> bool:
        me = state.wizards[seat]
        return not (state.gear[seat].bot or me.away or me.left or me.time_ms)

    def is_away(self, state: Race, seat: int) -> bool:
        return bool(state.wizards[seat].away and not state.wizards[seat].time_ms)


def _play(race: Race, move: Move) -> None:
    seat = move.seat
    if race.ending:
        raise IllegalMove("over")
    if seat is None or seat not in range(len(race.gear)) or race.gear[seat].bot or race.wizards[seat].left:
        raise IllegalMove("not_playing")
    me = race.wizards[seat]
    if me.time_ms:
        raise IllegalMove("finished")
    if move.kind == QUIT:
        flight.leave(race, me)
        # Nobody has to wait for bots alone.
        people = [each for each, gear in zip(race.wizards, race.gear, strict=True) if not gear.bot]
        race.ending = "over" * all(each.left or each.time_ms for each in people)
    elif move.kind == (BACK if me.away else AWAY):
        me.away = 0 if me.away else 1
    else:
        action = actions.Action(move.kind, move.args.get("slot", -1), move.args.get("target", -1))
        if foul := "not_playing" if me.away else actions.foul_of(race, seat, action):
            raise IllegalMove(foul)
        actions.act(race, seat, action)
        _note_timing(race, seat, move.kind)


def _note_timing(race: Race, seat: int, kind: str) -> None:
    me, coming = race.wizards[seat], [bolt for bolt in race.bolts if bolt.target == seat]
    if kind == "reflect" and coming:
        cast_at = min(bolt.lands - SPELLS[bolt.spell].flight for bolt in coming)
        race.timings += (Timing(seat, True, race.tick - cast_at),)
    elif kind in ("jump", "dive"):
        race.timings += (Timing(seat, False, (race.course.rows[me.row].z - me.z) // max(1, me.speed)),)


RULES = RaceRules()
