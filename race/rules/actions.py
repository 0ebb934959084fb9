"""What a wizard can do."""

from typing import NamedTuple

from race.rules.course import LANES
from race.rules.equipment import LOAN_POWER
from race.rules.spells import AI, CURSE, LEGENDARY, SORCERER, SPELLS, WARLOCK, WITCH
from race.rules.state import Bolt, Race, Wizard

ALONGSIDE = 2500
RANGE_AHEAD, RANGE_BEHIND = 32_000, 8000
STEER_TICKS, AIR_TICKS = 2, 14
SHIELD_TICKS, SHIELD_COOLDOWN = 20, 90
BOOST_TICKS, BOOST_COOLDOWN = 44, 300
# By kind of wizard. A bonus is what the ability adds to its speed, as a percentage.
ABILITY_TICKS = (60, 50, 20, 6, 30)
ABILITY_BONUSES = (14, 18, 10, 100, 15)
ABILITY_COOLDOWNS = (385, 400, 440, 420, 350)
FIRST_ABILITY_WAIT = 160


class Action(NamedTuple):
    kind: str
    slot: int = 0  # of a cast
    target: int = 0


def is_free(race: Race, me: Wizard, lane: int) -> bool:
    return 0 <= lane < LANES and not any(
        other.lane == lane and abs(other.z - me.z) < ALONGSIDE and not other.time_ms for other in race.wizards
    )


def is_in_range(me: Wizard, other: Wizard) -> bool:
    is_near = -RANGE_BEHIND <= other.z - me.z <= RANGE_AHEAD
    return is_near and abs(other.lane - me.lane) == 1 and not other.time_ms


def foul_of(race: Race, seat: int, action: Action) -> str:
    """Why the wizard cannot do that now. Empty if it can."""
    me = race.wizards[seat]
    if race.tick < race.start:
        return "not_started"
    if me.time_ms:
        return "finished"
    match action.kind:
        case "left" | "right":
            is_open = is_free(race, me, me.lane + (1 if action.kind == "right" else -1))
            return "cooldown" if me.steer_wait else "" if is_open else "blocked"
        case "jump" | "dive":
            return "cooldown" * (me.air > 0 if action.kind == "jump" else me.air < 0)
        case "cast" if action.slot in (0, 1):
            if me.spell2_wait if action.slot else me.spell1_wait:
                return "cooldown"
            is_rival = action.target in range(len(race.wizards))
            return "" if is_rival and is_in_range(me, race.wizards[action.target]) else "out_of_range"
        case "reflect":
            return "cooldown" * bool(me.shield_wait)
        case "boost":
            return "cooldown" * bool(me.boost_wait or not me.boosts)
        case "ability":
            has_no_target = race.gear[seat].wizard == WITCH and _cursed(race, seat) is None
            return "cooldown" if me.ability_wait else "out_of_range" * has_no_target
    return "unknown"


def act(race: Race, seat: int, action: Action) -> None:
    """The action has no foul."""
    me = race.wizards[seat]
    match action.kind:
        case "left" | "right":
            me.lane, me.steer_wait = me.lane + (1 if action.kind == "right" else -1), STEER_TICKS
        case "jump" | "dive":
            me.air = AIR_TICKS if action.kind == "jump" else -AIR_TICKS
        case "cast":
            _cast(race, seat, action)
        case "reflect":
            me.shield, me.shield_wait = SHIELD_TICKS, SHIELD_COOLDOWN
        case "boost":
            me.boost, me.boost_wait, me.has_rammed = BOOST_TICKS, BOOST_COOLDOWN, 0
            me.boosts -= 1
        case "ability":
            _use_ability(race, seat)


def uses(race: Race, seat: int, kind: int) -> bool:
    """Return True while this is a wizard of that kind whose ability is at work."""
    return race.wizards[seat].ability > 0 and race.gear[seat].wizard == kind


def is_unstoppable(race: Race, seat: int) -> bool:
    return uses(race, seat, WARLOCK) or uses(race, seat, SORCERER)


def _cast(race: Race, seat: int, action: Action) -> None:
    me, gear = race.wizards[seat], race.gear[seat]
    if not action.slot:
        spell, affinity, power = gear.spell1, gear.affinity1, gear.power1
    elif me.has_legend:
        spell, affinity, power = LEGENDARY, gear.wizard, LOAN_POWER
    else:
        spell, affinity, power = gear.spell2, gear.affinity2, gear.power2
    if action.slot:
        me.spell2_wait = SPELLS[spell].cooldown
    else:
        me.spell1_wait = SPELLS[spell].cooldown
    race.bolts += (Bolt(seat, action.target, spell, affinity, power, race.tick + SPELLS[spell].flight),)


def _use_ability(race: Race, seat: int) -> None:
    me, kind = race.wizards[seat], race.gear[seat].wizard
    me.ability, me.ability_wait = ABILITY_TICKS[kind], ABILITY_COOLDOWNS[kind]
    if kind == AI:
        me.spell1_wait = me.spell2_wait = me.shield_wait = me.slow = 0
    elif kind == WITCH and (target := _cursed(race, seat)) is not None:
        race.bolts += (Bolt(seat, target, CURSE, WITCH, LOAN_POWER, race.tick + SPELLS[CURSE].flight),)


def _cursed(race: Race, seat: int) -> int | None:
    """The leader among her rivals, in any lane."""
    rivals = [each for each, other in enumerate(race.wizards) if each != seat and not other.time_ms]
    return max(rivals, key=lambda each: race.wizards[each].z, default=None)
