// The verdict of a Hot Potato table, and the rules for a match of an event.

import { Foul } from "../engine/js/rules.js";
import { agree, Disagreement, hex, listOf, oneOf, refusal, seedOf, shaped, whole } from "../fairplay/checks.js";
import { checkStandardTerms, optional } from "../game/js/verify.js";
import { Table } from "./rules.js";

const KINDS = ["drop", "shuffle", "explode", "pause", "resume"];
const MOVE = { kind: oneOf(...KINDS), at_ms: whole(), seat: optional, top: optional, bottom: optional, to: optional };

/** @param {RegExp} pattern */
const matching = (pattern) => (/** @type {unknown} */ value) => typeof value === "string" && pattern.test(value);

/**
 * The random word of a table on the chain, in hex. Any other has none.
 * @param {any} record
 */
function wordOf(record) {
  if (!("chain" in record)) return "";
  shaped(record, {
    id: matching(/^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/),
    version: oneOf(2),
    chain: { id: whole(), contract: matching(/^0x[0-9a-fA-F]{40}$/), word: hex(32) },
  });
  return record.chain.word;
}

/** @param {any} record Parsed JSON, of which nothing is known until it is checked. */
export function potato(record) {
  const seed = seedOf(record, wordOf(record));
  shaped(record, {
    bank: { size: whole(6) },
    hand_units: whole(),
    players: [{ hands: whole(1, 3) }],
    moves: listOf(MOVE, record.moves),
    result: { outcome: oneOf("won", "void") },
  });
  checkStandardTerms(record);
  if (record.players.length < 2) throw new Disagreement("players: a table has at least two.");
  if (record.version >= 2) {
    shaped(record, { is_ordered: oneOf(true, false) });
    if (new Set(record.players.map((/** @type {{ hands: number }} */ { hands }) => hands)).size > 1)
      throw new Disagreement("players: all at a table have the same number of hands.");
  }
  const table = new Table(seed, record.bank.size, record.players, record.version >= 2 && record.is_ordered);
  for (const [number, each] of record.moves.entries()) {
    try {
      table.apply(each);
    } catch (error) {
      throw error instanceof Foul ? refusal(`moves[${number}]`, each, error) : error;
    }
  }
  const isWon = record.result.outcome === "won";
  if (isWon && table.winner === null) throw new Disagreement("moves: they end while two players still have a hand.");
  const prize = isWon ? record.hand_units * table.owners.length : 0;
  agree("result", record.result, {
    winner: isWon ? table.winner : null,
    out: table.out,
    prize_units: prize,
    players: table.tallies,
  });
}

/** The event's own verifier gives the verdict. */
export const match = {
  /** @param {any} record */
  checkShape(record) {
    shaped(record, {
      mode: oneOf("tournament"),
      bank: { size: whole(6) },
      players: [{ hands: whole(1, 3) }],
      moves: listOf({ ...MOVE, kind: oneOf(...KINDS, "close") }, record.moves),
    });
    checkStandardTerms(record);
    if (record.players.length < 2) throw new Disagreement("players: a table has at least two.");
  },
  termsOf: (/** @type {any} */ record) => record.bank,
  /**
   * @param {Uint8Array} seed
   * @param {{ size: number }} bank
   * @param {{ hands: number }[]} players
   */
  begin: (seed, bank, players) => new Table(seed, bank.size, Array(players.length).fill(players[0]), true),
  /**
   * @param {Table} table
   * @param {any} move
   */
  apply(table, move) {
    if (move.kind !== "close") table.apply(move);
    return table;
  },
  standing: (/** @type {Table} */ table) => ({ score: 0, lives: 0, at_ms: table.atMs, ending: "" }),
  places: (/** @type {Table} */ { winner, tallies }) =>
    winner === null ? null : tallies.map((/** @type {{ place: number }} */ { place }) => place),
  outcome: (/** @type {any} */ { players, tallies }, /** @type {number} */ seat) => ({
    hands: players[seat].hands,
    result: { score: tallies[seat].score },
  }),
};
