// What the Verify button needs of the picture game: its rules, the fields of its records, and High Score's verdict.

import { pick } from "../../engine/js/seeds.js";
import { agree, Disagreement, oneOf, orNull, playAlone, shaped, whole } from "../../fairplay/checks.js";
import { deal, Run } from "./rules.js";

/** @typedef {any} GameRecord Parsed JSON, of which nothing is known until it is checked. */

const FIRST_DIFFICULTY = 8;
const LIVES_PER_TICKET = 3;

/** @param {unknown} value */
export const optional = (value) => whole()(value ?? 0);
const KINDS = oneOf("drop", "shuffle", "boost", "hint", "quit", "close");
const MOVE = { kind: KINDS, at_ms: whole(), top: optional, bottom: optional };
const DEALT = {
  bank: { size: whole(6) },
  first_difficulty: whole(6),
  fixed_clock_s: orNull(whole(1, 86400)),
  players: [{ lives: whole(1, 1000), boosts: whole(), hints: whole(), moves: [MOVE] }],
};

/** @param {GameRecord} record */
export function checkStandardTerms(record) {
  agree("first_difficulty", record.first_difficulty, FIRST_DIFFICULTY);
  agree("fixed_clock_s", record.fixed_clock_s, null);
}

/**
 * @param {GameRecord} record
 * @param {number} lives
 */
function checkLoneStart(record, lives) {
  checkStandardTerms(record);
  agree("players[0]", record.players[0], { lives, boosts: 0, hints: 0 });
}

/**
 * The first pictures of the game's order. Each tier of a bank is shuffled by itself.
 * @param {Uint8Array} seed
 * @param {{ size: number, tiers?: number[] }} bank
 * @param {number} count
 */
function bankOrder(seed, { size, tiers = [size] }, count) {
  shaped(tiers, [whole(1)], "bank.tiers");
  if (tiers.reduce((sum, each) => sum + each) !== size)
    throw new Disagreement("bank.tiers: they do not add up to the bank's size.");
  /** @type {number[]} */
  const order = [];
  tiers.forEach((tier, number) => {
    const first = order.length;
    order.push(...pick(seed, `bank${number || ""}`, Math.min(tier, count - first), tier).map((index) => first + index));
  });
  return order;
}

/** @param {any} run */
function outcome(run) {
  const order = bankOrder(run.seed, run.game.bank, run.current.level);
  /** @param {any} each */
  const written = (each) => {
    const [top, bottom] = deal(run.seed, each);
    const { level, clockS: clock_s, shuffles, wrongDrops: wrong_drops, endedMs: ended_ms, points } = each;
    return { level, clock_s, shuffles, top, bottom, wrong_drops, ended_ms, picture: order[each.found] ?? null, points };
  };
  const { score, lives: lives_left, ending, atMs: ended_ms } = run;
  return { tries: run.tries.map(written), result: { score, level: run.current.level, lives_left, ending, ended_ms } };
}

/**
 * @param {GameRecord} record
 * @param {unknown} game
 */
function highscore(record, game) {
  const { score, lives } = playAlone(record, game).standing;
  const outcomes = oneOf("won", "lost", "forfeit", "void", "unplayed");
  const result = {
    outcome: outcomes,
    record_to_beat: orNull(whole()),
    tickets_assigned: whole(),
    prize_units: whole(),
  };
  shaped(record, { result });
  const { outcome, record_to_beat: toBeat, tickets_assigned: tickets } = record.result;
  checkLoneStart(record, LIVES_PER_TICKET * tickets);
  const opened = Math.min(tickets, Math.floor((LIVES_PER_TICKET * tickets - lives) / LIVES_PER_TICKET) + 1);
  if (outcome === "won" || outcome === "lost") {
    shaped(toBeat, whole(), "result.record_to_beat");
    agree("result", record.result, { outcome: score > toBeat ? "won" : "lost", tickets_opened: opened });
  } else {
    agree("result", record.result, { record_to_beat: null, tickets_opened: outcome === "forfeit" ? opened : 0 });
  }
  if (outcome !== "won") agree("result", record.result, { prize_units: 0 });
}

/** @param {GameRecord} record */
function stakeOf(record) {
  checkStandardTerms(record);
  const tickets = Math.floor(record.players[0].lives / LIVES_PER_TICKET);
  agree("players", record.players, Array(record.players.length).fill({ lives: LIVES_PER_TICKET * tickets }));
  return tickets;
}

/**
 * A run changes in place, which a verifier allows: it never goes back to an earlier state.
 * @type {Rules<any>}
 */
const rules = {
  begin: (seed, terms, loadout) => new Run(seed, terms, loadout),
  apply(run, move) {
    run.apply(move);
    return run;
  },
  advance(run, toMs) {
    run.advance(toMs);
    return run;
  },
  nextDeadline: (run) => (run.ending ? null : run.current.deadlineMs),
  standing: ({ score, lives, atMs, ending }) => ({ score, lives, at_ms: atMs, ending: ending ?? "" }),
};

export const verify = {
  ...rules,
  modes: { highscore },
  playMs: 60000,
  outcome,
  stakeOf,
  checkShape: (/** @type {GameRecord} */ record) => shaped(record, DEALT),
  checkDaily: (/** @type {GameRecord} */ record) => checkLoneStart(record, 1),
  termsOf: (/** @type {GameRecord} */ record) => record,
  isCustom: (/** @type {GameRecord} */ record) =>
    record.first_difficulty !== FIRST_DIFFICULTY || record.fixed_clock_s !== null,
  isAssisted: (/** @type {Run} */ { used }) => used.boost + used.hint > 0,
};
