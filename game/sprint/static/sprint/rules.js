// The rules of Sprint, as docs/records.md gives them. It shares no code with the server, so that it can check it.

import { Foul } from "../engine/js/rules.js";
import { isFind, LOCK_MS, poolOf } from "../game/js/one-twin.js";

const LENGTH_MS = 60000;
const QUICK_MS = 4000;

/** @typedef {ReturnType<typeof begin>} State */

/**
 * @param {Uint8Array} seed
 * @param {{ pool: number }} terms
 */
function begin(seed, terms) {
  const counts = { deal: 0, dealtMs: 0, streak: 0, lockedUntilMs: 0, score: 0, atMs: 0 };
  return { seed, pool: poolOf(terms), ...counts, hasMissed: false, ending: "" };
}

/**
 * @param {State} state
 * @param {number} toMs
 */
const advance = (state, toMs) =>
  state.ending || toMs < LENGTH_MS ? state : { ...state, ending: "time", atMs: LENGTH_MS };

/**
 * @param {State} before
 * @param {Move} move
 */
function apply(before, move) {
  const { kind, at_ms: atMs } = move;
  if (atMs < before.atMs) throw new Foul("it is earlier than what came before it");
  const state = advance(before, atMs);
  if (state.ending && kind === "close") return state;
  if (state.ending) throw new Foul("the run was over by then");
  if (kind === "quit" || kind === "close") return { ...state, atMs, ending: kind === "quit" ? "quit" : "closed" };
  if (atMs < state.lockedUntilMs) throw new Foul("moves were locked after a wrong drop");
  if (!isFind(state, move)) return { ...state, atMs, hasMissed: true, streak: 0, lockedUntilMs: atMs + LOCK_MS };
  const spareMs = state.dealtMs + QUICK_MS - atMs;
  const isQuick = spareMs > 0 && !state.hasMissed;
  const points = isQuick ? (100 + Math.floor(spareMs / 100)) * Math.min(1 + state.streak, 5) : 100;
  const streak = isQuick ? state.streak + 1 : 0;
  return { ...state, atMs, streak, deal: state.deal + 1, dealtMs: atMs, hasMissed: false, score: state.score + points };
}

/** @type {Rules<State> & { playMs: number }} */
export const rules = {
  version: 1,
  playMs: LENGTH_MS,
  begin,
  apply,
  advance,
  nextDeadline: ({ ending }) => (ending ? null : LENGTH_MS),
  standing: ({ score, atMs, ending }) => ({ score, lives: 0, at_ms: atMs, ending }),
};
