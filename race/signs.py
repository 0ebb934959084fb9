"""Signs of a program at the broom: Reflect and jumps timed as no hand times them."""

from collections import Counter
from collections.abc import Sequence

from engine.rules import Move, Sign
from race.rules import RULES
from race.rules.spells import SPELLS
from race.rules.state import Race

# Nobody sees a spell and answers it within this many ticks.
INSTANT_TICKS, MIN_REFLECTS = 2, 5
MIN_LEAPS, SAME_PERCENT = 15, 90
NEAR_TICKS = 14


def signs_of(first: Race, moves: Sequence[Move], seat: int) -> list[Sign]:
    if not any(move.seat == seat for move in moves):
        return []
    race, reactions, leads = first, list[int](), Counter[int]()
    for move in moves:
        race = RULES.apply(race, move)
        if move.seat != seat:
            continue
        me = race.wizards[seat]
        if move.kind == "reflect":
            ages = [
                race.tick - bolt.lands + SPELLS[bolt.spell].flight
                for bolt in race.bolts
                if bolt.target == seat
            ]
            reactions += [max(ages)] if ages else []
        elif move.kind in ("jump", "dive"):
            lead = (race.course.rows[me.row].z - me.z) // max(1, me.speed)
            leads[lead] += lead < NEAR_TICKS
    signs, instant = [], sum(ticks <= INSTANT_TICKS for ticks in reactions)
    if instant >= MIN_REFLECTS and 100 * instant >= SAME_PERCENT * len(reactions):
        signs.append(Sign(f"Answered {instant} of {len(reactions)} spells within 0.1 s.", is_strong=True))
    same = max(leads.values(), default=0)
    if same >= MIN_LEAPS and 100 * same >= SAME_PERCENT * leads.total():
        reason = f"Made {same} of {leads.total()} jumps and dives at the same tick before the obstacle."
        signs.append(Sign(reason, is_strong=False))
    return signs
