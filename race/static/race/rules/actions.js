// What a wizard can do.

import { LANES } from "./course.js";
import { LOAN_POWER } from "./equipment.js";
import { AI, CURSE, LEGENDARY, SORCERER, SPELLS, WARLOCK, WITCH } from "./spells.js";
import { foremost } from "./state.js";

/** @import { Action, Race, Wizard } from "./state.js" */

export const ALONGSIDE = 2500;
export const [RANGE_AHEAD, RANGE_BEHIND] = [32_000, 8000];
export const [STEER_TICKS, AIR_TICKS] = [2, 14];
export const [SHIELD_TICKS, SHIELD_COOLDOWN] = [20, 90];
export const [BOOST_TICKS, BOOST_COOLDOWN] = [44, 300];
// By kind of wizard. A bonus is what the ability adds to its speed, as a percentage.
export const ABILITY_TICKS = [60, 50, 20, 6, 30];
export const ABILITY_BONUSES = [14, 18, 10, 100, 15];
export const ABILITY_COOLDOWNS = [385, 400, 440, 420, 350];
export const FIRST_ABILITY_WAIT = 160;

/** @type {(race: Race, me: Wizard, lane: number) => boolean} */
export const isFree = (race, me, lane) =>
  lane >= 0 &&
  lane < LANES &&
  !race.wizards.some((other) => other.lane === lane && Math.abs(other.z - me.z) < ALONGSIDE && !other.timeMs);

/** @type {(me: Wizard, other: Wizard) => boolean} */
export const isInRange = (me, other) =>
  other.z - me.z >= -RANGE_BEHIND &&
  other.z - me.z <= RANGE_AHEAD &&
  Math.abs(other.lane - me.lane) === 1 &&
  !other.timeMs;

/**
 * Why the wizard cannot do that now. Empty if it can.
 * @type {(race: Race, seat: number, action: Action) => string}
 */
export function foulOf(race, seat, { kind, slot, target = -1 }) {
  const me = race.wizards[seat];
  if (race.tick < race.start) return "not_started";
  if (me.timeMs) return "finished";
  switch (kind) {
    case "left":
    case "right":
      return me.steerWait ? "cooldown" : isFree(race, me, me.lane + (kind === "right" ? 1 : -1)) ? "" : "blocked";
    case "jump":
    case "dive":
      return (kind === "jump" ? me.air > 0 : me.air < 0) ? "cooldown" : "";
    case "cast":
      if (slot !== 0 && slot !== 1) return "unknown";
      if (slot ? me.spell2Wait : me.spell1Wait) return "cooldown";
      return Number.isInteger(target) && race.wizards[target] && isInRange(me, race.wizards[target])
        ? ""
        : "out_of_range";
    case "reflect":
      return me.shieldWait ? "cooldown" : "";
    case "boost":
      return me.boostWait || !me.boosts ? "cooldown" : "";
    case "ability":
      return me.abilityWait
        ? "cooldown"
        : race.gear[seat].wizard === WITCH && cursed(race, seat) < 0
          ? "out_of_range"
          : "";
    default:
      return "unknown";
  }
}

/**
 * The action has no foul.
 * @type {(race: Race, seat: number, action: Action) => void}
 */
export function act(race, seat, { kind, slot = 0, target = 0 }) {
  const me = race.wizards[seat];
  if (kind === "left" || kind === "right")
    [me.lane, me.steerWait] = [me.lane + (kind === "right" ? 1 : -1), STEER_TICKS];
  else if (kind === "jump" || kind === "dive") me.air = kind === "jump" ? AIR_TICKS : -AIR_TICKS;
  else if (kind === "cast") cast(race, seat, slot, target);
  else if (kind === "reflect") [me.shield, me.shieldWait] = [SHIELD_TICKS, SHIELD_COOLDOWN];
  else if (kind === "boost")
    [me.boost, me.boostWait, me.hasRammed, me.boosts] = [BOOST_TICKS, BOOST_COOLDOWN, 0, me.boosts - 1];
  else useAbility(race, seat);
}

/**
 * True while this is a wizard of that kind whose ability is at work.
 * @type {(race: Race, seat: number, kind: number) => boolean}
 */
export const uses = (race, seat, kind) => race.wizards[seat].ability > 0 && race.gear[seat].wizard === kind;

/** @type {(race: Race, seat: number) => boolean} */
export const isUnstoppable = (race, seat) => uses(race, seat, WARLOCK) || uses(race, seat, SORCERER);

/**
 * What a wizard has in one of its two slots.
 * @type {(race: Race, seat: number, slot: number) => { spell: number, affinity: number, power: number }}
 */
export function spellIn(race, seat, slot) {
  const gear = race.gear[seat];
  if (!slot) return { spell: gear.spell1, affinity: gear.affinity1, power: gear.power1 };
  if (race.wizards[seat].hasLegend) return { spell: LEGENDARY, affinity: gear.wizard, power: LOAN_POWER };
  return { spell: gear.spell2, affinity: gear.affinity2, power: gear.power2 };
}

/** @type {(race: Race, seat: number, slot: number, target: number) => void} */
function cast(race, seat, slot, target) {
  const { spell, affinity, power } = spellIn(race, seat, slot);
  race.wizards[seat][slot ? "spell2Wait" : "spell1Wait"] = SPELLS[spell].cooldown;
  race.bolts = [
    ...race.bolts,
    { caster: seat, target, spell, affinity, power, lands: race.tick + SPELLS[spell].flight, bounces: 0 },
  ];
}

/** @type {(race: Race, seat: number) => void} */
function useAbility(race, seat) {
  const [me, kind] = [race.wizards[seat], race.gear[seat].wizard];
  [me.ability, me.abilityWait] = [ABILITY_TICKS[kind], ABILITY_COOLDOWNS[kind]];
  if (kind === AI) Object.assign(me, { spell1Wait: 0, spell2Wait: 0, shieldWait: 0, slow: 0 });
  if (kind !== WITCH) return;
  const lands = race.tick + SPELLS[CURSE].flight;
  race.bolts = [
    ...race.bolts,
    { caster: seat, target: cursed(race, seat), spell: CURSE, affinity: WITCH, power: LOAN_POWER, lands, bounces: 0 },
  ];
}

/** @type {(race: Race, seat: number) => number} */
const cursed = (race, seat) => foremost(race, (other, each) => each !== seat && !other.timeMs);
