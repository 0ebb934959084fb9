// Deals with exactly one pair of twins, as docs/records.md gives them, and their board in a replay.

import { Foul } from "../../engine/js/rules.js";
import { draw, pick } from "../../engine/js/seeds.js";
import { Disagreement } from "../../fairplay/checks.js";
import { required } from "../../fifsite/js/elements.js";

/** @typedef {{ seed: Uint8Array, pool: number, deal: number }} Dealt */

export const LOCK_MS = 1000;

/** @param {{ pool: number }} terms */
export function poolOf({ pool }) {
  if (!(Number.isInteger(pool) && pool >= 11 && pool <= 1900))
    throw new Disagreement("terms: no game can begin with these.");
  return pool;
}

/** @param {Dealt} state */
function twinSlots({ seed, deal }) {
  const both = draw(seed, "slots", deal, 36);
  return [Math.floor(both / 6), both % 6];
}

/**
 * @param {Dealt} state
 * @param {Move} move
 */
export function isFind(state, { kind, at_ms, seat, top, bottom, ...rest }) {
  const isSlot = (/** @type {number} */ slot) => Number.isInteger(slot) && slot >= 0 && slot < 6;
  if (kind !== "drop" || !isSlot(top) || !isSlot(bottom) || Object.keys(rest).length)
    throw new Foul("a drop needs two slots from 0 to 5");
  return String(twinSlots(state)) === String([top, bottom]);
}

/**
 * Returns a function that shows a state's deal, with its twins marked.
 * @param {HTMLElement} element
 * @param {{ url: string, title: string }[]} pictures
 */
export function dealsIn(element, pictures) {
  const slots = [...element.querySelectorAll(".replay-deck > span")].filter((each) => each instanceof HTMLElement);
  return (/** @type {Dealt} */ state) => {
    const [twin, ...others] = pick(state.seed, `deal:${state.deal}`, 11, state.pool);
    const decks = twinSlots(state).flatMap((slot, deck) =>
      others.slice(5 * deck, 5 * deck + 5).toSpliced(slot, 0, twin),
    );
    decks.forEach((place, index) => {
      slots[index].dataset.mark = place === twin ? "twin" : "";
      Object.assign(required(slots[index], "img"), { src: pictures[place].url, alt: pictures[place].title });
    });
  };
}
