// Looks for a way to win from what a player sees, as solver.py does, but gives up on a large tower.

import { DOOR, GOLD, pull, roomOf, WATER, WON } from "./tower.js";

/** @import { Tower } from "./tower.js" */

// Few enough that a phone does not drop more than a frame or two.
const MAX_PULLS = 1500;
// On the first two levels, a hand points at a pin under this.
const POINTED = [GOLD, WATER];

/**
 * The pin that a newcomer is shown, or -1.
 * @param {Tower} first
 * @param {number} level
 */
export function pointedPin(first, level) {
  const under = first.pins.filter((pin) => first.things[roomOf(pin)] === POINTED[level - 1]);
  const right = under.find((pin) => {
    const { tower, outcome } = pull(first, pin);
    return outcome ? outcome === WON : solve(tower);
  });
  return right ?? -1;
}

/**
 * Pins that win in this order: null if there are none, and undefined if the search gave up.
 * @param {Tower} first
 */
export function solve(first) {
  const seen = new Set();
  const waiting = [{ tower: first, pulled: /** @type {number[]} */ ([]) }];
  let pulls = 0;
  for (const { tower: before, pulled } of waiting) {
    for (const pin of before.pins.filter((each) => isWorthPulling(before, each))) {
      if (++pulls > MAX_PULLS) return undefined;
      const { tower, outcome } = pull(before, pin);
      if (outcome === WON) return [...pulled, pin];
      const key = `${tower.things}/${tower.pins}`;
      if (!outcome && !seen.has(key)) waiting.push({ tower, pulled: [...pulled, pin] });
      seen.add(key);
    }
  }
  return null;
}

/**
 * A pin under an empty room can wait until something lies on it, unless that would fall out beside it.
 * @param {Tower} tower
 * @param {number} pin
 */
function isWorthPulling({ things, gaps }, pin) {
  return pin % 3 === DOOR || things[roomOf(pin)] || gaps.includes(pin + 1 - 2 * (pin % 3));
}
