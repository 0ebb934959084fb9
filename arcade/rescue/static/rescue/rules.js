// The same rules as rules.py, for Verify and for replays.

import { Foul } from "../engine/js/rules.js";
import { build } from "./levels.js";
import { basePoints, bonus, HEARTS, LAST_LEVEL, PAUSE_MS, timeLimitMs } from "./scoring.js";
import { pull, WON } from "./tower.js";

/** @import { Tower } from "./tower.js" */
/**
 * @typedef {object} Attempt One try at a level, as a socket's state has it too.
 * @property {number} level
 * @property {number} hearts
 * @property {Tower} first
 * @property {number[]} pulled
 * @property {boolean} is_retry
 * @property {string} outcome
 * @property {number} gain
 */
/** @typedef {Attempt & { seed: Uint8Array, tower: Tower, opened_ms: number, score: number, at_ms: number, ending: string }} State */

/** @satisfies {Rules<State>} */
export const rules = {
  version: 1,

  /**
   * @param {Uint8Array} seed
   * @returns {State}
   */
  begin: (seed) => ({ seed, hearts: HEARTS, score: 0, ending: "", ...opened(1, build(seed, 1), false, 0) }),

  /**
   * @param {State} before
   * @param {Move} move
   * @returns {State}
   */
  apply(before, { kind, at_ms, ...args }) {
    if (at_ms < before.at_ms) throw new Foul("out_of_order");
    const state = advance(before, at_ms);
    if (kind === "close") return state.ending ? state : { ...state, at_ms, ending: "closed" };
    if (state.ending) throw new Foul("over");
    if (kind === "quit") return { ...state, at_ms, ending: "quit" };
    if (kind !== "pull" || Object.keys(args).join() !== "pin") throw new Foul("unknown_move");
    if (state.outcome) throw new Foul("too_soon");
    if (!state.tower.pins.includes(args.pin)) throw new Foul("no_pin");
    const { tower, outcome } = pull(state.tower, args.pin);
    const after = { ...state, tower, pulled: [...state.pulled, args.pin], at_ms };
    if (outcome !== WON) return outcome ? lose(after, at_ms, outcome) : after;
    const gain = basePoints(state.level) + bonus(state, at_ms - state.opened_ms);
    return { ...after, outcome, gain, score: state.score + gain };
  },

  /** @param {State} state */
  standing: ({ score, at_ms, ending }) => ({ score, lives: 0, at_ms, ending }),
  nextDeadline,
  advance,
};

/** @param {State} state */
function nextDeadline(state) {
  if (state.ending) return null;
  return state.outcome ? state.at_ms + PAUSE_MS : state.opened_ms + timeLimitMs(state.level);
}

/**
 * @param {State} state
 * @param {number} toMs
 * @returns {State}
 */
function advance(state, toMs) {
  const dueMs = nextDeadline(state);
  if (dueMs === null || toMs < dueMs) return state;
  return advance(state.outcome ? goOn(state, dueMs) : lose(state, dueMs, "late"), toMs);
}

/**
 * @param {State} state
 * @param {number} at_ms
 * @param {string} outcome
 */
function lose(state, at_ms, outcome) {
  return { ...state, at_ms, outcome, hearts: state.hearts - 1 };
}

/**
 * @param {State} state
 * @param {number} at_ms
 */
function goOn(state, at_ms) {
  const { seed, level, first } = state;
  if (!state.hearts) return { ...state, at_ms, ending: "beaten" };
  if (state.outcome !== WON) return { ...state, ...opened(level, first, true, at_ms) };
  if (level === LAST_LEVEL) return { ...state, at_ms, ending: "finished" };
  return { ...state, ...opened(level + 1, build(seed, level + 1), false, at_ms) };
}

/**
 * @param {number} level
 * @param {Tower} first
 * @param {boolean} is_retry
 * @param {number} at_ms
 */
function opened(level, first, is_retry, at_ms) {
  return { level, first, tower: first, is_retry, pulled: [], outcome: "", gain: 0, opened_ms: at_ms, at_ms };
}
