// The bot. It is part of the rules, so a record needs only what people did.

import { isFree, isInRange } from "./actions.js";
import { HIGH, LANES, LEGEND, LOW, RESET, roll, WALL } from "./course.js";
import { AI } from "./spells.js";
import { BOOSTS, foremost } from "./state.js";

/** @import { Action, Race, Wizard } from "./state.js" */

const SKILLS = [
  { care: 62, guard: 20, daring: 3 },
  { care: 80, guard: 45, daring: 14 },
  { care: 94, guard: 75, daring: 50 },
];
export const STAND_IN = 1;
// By cell.
const WORTH = [0, -1, -1, -9, 3, 3, 4, 6, 3, 4, 6];
const BOOST_AT = [12, 50, 88];

/**
 * It may have a foul, and is then not done.
 * @type {(race: Race, seat: number, level: number) => Action | null}
 */
export function choose(race, seat, level) {
  const [me, skill, { key }] = [race.wizards[seat], SKILLS[level - 1], race.course];
  for (const bolt of race.bolts) {
    const isComing = bolt.target === seat && bolt.lands - race.tick === 6 && !me.shieldWait;
    if (isComing && roll(key, bolt.lands, 100 + seat, 100) < skill.guard) return { kind: "reflect" };
  }
  const row = race.course.rows[me.row];
  const ticksLeft = Math.floor((row.z - me.z) / Math.max(me.speed, 500));
  const beat = (race.tick + race.lanes[seat]) % 6;
  if ((ticksLeft <= 6 || (ticksLeft <= 26 && beat % 3 === 0)) && roll(key, me.row, 200 + seat, 100) < skill.care) {
    const cell = row.cells[me.lane];
    if (ticksLeft <= 6 && cell !== WALL) {
      if ((cell === LOW || (cell >= RESET && cell <= LEGEND)) && me.air <= 0) return { kind: "jump" };
      if ((cell === HIGH || cell > LEGEND) && me.air >= 0) return { kind: "dive" };
    } else {
      const steering = steer(race, seat, row.cells);
      if (steering) return steering;
    }
  }
  return beat === 1 && me.row >= 2 ? fight(race, seat, skill.daring) : null;
}

/** @type {(race: Race, seat: number, cells: number[]) => Action | null} */
function steer(race, seat, cells) {
  const me = race.wizards[seat];
  const side = roll(race.course.key, me.row, 300 + seat, 2) ? 1 : -1;
  let [best, most] = [me.lane, worthOf(race, me, cells, me.lane)];
  for (const lane of [me.lane + side, me.lane - side]) {
    const worth = lane >= 0 && lane < LANES ? worthOf(race, me, cells, lane) : most;
    if (worth > most && isFree(race, me, lane)) [best, most] = [lane, worth];
  }
  return best === me.lane ? null : { kind: best > me.lane ? "right" : "left" };
}

/** @type {(race: Race, me: Wizard, cells: number[], lane: number) => number} */
function worthOf(race, me, cells, lane) {
  const isHeldUp = race.wizards.some((other) => other.lane === lane && other.z > me.z && other.z - me.z < 6000);
  return WORTH[cells[lane]] - (isHeldUp ? 3 : 0);
}

/** @type {(race: Race, seat: number, daring: number) => Action | null} */
function fight(race, seat, daring) {
  const [me, { key, length }] = [race.wizards[seat], race.course];
  if (me.boosts && !me.boostWait && !me.slow) {
    const percent = BOOST_AT[BOOSTS - me.boosts] + roll(key, me.boosts, 400 + seat, 7);
    if (100 * me.z >= percent * length) return { kind: "boost" };
  }
  if (!me.abilityWait && (race.gear[seat].wizard === AI) === me.slow > 0) return { kind: "ability" };
  if ((me.spell1Wait && me.spell2Wait) || roll(key, race.tick, 500 + seat, 100) >= daring) return null;
  const target = foremost(race, (other) => isInRange(me, other) && !other.shield && !other.slow);
  return target < 0 ? null : { kind: "cast", slot: me.spell2Wait ? 0 : 1, target };
}
