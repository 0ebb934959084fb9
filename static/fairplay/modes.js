// Each mode's verdict. A new mode is one function and a line in MODES, here and in fifsite/verifying/modes.py.

import { daily, dailyRound, pool, potato } from "./arcade.js";
import { agree, checkOutcomes, checkStandardTerms, Disagreement, hashOf, oneOf, orNull, play, playAlone, shaped, whole } from "./checks.js";
import { Run } from "./rules.js";
import { fromHex, sha256, toHex } from "./sha256.js";

const MODES = { solo, highscore, duel: match, multiplayer: match, tournament: match, tour: match, daily, daily_round: dailyRound, potato, pool };

// Throws a Disagreement, or returns the record's hash.
export function verify(record) {
  shaped(record, { format: oneOf("find-it-first/record"), version: oneOf(1, 2), mode: oneOf(...Object.keys(MODES)) });
  MODES[record.mode](record);
  const { checksum, ...rest } = record;
  if (checksum !== hashOf(rest)) throw new Disagreement("checksum: the game is a possible one, but a field was changed after it was written.");
  return hashOf(record);
}

export function checkListing(batch, recordHash) {
  if (!batch.record_hashes.includes(recordHash)) throw new Disagreement(`batch.record_hashes: batch ${batch.number} does not list this record.`);
  agree("batch.records_hash", batch.records_hash, toHex(sha256(fromHex([...batch.record_hashes].sort().join("")))));
}

function solo(record) {
  const { used } = playAlone(record);
  const isCustom = record.first_difficulty !== 8 || record.fixed_clock_s !== null;
  const isTraining = isCustom || (record.version >= 2 && record.is_training === true);
  if (record.version >= 2) agree("is_training", record.is_training, isTraining);
  agree("result", record.result, { ranked: !isTraining && !used.boost && !used.hint });
}

function highscore(record) {
  const run = playAlone(record);
  const outcomes = oneOf("won", "lost", "forfeit", "void", "unplayed");
  shaped(record, { result: { outcome: outcomes, record_to_beat: orNull(whole()), tickets_assigned: whole(), prize_units: whole() } });
  checkStandardTerms(record);
  const { outcome, record_to_beat: toBeat, tickets_assigned: tickets } = record.result;
  agree("players[0]", record.players[0], { lives: 3 * tickets, boosts: 0, hints: 0 });
  const opened = Math.min(tickets, Math.floor((3 * tickets - run.lives) / 3) + 1);
  if (outcome === "won" || outcome === "lost") {
    shaped(toBeat, whole(), "result.record_to_beat");
    agree("result", record.result, { outcome: run.score > toBeat ? "won" : "lost", tickets_opened: opened });
  } else {
    agree("result", record.result, { record_to_beat: null, tickets_opened: outcome === "forfeit" ? opened : 0 });
  }
  if (outcome !== "won") agree("result", record.result, { prize_units: 0 });
}

function match(record) {
  const [{ seed }] = play(record);
  shaped(record, {
    match: { duration_ms: whole(), places: whole(1, 1000), plays_on: oneOf(true, false) },
    result: { outcome: oneOf("finished", "void"), over_ms: whole() },
  });
  checkStandardTerms(record);
  const { players } = record;
  const tickets = Math.floor(players[0].lives / 3);
  agree("players", players, players.map(() => ({ lives: 3 * tickets })));
  const pot = ["duel", "multiplayer"].includes(record.mode) ? 1e6 * tickets * players.length : 0;
  agree("match", record.match, { pot_units: pot });
  const until = (lastMs) => players.map((player) => Run.until(seed, record, player, lastMs));
  if (record.result.outcome === "void") return checkOutcomes(record, until(record.result.over_ms));
  const outageMs = record.version === 1 ? null : (record.result.outage_ms ?? null);
  shaped(outageMs, orNull(whole()), "result.outage_ms");
  const lastMs = Math.min(record.match.duration_ms, outageMs ?? Infinity);
  const { isUnfinished, ...verdict } = decide(until(lastMs), { ...record.match, duration_ms: lastMs }, record.version);
  const isCutShort = lastMs < record.match.duration_ms && (verdict.reason === "duration" || (players.length < 2 && isUnfinished));
  if (isCutShort) throw new Disagreement("result.outage_ms: the match was not decided by then.");
  checkOutcomes(record, until(verdict.over_ms));
  const winners = verdict.places.flatMap((place, seat) => (place === 1 ? [seat] : []));
  const share = (seat) => Math.floor(pot / winners.length) + (winners.indexOf(seat) < pot % winners.length ? 1 : 0);
  agree("result", record.result, { ...verdict, prizes_units: players.map((_, seat) => (winners.includes(seat) ? share(seat) : 0)) });
}

// Above zero if `one` ranks higher.
const compare = (one, other) => one.isAbove - other.isAbove || one.score - other.score;

// The first place needs a life left, if anyone has one, and the others go by score. In version 1 a life counted for all.
function ranksOf(standings, version) {
  const merits = standings.map(({ lives, score, playing }) => ({ isAbove: lives > 0, score, playing }));
  const best = merits.reduce((one, other) => (compare(other, one) > 0 ? other : one));
  return version === 1 ? merits : merits.map((each) => ({ ...each, isAbove: compare(each, best) === 0 }));
}

function decide(runs, { duration_ms: durationMs, places, plays_on: playsOn }, version) {
  const standings = runs.map((run) => ({ lives: run.player.lives, score: 0, playing: true }));
  const changes = new Map([[0, []]]);
  runs.forEach((run, seat) => {
    for (const each of run.tries) {
      const playing = each.lives > 0 && !(each === run.current && run.ending === "quit");
      changes.set(each.endedMs, [...(changes.get(each.endedMs) ?? []), [seat, { lives: each.lives, score: each.score, playing }]]);
    }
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
