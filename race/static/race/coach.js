// A player's first race teaches each control when it is first needed.

import { HIGH, LEGEND, LOW, RESET, WALL } from "./rules/course.js";
import { rivalsInRange } from "./targets.js";

/** @import { Race } from "./rules/state.js" */

const STORED_AS = "race-taught";
// A row is taught this many ticks ahead, and the moment to act is shown from the second figure.
const [NOTICE_TICKS, NOW_TICKS] = [44, 11];
// A lesson that is ignored goes after this many ticks.
const PATIENCE_TICKS = 90;

/**
 * What there is to learn now, the most pressing first.
 * @type {(race: Race, seat: number) => { lesson: string, isNow?: boolean }[]}
 */
export function lessonsFor(race, seat) {
  const me = race.wizards[seat];
  if (race.tick < race.start || me.timeMs) return [];
  const row = race.course.rows[me.row];
  const [cell, ticksLeft] = [row.cells[me.lane], (row.z - me.z) / Math.max(me.speed, race.course.speed / 2)];
  const [isNear, isNow] = [ticksLeft < NOTICE_TICKS, ticksLeft < NOW_TICKS];
  if (me.row < 2) return isNear || !me.row ? [{ lesson: cell === LOW ? "jump" : "dive", isNow }] : [];
  const due = {
    wall: isNear && cell === WALL,
    floating: isNear && cell >= RESET && cell <= LEGEND,
    hanging: isNear && cell > LEGEND,
    jump: isNear && cell === LOW,
    dive: isNear && cell === HIGH,
    steer: true,
    cast: !(me.spell1Wait && me.spell2Wait) && rivalsInRange(race, seat).length > 0,
    boost: me.row > 5 && me.boosts > 0 && !me.boostWait,
    ability: me.row > 8 && !me.abilityWait,
  };
  return Object.entries(due).flatMap(([lesson, isDue]) => (isDue ? [{ lesson }] : []));
}

/** @type {Record<string, string[]>} The lessons that an action shows to be learnt. */
const LEARNT_BY = {
  left: ["steer"],
  right: ["steer"],
  cast1: ["cast"],
  cast2: ["cast"],
  boost: ["boost"],
  ability: ["ability"],
};

export class Coach {
  /** @type {Map<string, number>} The ticks for which each lesson has shown. */
  #shownFor = new Map();
  #tick = 0;

  /** @param {HTMLElement} field */
  constructor(field) {
    this.cards = /** @type {HTMLElement[]} */ ([...field.querySelectorAll("[data-lesson]")]);
    this.isOn = !withStorage(() => localStorage.getItem(STORED_AS));
  }

  /** @type {(race: Race, seat: number) => void} */
  show(race, seat) {
    if (!this.isOn) return;
    const me = race.wizards[seat];
    const due = lessonsFor(race, seat).find(
      ({ lesson }) => me.row < 2 || (this.#shownFor.get(lesson) ?? 0) < PATIENCE_TICKS,
    );
    if (due)
      this.#shownFor.set(due.lesson, (this.#shownFor.get(due.lesson) ?? 0) + Math.max(0, race.tick - this.#tick));
    this.#tick = race.tick;
    for (const card of this.cards) {
      const isShown = card.dataset.lesson === due?.lesson;
      if (card.hidden === isShown) card.hidden = !isShown;
      card.classList.toggle("now", isShown && Boolean(due?.isNow));
    }
    if (2 * me.z < race.course.length || due) return;
    this.isOn = false;
    withStorage(() => localStorage.setItem(STORED_AS, "yes"));
  }

  /** @param {string} action One that the player has done. */
  notice(action) {
    for (const lesson of LEARNT_BY[action] ?? []) this.#shownFor.set(lesson, Infinity);
  }
}

/**
 * A browser may refuse its storage.
 * @template T
 * @param {() => T} use
 */
function withStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
