// The verdict of a Hot Potato table.

import { Foul } from "../engine/js/rules.js";
import { agree, Disagreement, listOf, oneOf, seedOf, shaped, whole } from "../fairplay/checks.js";
import { checkStandardTerms, optional } from "../game/js/verify.js";
import { Table } from "./rules.js";

/** @param {any} record Parsed JSON, of which nothing is known until it is checked. */
export function potato(record) {
  const seed = seedOf(record);
  const move = {
    kind: oneOf("drop", "shuffle", "explode", "pause", "resume"),
    at_ms: whole(),
    seat: optional,
    top: optional,
    bottom: optional,
    to: optional,
  };
  shaped(record, {
    bank: { size: whole(6) },
    hand_units: whole(),
    players: [{ hands: whole(1, 3) }],
    moves: listOf(move, record.moves),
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
      throw error instanceof Foul
        ? new Disagreement(`moves[${number}]: the rules refuse this ${each.kind} (${error.message}).`)
        : error;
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
