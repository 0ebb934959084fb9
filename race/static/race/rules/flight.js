// One tick of a race.

import { ABILITY_BONUSES, ALONGSIDE, act, foulOf, isUnstoppable, uses } from "./actions.js";
import { BURST, HIGH, LEGEND, LOW, RESET, RING, SUNK, WALL } from "./course.js";
import { choose, STAND_IN } from "./pilot.js";
import { advantage, SORCERER, SPELLS } from "./spells.js";
import { TICK_MS } from "./state.js";

/** @import { Bolt, Race, Wizard } from "./state.js" */

const [SLOWED, AIRBORNE, SURGE, BOOST, BOOST_AFTER_RAM, SLIPSTREAM] = [-45, -3, 25, 50, 25, 5];
const [CATCH_UP, MAX_CATCH_UP] = [9000, 12];
export const SLIPSTREAM_LENGTH = 20_000;
const [SPEED_UP, SLOW_DOWN] = [90, 160];
const [CRASH_TICKS, RAMMED_TICKS] = [12, 20];
const [RING_TICKS, BURST_TICKS, HIT_TICKS] = [12, 40, 36];
const MAX_BOUNCES = 2;
export const RETURN_TICKS = 300;
export const [LAST_CALL_TICKS, MAX_TICKS] = [600, 3000];

/**
 * Changes the race in place.
 * @param {Race} race
 */
export function step(race) {
  if (race.tick >= race.start) {
    flyBots(race);
    moveAll(race);
  }
  race.tick += 1;
  const flown = race.bolts;
  race.bolts = flown.filter((bolt) => bolt.lands > race.tick);
  for (const bolt of flown) if (bolt.lands <= race.tick) land(race, bolt);
  const isLate = race.tick >= (race.won ? race.won + LAST_CALL_TICKS : race.start + MAX_TICKS);
  if (isLate || race.wizards.every((each) => each.timeMs || each.left)) race.ending = "over";
}

/** @type {(race: Race, me: Wizard) => void} */
export function leave(race, me) {
  [me.left, me.leftZ, me.away] = [race.tick + 1, me.z, 0];
}

/** @param {Race} race */
function flyBots(race) {
  race.wizards.forEach((me, seat) => {
    if (me.timeMs) return;
    const level = me.away || me.left ? STAND_IN : race.gear[seat].bot;
    const action = level && choose(race, seat, level);
    if (action && !foulOf(race, seat, action)) act(race, seat, action);
    if (me.away > RETURN_TICKS) leave(race, me);
    else if (me.away) me.away += 1;
  });
}

/** @param {Race} race */
function moveAll(race) {
  const { wizards, course } = race;
  const order = [...wizards.keys()].sort((one, other) => wizards[other].z - wizards[one].z);
  const leadZ = Math.min(wizards[order[0]].z, course.length);
  /** @type {(Wizard | undefined)[]} */
  const lastInLane = [];
  for (const seat of order) {
    const me = wizards[seat];
    if (me.timeMs) {
      me.speed = Math.max(Math.floor(course.speed / 3), me.speed - 20);
      me.z += me.speed;
    } else {
      move(race, seat, lastInLane[me.lane], leadZ);
      lastInLane[me.lane] = me;
    }
    countDown(me);
  }
}

/** @type {(race: Race, seat: number, ahead: Wizard | undefined, leadZ: number) => void} */
function move(race, seat, ahead, leadZ) {
  const [me, gear, { course }] = [race.wizards[seat], race.gear[seat], race];
  let percent = 100 + Math.min(MAX_CATCH_UP, Math.floor((leadZ - me.z) / CATCH_UP));
  percent += (me.slow ? SLOWED : 0) + (me.air ? AIRBORNE : 0) + (me.surge ? SURGE : 0);
  if (me.boost) percent += me.hasRammed ? BOOST_AFTER_RAM : BOOST;
  if (me.ability) percent += ABILITY_BONUSES[gear.wizard];
  if (ahead && ahead.z - me.z < SLIPSTREAM_LENGTH) percent += SLIPSTREAM;
  const wanted = Math.floor((course.speed * percent * gear.broom) / 100_000);
  const isDashing = uses(race, seat, SORCERER);
  me.speed = isDashing ? wanted : Math.max(me.speed - SLOW_DOWN, Math.min(me.speed + SPEED_UP, wanted));
  const before = me.z;
  const z = before + me.speed;
  me.z = ahead && !isDashing && z > ahead.z - ALONGSIDE ? meet(me, ahead, z) : z;
  while (me.z >= course.rows[me.row].z) pass(race, seat, course.rows[me.row++].cells[me.lane]);
  if (me.z < course.length) return;
  me.timeMs = TICK_MS * (race.tick - race.start) + Math.floor((TICK_MS * (course.length - before)) / (me.z - before));
  race.won ||= race.tick + 1;
}

