// Whom a spell is cast at, and which spell is coming.

import { isInRange, SHIELD_TICKS, spellIn } from "./rules/actions.js";
import { advantage } from "./rules/spells.js";

/** @import { Race } from "./rules/state.js" */
/** @typedef {{ seat: number, x: number, y: number }} Mark Where a rival in range shows on the screen. */

/**
 * The seats in range, the nearest first.
 * @type {(race: Race, seat: number) => number[]}
 */
export function rivalsInRange({ wizards }, seat) {
  /** @param {number} other */
  const gap = (other) => Math.abs(wizards[other].z - wizards[seat].z);
  return [...wizards.keys()]
    .filter((other) => isInRange(wizards[seat], wizards[other]))
    .sort((one, other) => gap(one) - gap(other));
}

/**
 * The seat whose mark is closest to a point, and within reach of it. −1 if there is none.
 * @type {(marks: Mark[], point: { x: number, y: number }, reach?: number) => number}
 */
export function pointedAt(marks, point, reach = Infinity) {
  /** @param {Mark} mark */
  const gap = ({ x, y }) => Math.hypot(x - point.x, y - point.y);
  return marks.filter((mark) => gap(mark) <= reach).sort((one, other) => gap(one) - gap(other))[0]?.seat ?? -1;
}

/** @type {(race: Race, seat: number, slot: number, target: number) => number} */
export const advantageOf = (race, seat, slot, target) =>
  advantage(race.gear[seat].wizard, spellIn(race, seat, slot).affinity, race.gear[target].wizard);

/** @type {(edge: number) => string} */
export const signed = (edge) => (edge > 0 ? `+${edge}` : edge < 0 ? `−${-edge}` : "0");

/**
 * The slot for a tap on a rival: the one that is ready, or of two the one with the greater advantage.
 * @type {(race: Race, seat: number, target: number) => number}
 */
export function bestSlot(race, seat, target) {
  const { spell1Wait, spell2Wait } = race.wizards[seat];
  if (spell1Wait || spell2Wait) return Number(spell2Wait < spell1Wait);
  return Number(advantageOf(race, seat, 1, target) > advantageOf(race, seat, 0, target));
}

/**
 * The next spell to land on a seat. Its `advice` is "safe" if Reflect is up and will last, "now" if Reflect would
 * stop it, "wait" if it will do so in a moment, and "brace" if it is not ready in time.
 * @param {Race} race
 * @param {number} seat
 */
export function threatTo(race, seat) {
  const me = race.wizards[seat];
  const [bolt] = race.bolts.filter(({ target }) => target === seat).sort((one, other) => one.lands - other.lands);
  if (!bolt || me.timeMs) return null;
  const ticksLeft = bolt.lands - race.tick;
  const isEarly = ticksLeft >= SHIELD_TICKS || me.shieldWait > 0;
  const advice = me.shield > ticksLeft ? "safe" : me.shieldWait >= ticksLeft ? "brace" : isEarly ? "wait" : "now";
  return { bolt, ticksLeft, advice };
}
