// The same rules as rules.py, for Verify and for replays.

import { Foul } from "../engine/js/rules.js";
import { draw } from "../engine/js/seeds.js";
import { DIRECTIONS, EMPTY, isStuck, shift } from "./grid.js";

/** @typedef {{ seed: Uint8Array, grid: number[], dealt: number, score: number, at_ms: number, ending: string }} State */

const IDLE_MS = 600_000;

/** @satisfies {Rules<State>} */
export const rules = {
  version: 1,

  /** @param {Uint8Array} seed */
  begin: (seed) => deal(deal({ seed, grid: EMPTY, dealt: 0, score: 0, at_ms: 0, ending: "" })),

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
    const direction = DIRECTIONS.find((each) => each === kind);
    if (!direction || Object.keys(args).length) throw new Foul("unknown_move");
    const { grid, points, isBlocked } = shift(state.grid, direction);
    if (isBlocked) throw new Foul("blocked");
    const after = deal({ ...state, grid, score: state.score + points, at_ms });
    return isStuck(after.grid) ? { ...after, ending: "stuck" } : after;
  },

  /** @param {State} state */
  standing: ({ score, at_ms, ending }) => ({ score, lives: 0, at_ms, ending }),
  nextDeadline,
  advance,
};

/** @param {State} state */
function nextDeadline(state) {
  return state.ending ? null : state.at_ms + IDLE_MS;
}

/**
 * @param {State} state
 * @param {number} toMs
 */
function advance(state, toMs) {
  const dueMs = nextDeadline(state);
  return dueMs === null || toMs < dueMs ? state : { ...state, at_ms: dueMs, ending: "idle" };
}

/** @param {State} state */
function deal(state) {
  const { seed, grid, dealt } = state;
  const empty = [...grid.keys()].filter((cell) => !grid[cell]);
  const cell = empty[draw(seed, "cell", dealt, empty.length)];
  return { ...state, grid: grid.with(cell, draw(seed, "tile", dealt, 10) === 0 ? 4 : 2), dealt: dealt + 1 };
}
