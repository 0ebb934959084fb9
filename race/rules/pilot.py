"""The bot. It is part of the rules, so a record needs only what people did."""

from typing import NamedTuple

from race.rules import actions
from race.rules.actions import Action
from race.rules.course import BURST, HIGH, LANES, LEGEND, LOW, RESET, RING, SUNK, WALL, roll
from race.rules.spells import AI
from race.rules.state import BOOSTS, Race, Wizard


class Skill(NamedTuple):
    """Percentages."""

    care: int  # of the rows that it looks at
    guard: int  # of the spells that it sees coming
    daring: int  # of the chances to attack that it takes


SKILLS = {1: Skill(62, 20, 3), 2: Skill(80, 45, 14), 3: Skill(94, 75, 50)}
STAND_IN = 1  # flies for a player who has gone, and badly, so that going is no tactic
WORTH = {WALL: -9, LOW: -1, HIGH: -1, RING: 3} | {
    kind + sunk: worth for kind, worth in ((RESET, 3), (BURST, 4), (LEGEND, 6)) for sunk in (0, SUNK)
}
BOOST_AT = (12, 50, 88)  # percentages of the course


def choose(race: Race, seat: int, level: int) -> Action | None:
    """It may have a foul, and is then not done."""
    me, skill, key = race.wizards[seat], SKILLS[level], race.course.key
    for bolt in race.bolts:
        is_coming = bolt.target == seat and bolt.lands - race.tick == 6 and not me.shield_wait
        if is_coming and roll(key, bolt.lands, 100 + seat, 100) < skill.guard:
            return Action("reflect")
    row = race.course.rows[me.row]
    ticks_left, beat = (row.z - me.z) // max(me.speed, 500), (race.tick + race.lanes[seat]) % 6
    if (ticks_left <= 6 or (ticks_left <= 26 and beat % 3 == 0)) and (
        roll(key, me.row, 200 + seat, 100) < skill.care
    ):
        cell = row.cells[me.lane]
        if ticks_left <= 6 and cell != WALL:
            if (cell == LOW or RESET <= cell <= LEGEND) and me.air <= 0:
                return Action("jump")
            if (cell == HIGH or cell > LEGEND) and me.air >= 0:
                return Action("dive")
        elif steering := _steer(race, seat, row.cells):
            return steering
    # It leaves a newcomer in peace over the two rows that teach.
    return _fight(race, seat, skill) if beat == 1 and me.row >= 2 else None


def _steer(race: Race, seat: int, cells: tuple[int, ...]) -> Action | None:
    me = race.wizards[seat]
    side = 1 if roll(race.course.key, me.row, 300 + seat, 2) else -1
    best, most = me.lane, _worth(race, me, cells, me.lane)
    for lane in (me.lane + side, me.lane - side):
        if 0 <= lane < LANES and (worth := _worth(race, me, cells, lane)) > most:
            best, most = (lane, worth) if actions.is_free(race, me, lane) else (best, most)
    return None if best == me.lane else Action("right" if best > me.lane else "left")


def _worth(race: Race, me: Wizard, cells: tuple[int, ...], lane: int) -> int:
    is_held_up = any(other.lane == lane and 0 < other.z - me.z < 6000 for other in race.wizards)
    return WORTH.get(cells[lane], 0) - 3 * is_held_up


def _fight(race: Race, seat: int, skill: Skill) -> Action | None:
    me, key = race.wizards[seat], race.course.key
    if me.boosts and not (me.boost_wait or me.slow):
        percent = BOOST_AT[BOOSTS - me.boosts] + roll(key, me.boosts, 400 + seat, 7)
        if 100 * me.z >= percent * race.course.length:
            return Action("boost")
    if not me.ability_wait and (race.gear[seat].wizard == AI) == bool(me.slow):
        return Action("ability")
    if (me.spell1_wait and me.spell2_wait) or roll(key, race.tick, 500 + seat, 100) >= skill.daring:
        return None
    exposed = [
        each
        for each, other in enumerate(race.wizards)
        if actions.is_in_range(me, other) and not (other.shield or other.slow)
    ]
    target = max(exposed, key=lambda each: race.wizards[each].z, default=None)
    return None if target is None else Action("cast", 0 if me.spell2_wait else 1, target)