/**
 * Returns how far it gets. It rams its way past, or is held up.
 * @type {(me: Wizard, ahead: Wizard, z: number) => number}
 */
function meet(me, ahead, z) {
  if (me.boost) {
    if (!(me.hasRammed && ahead.slow))
      [ahead.slow, ahead.struck] = [Math.max(ahead.slow, RAMMED_TICKS), ahead.struck + 1];
    me.hasRammed = 1;
    return z;
  }
  if (ahead.z - me.z < ALONGSIDE) return z;
  me.speed = Math.min(me.speed, ahead.speed);
  return ahead.z - ALONGSIDE;
}

/** @type {(race: Race, seat: number, cell: number) => void} */
function pass(race, seat, cell) {
  const me = race.wizards[seat];
  if (cell === WALL || (cell === LOW && me.air <= 0) || (cell === HIGH && me.air >= 0)) {
    if (isUnstoppable(race, seat)) return;
    [me.speed, me.slow, me.surge] = [Math.floor((me.speed * 2) / 5), Math.max(me.slow, CRASH_TICKS), 0];
    me.crashes += 1;
  } else if (cell === RING) {
    me.surge = Math.max(me.surge, RING_TICKS);
  } else if (cell >= RESET && (cell > LEGEND ? me.air < 0 : me.air > 0)) {
    const kind = cell > LEGEND ? cell - SUNK : cell;
    me.pickups += 1;
    if (kind === BURST) [me.surge, me.slow] = [Math.max(me.surge, BURST_TICKS), 0];
    else if (kind === LEGEND) [me.hasLegend, me.spell2Wait] = [1, 0];
    else Object.assign(me, { spell1Wait: 0, spell2Wait: 0, shieldWait: 0, boostWait: 0, abilityWait: 0 });
  }
}

/** @type {(race: Race, bolt: Bolt) => void} */
function land(race, bolt) {
  const [caster, target, spell] = [race.wizards[bolt.caster], race.wizards[bolt.target], SPELLS[bolt.spell]];
  if (target.timeMs) return;
  if (target.shield) {
    target.blocks += 1;
    const back = {
      ...bolt,
      caster: bolt.target,
      target: bolt.caster,
      lands: race.tick + spell.flight,
      bounces: bolt.bounces + 1,
    };
    if (bolt.bounces < MAX_BOUNCES && !caster.timeMs) race.bolts = [...race.bolts, back];
    return;
  }
  const edge = advantage(race.gear[bolt.caster].wizard, bolt.affinity, race.gear[bolt.target].wizard);
  target.slow = Math.max(target.slow, Math.floor((spell.power * (4 + edge) * bolt.power) / 400));
  target.struck += 1;
  caster.hits += 1;
  if (bolt.bounces % 2 === 0) caster.surge = Math.max(caster.surge, HIT_TICKS);
}

/** @param {Wizard} me */
function countDown(me) {
  if (me.air) me.air -= Math.sign(me.air);
  if (me.steerWait) me.steerWait -= 1;
  if (me.slow) me.slow -= 1;
  if (me.surge) me.surge -= 1;
  if (me.boost) me.boost -= 1;
  if (me.boostWait) me.boostWait -= 1;
  if (me.shield) me.shield -= 1;
  if (me.shieldWait) me.shieldWait -= 1;
  if (me.spell1Wait) me.spell1Wait -= 1;
  if (me.spell2Wait) me.spell2Wait -= 1;
  if (me.ability) me.ability -= 1;
  if (me.abilityWait) me.abilityWait -= 1;
}
