// The verdicts of the Daily Round, Hot Potato and spectator pools.

import { agree, checkStandardTerms, Disagreement, oneOf, orNull, playAlone, seedOf, shaped, whole } from "./checks.js";
import { Table } from "./potato.js";
import { Foul } from "./rules.js";

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
// An amount times a score can pass 2^53.
const share = (units, part, all) => Number((BigInt(units) * BigInt(part)) / BigInt(all));
const listOf = (shape, value) => (Array.isArray(value) && !value.length ? () => true : [shape]);

export function daily(record) {
  const run = playAlone(record);
  shaped(record, { result: { outcome: oneOf("counted", "void", "unplayed"), round: whole() } });
  checkStandardTerms(record);
  agree("players[0]", record.players[0], { lives: 1, boosts: 0, hints: 0 });
  if (run.atMs > 60000) throw new Disagreement("players[0].result.ended_ms: a play lasts at most 60 seconds.");
  if (run.ending === "closed" && run.atMs < 60000 && record.result.outcome === "counted") {
    throw new Disagreement("result.outcome: a play that the server cut short does not count.");
  }
}

export function dailyRound(record) {
  shaped(record, { round: whole(), pot_units: whole(), service_percent: whole(0, 50), players: [{ total: whole(), reached_ms: whole() }] });
  const { players, pot_units: pot } = record;
  players.forEach(({ plays }, rank) => shaped(plays, listOf({ score: whole() }, plays), `players[${rank}].plays`));
  agree("players", players, players.map(({ plays }) => ({ total: sum(plays.map((play) => play.score)) })));
  if (players.slice(1).some((each, above) => (each.total - players[above].total || players[above].reached_ms - each.reached_ms) > 0)) {
    throw new Disagreement("players: they are not in order of total, and then of who reached it first.");
  }
  const best = players.slice(0, 10).map(({ total }) => total).filter(Boolean);
  const service = best.length ? share(pot, record.service_percent, 100) : 0;
  const prizes = best.map((total) => share(pot - service, total, sum(best)));
  agree("result", record.result, { prizes_units: prizes, service_units: service, carried_units: pot - service - sum(prizes) });
}

export function potato(record) {
  const seed = seedOf(record);
  const optional = (value) => whole()(value ?? 0);
  const move = { kind: oneOf("drop", "shuffle", "explode", "pause", "resume"), at_ms: whole(), seat: optional, top: optional, bottom: optional, to: optional };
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
    if (new Set(record.players.map(({ hands }) => hands)).size > 1) throw new Disagreement("players: all at a table have the same number of hands.");
  }
  const table = new Table(seed, record.bank.size, record.players, record.version >= 2 && record.is_ordered);
  record.moves.forEach((each, number) => {
    try {
      table.apply(each);
    } catch (error) {
      throw error instanceof Foul ? new Disagreement(`moves[${number}]: the rules refuse this ${each.kind} (${error.message}).`) : error;
    }
  });
  const isWon = record.result.outcome === "won";
  if (isWon && table.winner === null) throw new Disagreement("moves: they end while two players still have a hand.");
  const prize = isWon ? record.hand_units * table.owners.length : 0;
  agree("result", record.result, { winner: isWon ? table.winner : null, out: table.out, prize_units: prize, players: table.tallies });
}

export function pool(record) {
  const outcomes = oneOf("paid", "walkover", "void", "nobody", "everybody");
  shaped(record, { bets: [{ seat: whole(), units: whole(1) }], result: { outcome: outcomes, winner: orNull(whole()) } });
  const { winner, outcome: stated } = record.result;
  const right = record.bets.map(({ seat, units }) => (seat === winner ? units : 0));
  const lost = sum(right) && sum(record.bets.map(({ units }) => units)) - sum(right);
  const shares = right.map((units) => units && share(lost, units, sum(right)));
  let left = lost - sum(shares);
  const gains = shares.map((units, number) => units + (right[number] && left-- > 0 ? 1 : 0));
  const unplayed = stated === "walkover" ? stated : "void";
  const outcome = winner === null ? unplayed : lost ? "paid" : sum(right) ? "everybody" : "nobody";
  agree("result", record.result, { outcome, gains_units: gains });
}
