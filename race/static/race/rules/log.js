// The race as the engine sees it: a fold over one ticked log, or a snapshot to go on from.

import { gettext } from "../../engine/js/gettext.js";
import { Foul } from "../../engine/js/rules.js";
import { draw, pick } from "../../engine/js/seeds.js";
import { act, FIRST_ABILITY_WAIT, foulOf } from "./actions.js";
import { LANES, layOut } from "./course.js";
import { BEST_BROOM, BEST_POWER, onLoan } from "./equipment.js";
import { leave, MAX_TICKS, step } from "./flight.js";
import { copy, FRESH, TICK_MS } from "./state.js";

/** @import { Gear, Race, Wizard } from "./state.js" */

const [LEAD_IN, LEAD_IN_ALONE] = [200, 100];
const MIN_GEAR = onLoan(0, 0, 0);
const MAX_GEAR = { ...onLoan(4, 4, 4, 3), broom: BEST_BROOM, power1: BEST_POWER, power2: BEST_POWER };
const GEAR = /** @type {(keyof Gear)[]} */ (Object.keys(MIN_GEAR));

/**
 * A race before its first tick.
 * @type {(setting: { course: number, gear: Gear[], lanes: number[], start: number }) => Race}
 */
export function setUp({ course, gear, lanes, start }) {
  const wizards = lanes.map((lane) => ({ ...FRESH, lane, abilityWait: FIRST_ABILITY_WAIT }));
  return { course: layOut(course), gear, lanes, start, wizards, bolts: [], tick: 0, won: 0, atMs: 0, ending: "" };
}

/** @type {(seed: Uint8Array, terms: unknown, players: Gear[]) => Race} */
function begin(seed, _terms, players) {
  const gear = players.map(
    (player) => /** @type {Gear} */ (Object.fromEntries(GEAR.map((name) => [name, player[name]]))),
  );
  const lanes = pick(seed, "lane", gear.length, gear.length).map(
    (lane) => lane + Math.floor((LANES - gear.length) / 2),
  );
  const start = gear.filter(({ bot }) => !bot).length > 1 ? LEAD_IN : LEAD_IN_ALONE;
  return setUp({ course: draw(seed, "course", 0, 2 ** 32), gear, lanes, start });
}

/** @type {(first: Race, snapshot: GameState) => Race} */
function restore(first, { turn, wizards, bolts, won, ending }) {
  const names = Object.keys(FRESH);
  /** @type {(values: number[]) => Wizard} */
  const wizardOf = (values) => /** @type {Wizard} */ (Object.fromEntries(names.map((name, n) => [name, values[n]])));
  /** @type {(values: number[]) => import("./state.js").Bolt} */
  const boltOf = ([caster, target, spell, affinity, power, lands, bounces]) => ({
    caster,
    target,
    spell,
    affinity,
    power,
    lands,
    bounces,
  });
  return {
    ...first,
    wizards: wizards.map(wizardOf),
    bolts: bolts.map(boltOf),
    tick: turn,
    won,
    atMs: turn * TICK_MS,
    ending,
  };
}

/** @type {(state: Race, move: Move) => Race} */
function apply(state, move) {
  if (move.at_ms < state.atMs) throw new Foul("out_of_order");
  if (move.kind === "close") return { ...state, ending: state.ending || "closed" };
  if (state.ending) throw new Foul("over");
  const race = copy(state);
  while (race.tick < Math.floor(move.at_ms / TICK_MS) && !race.ending) step(race);
  race.atMs = race.tick * TICK_MS;
  if (move.kind !== "tick") play(race, move);
  return race;
}

/** @type {(race: Race, move: Move) => void} */
function play(race, move) {
  const { seat, kind } = move;
  const me = Number.isInteger(seat) && race.wizards[seat];
  if (race.ending) throw new Foul("over");
  if (!me || race.gear[seat].bot || me.left) throw new Foul("not_playing");
  if (me.timeMs) throw new Foul("finished");
  if (kind === "quit") {
    leave(race, me);
    const people = race.wizards.filter((_, each) => !race.gear[each].bot);
    if (people.every((each) => each.left || each.timeMs)) race.ending = "over";
  } else if (kind === (me.away ? "back" : "away")) {
    me.away = me.away ? 0 : 1;
  } else {
    const foul = me.away ? "not_playing" : foulOf(race, seat, move);
    if (foul) throw new Foul(foul);
    act(race, seat, move);
  }
}

/**
 * By seat and from 1, as they stand now.
 * @param {Race} race
 */
export function placesNow({ wizards, lanes }) {
  const merits = wizards.map(({ left, timeMs, z }, seat) =>
    left ? [0, left, 0] : timeMs ? [2, -timeMs, -lanes[seat]] : [1, z, -lanes[seat]],
  );
  return merits.map(
    (own) => 1 + merits.filter((other) => (other[0] - own[0] || other[1] - own[1] || other[2] - own[2]) > 0).length,
  );
}

/** @type {(race: Race, seat?: number) => Standing} */
function standing(race, seat = 0) {
  const [me, { length }] = [race.wizards[seat], race.course];
  let score = Math.floor((1000 * Math.min(me.left ? me.leftZ : me.z, length)) / length);
  if (me.timeMs && !me.left) score += Math.floor(Math.max(0, MAX_TICKS * TICK_MS - me.timeMs) / 10);
  const ending = race.ending === "over" ? (me.timeMs ? "finished" : "time") : race.ending;
  return { score, lives: 0, at_ms: race.atMs, ending: me.left ? "quit" : ending };
}

/**
 * What is wrong with a record's gear. It is on loan, unless the terms allow players their own.
 * @param {{ players: Gear[], terms?: { own_gear?: unknown } }} record
 */
function problemOf({ players, terms }) {
  if (players.length > LANES) return gettext("players: a race has at most {lanes} wizards.", { lanes: LANES });
  for (const [seat, gear] of players.entries()) {
    const loan = onLoan(gear.wizard, gear.spell1, gear.spell2, gear.bot);
    if (terms?.own_gear !== 1 && GEAR.some((name) => gear[name] !== loan[name]))
      return gettext("players[{seat}]: all gear in this race is on loan.", { seat });
    if (
      !GEAR.every(
        (name) => Number.isInteger(gear[name]) && gear[name] >= MIN_GEAR[name] && gear[name] <= MAX_GEAR[name],
      )
    )
      return gettext("players[{seat}]: no wizard has this gear.", { seat });
  }
  return "";
}

/** @type {TickedRules<Race>} */
export const rules = {
  version: 1,
  tickMs: TICK_MS,
  hasPodium: true,
  problemOf,
  begin,
  setUp,
  restore,
  apply,
  standing,
  places: (race) => (race.ending === "over" ? placesNow(race) : null),
};
