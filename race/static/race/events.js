// What has happened between two states, for effects and sounds.

import { isUnstoppable } from "./rules/actions.js";
import { HIGH, LOW, RING, WALL } from "./rules/course.js";

/** @import { Bolt, Race } from "./rules/state.js" */
/** @typedef {{ name: string, seat: number, bolt?: Bolt, cell?: number }} RaceEvent */

// A prediction can be taken back and made again. The same event within this many ticks is such an echo.
const ECHO_TICKS = 10;
const RISES = /** @type {const} */ ({ hits: "hit", blocks: "block", crashes: "crash", pickups: "pickup" });
const STARTS = /** @type {const} */ ({
  boost: "boost",
  shield: "reflect",
  ability: "ability",
  timeMs: "finish",
  away: "away",
  left: "away",
});

/** @type {(was: Race, now: Race, seat: number) => RaceEvent[]} */
function eventsOf(was, now, seat) {
  const [old, me] = [was.wizards[seat], now.wizards[seat]];
  const cell = me.row > old.row ? now.course.rows[me.row - 1].cells[me.lane] : 0;
  const bolt = was.bolts.find(({ target, lands }) => target === seat && lands <= now.tick);
  const names = [];
  for (const [field, name] of /** @type {[keyof typeof RISES, string][]} */ (Object.entries(RISES))) {
    if (me[field] > old[field]) names.push(name);
  }
  for (const [field, name] of /** @type {[keyof typeof STARTS, string][]} */ (Object.entries(STARTS))) {
    if (me[field] && !old[field]) names.push(name);
  }
  if (me.struck > old.struck) names.push(bolt ? "struck" : "rammed");
  if (me.hasRammed > old.hasRammed) names.push("ram");
  if (me.air && Math.sign(me.air) !== Math.sign(old.air)) names.push(me.air > 0 ? "jump" : "dive");
  if (cell === RING) names.push("ring");
  if (cell >= LOW && cell <= WALL && me.crashes === old.crashes) {
    const isCleared = (cell === LOW && old.air > 0) || (cell === HIGH && old.air < 0);
    if (isCleared || isUnstoppable(was, seat)) names.push(isCleared ? "clear" : "smash");
  }
  /** @type {(bolt: Bolt) => boolean} */
  const isNew = ({ caster, spell, affinity, bounces }) =>
    caster === seat &&
    !bounces &&
    !was.bolts.some(
      (each) => each.caster === seat && each.spell === spell && each.affinity === affinity && !each.bounces,
    );
  const casts = now.bolts.filter(isNew).map((each) => ({ name: "cast", seat, bolt: each }));
  return [...names.map((name) => ({ name, seat, bolt, cell })), ...casts];
}

export class Events {
  /** @type {Race | null} */
  #last = null;
  /** @type {Map<string, number>} */
  #toldAt = new Map();

  /**
   * What is new since the last call.
   * @param {Race} race
   */
  since(race) {
    const was = this.#last ?? race;
    this.#last = race;
    if (was === race) return [];
    return race.wizards
      .flatMap((_, seat) => eventsOf(was, race, seat))
      .filter(({ name, seat, bolt }) => {
        const key = `${name} ${seat} ${name === "cast" ? [bolt?.spell, bolt?.affinity] : ""}`;
        if (race.tick - (this.#toldAt.get(key) ?? -Infinity) < ECHO_TICKS) return false;
        this.#toldAt.set(key, race.tick);
        return true;
      });
  }

  /** After a leap in time, nothing in between is told. */
  forget() {
    this.#last = null;
    this.#toldAt.clear();
  }
}
