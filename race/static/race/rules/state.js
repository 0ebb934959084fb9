// A race at one tick. race/rules/state.py says what each field means.

export const TICK_MS = 50;
export const BOOSTS = 3;

/** In the order of a snapshot. */
export const FRESH = {
  lane: 0,
  z: 0,
  speed: 0,
  row: 0,
  steerWait: 0,
  air: 0,
  slow: 0,
  surge: 0,
  boost: 0,
  hasRammed: 0,
  boosts: BOOSTS,
  boostWait: 0,
  shield: 0,
  shieldWait: 0,
  spell1Wait: 0,
  spell2Wait: 0,
  ability: 0,
  abilityWait: 0,
  hasLegend: 0,
  timeMs: 0,
  away: 0,
  left: 0,
  leftZ: 0,
  hits: 0,
  blocks: 0,
  crashes: 0,
  pickups: 0,
  struck: 0,
};

/** @typedef {typeof FRESH} Wizard */
/** @typedef {Record<"wizard" | `${"spell" | "affinity" | "power"}${1 | 2}` | "broom" | "bot", number>} Gear */
/** @typedef {Record<"caster" | "target" | "spell" | "affinity" | "power" | "lands" | "bounces", number>} Bolt */
/** @typedef {{ kind: string, slot?: number, target?: number }} Action */

/**
 * @typedef {object} Race
 * @property {import("./course.js").Course} course
 * @property {Gear[]} gear
 * @property {number[]} lanes
 * @property {number} start
 * @property {Wizard[]} wizards
 * @property {Bolt[]} bolts Never changed in place.
 * @property {number} tick
 * @property {number} won
 * @property {number} atMs
 * @property {string} ending
 */

/** @type {(race: Race) => Race} */
export const copy = (race) => ({ ...race, wizards: race.wizards.map((each) => ({ ...each })) });

/**
 * The seat that is furthest on, of those that pass the test. -1 if none does.
 * @type {(race: Race, test: (wizard: Wizard, seat: number) => boolean) => number}
 */
export const foremost = ({ wizards }, test) =>
  wizards.reduce((best, each, seat) => (test(each, seat) && (best < 0 || each.z > wizards[best].z) ? seat : best), -1);
