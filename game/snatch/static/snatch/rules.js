// The rules of Snatch, as docs/records.md gives them. It shares no code with the server, so that it can check it.

import { Foul } from "../engine/js/rules.js";
import { isFind, LOCK_MS, poolOf } from "../game/js/one-twin.js";

const GOAL = 10;
const DEAL_MS = 20000;
const LENGTH_MS = 180000;

/** @typedef {ReturnType<typeof begin>} State */

/**
 * @param {Uint8Array} seed
 * @param {{ pool: number }} terms
 * @param {unknown[]} players
 */
function begin(seed, terms, players) {
  const seats = players.map(() => ({ score: 0, lockedUntilMs: 0, hasQuit: false }));
  return { seed, pool: poolOf(terms), seats, deal: 0, dealtMs: 0, atMs: 0, ending: "" };
}

/**
 * @param {State} state
 * @param {Move} move
 */
function apply(state, move) {
  const { kind, at_ms: atMs, seat } = move;
  if (atMs < state.atMs) throw new Foul("it is earlier than what came before it");
  if (kind === "close") return state.ending ? state : { ...state, atMs, ending: "closed" };
  if (state.ending) throw new Foul("the game was over by then");
  const passesMs = Math.min(state.dealtMs + DEAL_MS, LENGTH_MS);
  const next = { ...state, atMs, deal: state.deal + 1, dealtMs: atMs };
  if (kind === "pass" && atMs === passesMs && Object.keys(move).length === 2)
    return { ...next, ending: atMs === LENGTH_MS ? "time" : "" };
  const own = Number.isInteger(seat) ? state.seats[seat] : undefined;
  if (!own || own.hasQuit) throw new Foul("that seat is not playing");
  const changed = (/** @type {object} */ fields) => state.seats.with(seat, { ...own, ...fields });
  if (kind === "quit") {
    const seats = changed({ hasQuit: true });
    const isAlone = seats.filter(({ hasQuit }) => !hasQuit).length <= 1;
    return { ...state, seats, atMs: Math.min(atMs, passesMs), ending: isAlone ? "alone" : "" };
  }
  if (atMs >= passesMs) throw new Foul("that deal had passed");
  if (atMs < own.lockedUntilMs) throw new Foul("moves were locked after a wrong drop");
  if (!isFind(state, move)) return { ...state, atMs, seats: changed({ lockedUntilMs: atMs + LOCK_MS }) };
  return { ...next, seats: changed({ score: own.score + 1 }), ending: own.score + 1 === GOAL ? "goal" : "" };
}

/** @type {Rules<State>} */
export const rules = {
  version: 1,
  begin,
  apply,
  standing({ seats, atMs, ending }, seat = 0) {
    return { score: seats[seat].score, lives: 0, at_ms: atMs, ending: seats[seat].hasQuit ? "quit" : ending };
  },
  places({ seats, ending }) {
    const merits = seats.map(({ score, hasQuit }) => (hasQuit ? score : score + GOAL + 1));
    return ["", "closed"].includes(ending) ? null : merits.map((own) => 1 + merits.filter((each) => each > own).length);
  },
};
