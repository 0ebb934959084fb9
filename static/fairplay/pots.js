// The verdicts of the Daily Round and spectator pools.

import { agree, Disagreement, listOf, oneOf, orNull, playAlone, shaped, whole } from "./checks.js";

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
// An amount times a score can pass 2^53.
const share = (units, part, all) => Number((BigInt(units) * BigInt(part)) / BigInt(all));

export function daily(record, game) {
  const { at_ms: atMs, ending } = playAlone(record, game).standing;
  shaped(record, { result: { outcome: oneOf("counted", "void", "unplayed"), round: whole() } });
  game.checkDaily(record);
  if (atMs > game.playMs) throw new Disagreement("players[0].result.ended_ms: a play lasts at most {seconds} seconds.", { seconds: game.playMs / 1000 });
  if (ending === "closed" && atMs < game.playMs && record.result.outcome === "counted") {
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

export function pool(record) {
  const outcomes = oneOf("paid", "walkover", "void", "cancelled", "nobody", "everybody");
  shaped(record, { bets: [{ seat: whole(), units: whole(1) }], result: { outcome: outcomes, winner: orNull(whole()) } });
  // Older records name no coin.
  if (record.coin !== undefined) shaped(record, { coin: oneOf("tickets", "mw") });
  const { winner, outcome: stated } = record.result;
  const right = record.bets.map(({ seat, units }) => (seat === winner ? units : 0));
  const lost = sum(right) && sum(record.bets.map(({ units }) => units)) - sum(right);
  if (lost && record.coin === "mw" && stated === "cancelled") return agree("result", record.result, { gains_units: right.map(() => 0) });
  const shares = right.map((units) => units && share(lost, units, sum(right)));
  let left = lost - sum(shares);
  const gains = shares.map((units, number) => units + (right[number] && left-- > 0 ? 1 : 0));
  const unplayed = stated === "walkover" ? stated : "void";
  const outcome = winner === null ? unplayed : lost ? "paid" : sum(right) ? "everybody" : "nobody";
  agree("result", record.result, { outcome, gains_units: gains });
}
