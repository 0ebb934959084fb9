// Each format's verdict. They know no game: a game gives its rules, and the verdicts of any modes of its own.

import { fromHex, sha256, toHex } from "../engine/js/sha256.js";
import { agree, begin, checkOutcomes, Disagreement, hashOf, isRepeated, oneOf, orNull, play, playAlone, playTogether, refereeOf, shaped, whole } from "./checks.js";
import { daily, dailyRound, pool } from "./pots.js";

const FORMATS = { solo, ghost: solo, puzzle: solo, duel: match, multiplayer: match, tournament: match, tour: match, daily, daily_round: dailyRound, pool };
const SHARED_FORMATS = { duel: sharedMatch, multiplayer: sharedMatch, tournament: sharedMatch, tour: sharedMatch };

// Throws a Disagreement, or returns the record's hash. `rules` are the `verify` of its game's module.
export function verify(record, rules) {
  const game = refereeOf(rules);
  const modes = { ...(game.places ? SHARED_FORMATS : FORMATS), ...game.modes };
  shaped(record, { format: oneOf("find-it-first/record"), version: oneOf(1, 2), mode: oneOf(...Object.keys(modes)) });
  modes[record.mode](record, game);
  const { checksum, ...rest } = record;
  if (checksum !== hashOf(rest)) throw new Disagreement("checksum: the game is a possible one, but a field was changed after it was written.");
  return hashOf(record);
}

export function checkListing(batch, recordHash) {
  if (!batch.record_hashes.includes(recordHash)) throw new Disagreement("batch.record_hashes: batch {number} does not list this record.", { number: batch.number });
  agree("batch.records_hash", batch.records_hash, toHex(sha256(fromHex([...batch.record_hashes].sort().join("")))));
}

function solo(record, game) {
  const { state } = playAlone(record, game);
  const isTraining = game.isCustom(record) || isRepeated(record) || (record.version >= 2 && record.is_training === true);
  if (record.version >= 2) agree("is_training", record.is_training, isTraining);
  agree("result", record.result, { ranked: !isTraining && !game.isAssisted(state) });
}

function potOf(record, game) {
  shaped(record, {
    match: { duration_ms: whole(), places: whole(1, 1000), plays_on: oneOf(true, false), pot_units: whole() },
    result: { outcome: oneOf("finished", "void"), over_ms: whole() },
  });
  const tickets = game.stakeOf(record);
  const hasPot = ["duel", "multiplayer"].includes(record.mode) && record.match.is_free !== true;
  agree("match", record.match, { pot_units: hasPot ? 1e6 * tickets * record.players.length : 0 });
  return record.match.pot_units;
}

function sharedMatch(record, game) {
  const state = playTogether(record, game);
  const pot = potOf(record, game);
  if (record.result.outcome === "void") return;
  const [places, { at_ms: atMs }] = [game.places(state), game.standing(state)];
  if (!places) throw new Disagreement("moves: they end before the match is decided.");
  const verdict = { reason: "outright", decided_ms: atMs, over_ms: atMs, places };
  agree("match.paid_places", record.match.paid_places ?? 1, game.hasPodium && pot && places.length >= 5 ? 3 : 1);
  const stayed = places.filter((_, seat) => game.standing(state, seat).ending !== "quit").length;
  const paidPlaces = Math.min(record.match.paid_places ?? 1, stayed);
  if (paidPlaces > 1) checkPodium(record, verdict, pot, [50, 30, 20].slice(0, paidPlaces));
  else checkVerdict(record, verdict, pot);
}

function checkPodium(record, verdict, pot, weights) {
  const sum = (numbers) => numbers.reduce((one, other) => one + other);
  const parts = weights.map((weight) => Math.floor((pot * weight) / sum(weights)));
  const ranking = [...verdict.places.keys()].sort((one, other) => verdict.places[one] - verdict.places[other]);
  const share = (rank) => (rank < parts.length ? parts[rank] + (rank < pot - sum(parts) ? 1 : 0) : 0);
  agree("result", record.result, { ...verdict, prizes_units: verdict.places.map((_, seat) => share(ranking.indexOf(seat))) });
}

function match(record, game) {
  play(record, game);
  const [{ players }, pot] = [record, potOf(record, game)];
  const until = (lastMs) => players.map((player) => begin(game, fromHex(record.seed), record, player).closedAt(player.moves, lastMs));
  if (record.result.outcome === "void") return checkOutcomes(record, until(record.result.over_ms));
  const outageMs = record.version === 1 ? null : (record.result.outage_ms ?? null);
  shaped(outageMs, orNull(whole()), "result.outage_ms");
  const lastMs = Math.min(record.match.duration_ms, outageMs ?? Infinity);
  const { isUnfinished, ...verdict } = decide(until(lastMs), { ...record.match, duration_ms: lastMs }, record.version);
  const isCutShort = lastMs < record.match.duration_ms && (verdict.reason === "duration" || (players.length < 2 && isUnfinished));
  if (isCutShort) throw new Disagreement("result.outage_ms: the match was not decided by then.");
  checkOutcomes(record, until(verdict.over_ms));
  checkVerdict(record, verdict, pot);
}

function checkVerdict(record, verdict, pot) {
  const winners = verdict.places.flatMap((place, seat) => (place === 1 ? [seat] : []));
  const share = (seat) => Math.floor(pot / winners.length) + (winners.indexOf(seat) < pot % winners.length ? 1 : 0);
  agree("result", record.result, { ...verdict, prizes_units: record.players.map((_, seat) => (winners.includes(seat) ? share(seat) : 0)) });
}

// Above zero if `one` ranks higher.
const compare = (one, other) => one.isAbove - other.isAbove || one.score - other.score;

// The first place needs a life left, if anyone has one, and the others go by score. In version 1 a life counted for all.
function ranksOf(standings, version) {
  const merits = standings.map(({ lives, score, playing }) => ({ isAbove: lives > 0, score, playing }));
  const best = merits.reduce((one, other) => (compare(other, one) > 0 ? other : one));
  return version === 1 ? merits : merits.map((each) => ({ ...each, isAbove: compare(each, best) === 0 }));
}

function decide(folds, { duration_ms: durationMs, places, plays_on: playsOn }, version) {
  const meritOf = ({ lives, score, ending }) => ({ lives, score, playing: !ending });
  const standings = folds.map(({ history }) => meritOf(history[0]));
  const changes = new Map([[0, []]]);
  folds.forEach(({ history }, seat) => {
    for (const each of history.slice(1)) changes.set(each.at_ms, [...(changes.get(each.at_ms) ?? []), [seat, meritOf(each)]]);
  });
  const ruling = (reason, atMs) => ({
    reason,
    decided_ms: atMs,
    over_ms: durationMs,
    places: ranksOf(standings, version).map((own, _, ranks) => 1 + ranks.filter((other) => compare(other, own) > 0).length),
  });
  let verdict;
  for (const atMs of [...changes.keys()].sort((a, b) => a - b)) {
    for (const [seat, standing] of changes.get(atMs)) standings[seat] = standing;
    const ranks = ranksOf(standings, version);
    const [weakest] = ranks.filter((each) => each.playing).sort(compare);
    if (!weakest) verdict ??= ruling("all_stopped", atMs);
    else if (ranks.filter((each) => compare(each, weakest) >= 0).length <= places) verdict ??= ruling("outright", atMs);
    if (verdict && !(playsOn && weakest)) return { ...verdict, over_ms: atMs };
  }
  return { ...(verdict ?? ruling("duration", durationMs)), isUnfinished: true };
}
