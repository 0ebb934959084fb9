"""One tick of a race."""

from race.rules import actions, pilot
from race.rules.course import BURST, HIGH, LEGEND, LOW, RESET, RING, SUNK, WALL
from race.rules.spells import AFFINITIES, SORCERER, SPELLS, advantage
from race.rules.state import TICK_MS, Bolt, Race, Wizard

# What each adds to a wizard's speed, as a percentage.
SLOWED, AIRBORNE, SURGE, BOOST, BOOST_AFTER_RAM, SLIPSTREAM = -45, -3, 25, 50, 25, 5
# Whoever is behind gains one percent for each such distance to the leader.
CATCH_UP, MAX_CATCH_UP = 9000, 12
SLIPSTREAM_LENGTH = 20_000
SPEED_UP, SLOW_DOWN = 90, 160  # the most for each tick
CRASH_TICKS, RAMMED_TICKS = 12, 20
RING_TICKS, BURST_TICKS, HIT_TICKS = 12, 40, 36  # of a surge
MAX_BOUNCES = 2
RETURN_TICKS = 300
LAST_CALL_TICKS, MAX_TICKS = 600, 3000


def step(race: Race) -> None:
    if race.tick >= race.start:
        _fly_bots(race)
        _move_all(race)
    race.tick += 1
    if race.bolts:
        flown, race.bolts = race.bolts, tuple(bolt for bolt in race.bolts if bolt.lands > race.tick)
        for bolt in flown:
            if bolt.lands <= race.tick:
                _land(race, bolt)
    is_late = race.tick >= (race.won + LAST_CALL_TICKS if race.won else race.start + MAX_TICKS)
    if is_late or all(each.time_ms or each.left for each in race.wizards):
        race.ending = "over"


def leave(race: Race, me: Wizard) -> None:
    me.left, me.left_z, me.away = race.tick + 1, me.z, 0


def _fly_bots(race: Race) -> None:
    for seat, me in enumerate(race.wizards):
        if me.time_ms:
            continue
        level = pilot.STAND_IN if me.away or me.left else race.gear[seat].bot
        if level and (action := pilot.choose(race, seat, level)) and not actions.foul_of(race, seat, action):
            actions.act(race, seat, action)
        if me.away > RETURN_TICKS:
            leave(race, me)
        elif me.away:
            me.away += 1


def _move_all(race: Race) -> None:
    """From the front, so that each knows where the one ahead of it has got to."""
    order = sorted(range(len(race.wizards)), key=lambda seat: -race.wizards[seat].z)
    lead_z, last_in_lane = min(race.wizards[order[0]].z, race.course.length), dict[int, Wizard]()
    for seat in order:
        me = race.wizards[seat]
        if me.time_ms:
            me.speed = max(race.course.speed // 3, me.speed - 20)
            me.z += me.speed
        else:
            _move(race, seat, last_in_lane.get(me.lane), lead_z)
            last_in_lane[me.lane] = me
        _count_down(me)


def _move(race: Race, seat: int, ahead: Wizard | None, lead_z: int) -> None:
    me, course = race.wizards[seat], race.course
    percent = 100 + min(MAX_CATCH_UP, (lead_z - me.z) // CATCH_UP)
    percent += SLOWED * (me.slow > 0) + AIRBORNE * (me.air != 0) + SURGE * (me.surge > 0)
    if me.boost:
        percent += BOOST_AFTER_RAM if me.has_rammed else BOOST
    if me.ability:
        percent += actions.ABILITY_BONUSES[race.gear[seat].wizard]
    if ahead and ahead.z - me.z < SLIPSTREAM_LENGTH:
        percent += SLIPSTREAM
    wanted = course.speed * percent * race.gear[seat].broom // 100_000
    is_dashing = me.ability > 0 and actions.uses(race, seat, SORCERER)
    me.speed = wanted if is_dashing else max(me.speed - SLOW_DOWN, min(me.speed + SPEED_UP, wanted))
    before, z = me.z, me.z + me.speed
    if ahead and not is_dashing and z > ahead.z - actions.ALONGSIDE:
        z = _meet(me, ahead, z)
    me.z = z
    while z >= (row := course.rows[me.row]).z:
        me.row += 1
        _pass(race, seat, row.cells[me.lane])
    if z >= course.length:
        me.time_ms = TICK_MS * (race.tick - race.start) + TICK_MS * (course.length - before) // (z - before)
        race.won = race.won or race.tick + 1


def _meet(me: Wizard, ahead: Wizard, z: int) -> int:
    """Return how far it gets. It rams its way past, or is held up."""
    if me.boost:
        if not (me.has_rammed and ahead.slow):
            ahead.slow, ahead.struck = max(ahead.slow, RAMMED_TICKS), ahead.struck + 1
        me.has_rammed = 1
        return z
    if ahead.z - me.z < actions.ALONGSIDE:  # They overlap after a ram, and part by themselves.
        return z
    me.speed = min(me.speed, ahead.speed)
    return ahead.z - actions.ALONGSIDE


def _pass(race: Race, seat: int, cell: int) -> None:
    me = race.wizards[seat]
    if cell == WALL or (cell == LOW and me.air <= 0) or (cell == HIGH and me.air >= 0):
        if not actions.is_unstoppable(race, seat):
            me.speed, me.slow, me.surge = me.speed * 2 // 5, max(me.slow, CRASH_TICKS), 0
            me.crashes += 1
    elif cell == RING:
        me.surge = max(me.surge, RING_TICKS)
    elif cell >= RESET and (me.air < 0 if cell > LEGEND else me.air > 0):
        kind = cell - SUNK * (cell > LEGEND)
        me.pickups += 1
        if kind == BURST:
            me.surge, me.slow = max(me.surge, BURST_TICKS), 0
        elif kind == LEGEND:
            me.has_legend, me.spell2_wait = 1, 0
        else:
            me.spell1_wait = me.spell2_wait = me.shield_wait = me.boost_wait = me.ability_wait = 0


def _land(race: Race, bolt: Bolt) -> None:
    caster, target = race.wizards[bolt.caster], race.wizards[bolt.target]
    if target.time_ms:
        return
    if target.shield:
        target.blocks += 1
        if bolt.bounces < MAX_BOUNCES and not caster.time_ms:
            lands, bounces = race.tick + SPELLS[bolt.spell].flight, bolt.bounces + 1
            back = bolt._replace(caster=bolt.target, target=bolt.caster, lands=lands, bounces=bounces)
            race.bolts += (back,)
        return
    own, other = race.gear[bolt.caster], race.gear[bolt.target]
    edge = advantage(AFFINITIES[own.wizard], AFFINITIES[bolt.affinity], AFFINITIES[other.wizard])
    target.slow = max(target.slow, SPELLS[bolt.spell].power * (4 + edge) * bolt.power // 400)
    target.struck += 1
    caster.hits += 1
    if bolt.bounces % 2 == 0:  # Its own spell, and not one that it only sent back.
        caster.surge = max(caster.surge, HIT_TICKS)


def _count_down(me: Wizard) -> None:
    me.air -= (me.air > 0) - (me.air < 0)
    me.steer_wait -= me.steer_wait > 0
    me.slow -= me.slow > 0
    me.surge -= me.surge > 0
    me.boost -= me.boost > 0
    me.boost_wait -= me.boost_wait > 0
    me.shield -= me.shield > 0
    me.shield_wait -= me.shield_wait > 0
    me.spell1_wait -= me.spell1_wait > 0
    me.spell2_wait -= me.spell2_wait > 0
    me.ability -= me.ability > 0
    me.ability_wait -= me.ability_wait > 0
