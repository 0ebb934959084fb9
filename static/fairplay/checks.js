// What the verifiers of all modes share: shapes, comparison, and playing a record's runs again.

import { deal, Foul, pick, Run } from "./rules.js";
import { fromHex, sha256, toHex, utf8 } from "./sha256.js";

export class Disagreement extends Error {}

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const quoted = (value) => JSON.stringify(value ?? null).slice(0, 70);

// A shape is a test of one value, a list of one shape, or an object of shapes.
export const whole = (least = 0, most = Number.MAX_SAFE_INTEGER) => (value) => Number.isInteger(value) && value >= least && value <= most;
export const oneOf = (...allowed) => (value) => allowed.includes(value);
export const orNull = (test) => (value) => value === null || test(value);
export const hex = (bytes) => (value) => typeof value === "string" && new RegExp(`^[0-9a-f]{${2 * bytes}}$`).test(value);

export function shaped(value, shape, where = "") {
  const fits = typeof shape === "function" ? shape(value) : Array.isArray(shape) ? Array.isArray(value) && value.length : isObject(value);
  if (!fits) throw new Disagreement(`${where}: ${quoted(value)} cannot stand here.`);
  if (Array.isArray(shape)) value.forEach((each, i) => shaped(each, shape[0], `${where}[${i}]`));
  else if (isObject(shape)) for (const name in shape) shaped(value[name], shape[name], where ? `${where}.${name}` : name);
}

// Names the first difference, in the order of `computed`.
export function agree(where, stated, computed) {
  if (isObject(stated) && isObject(computed)) {
    for (const name in computed) {
      if (!(name in stated)) throw new Disagreement(`${where}.${name}: it is missing.`);
      agree(`${where}.${name}`, stated[name], computed[name]);
    }
  } else if (Array.isArray(stated) && Array.isArray(computed)) {
    computed.slice(0, stated.length).forEach((each, i) => agree(`${where}[${i}]`, stated[i], each));
    if (stated.length !== computed.length) throw new Disagreement(`${where}: the record has ${stated.length}, but the rules give ${computed.length}.`);
  } else if (stated !== computed) {
    throw new Disagreement(`${where}: the record says ${quoted(stated)}, but the rules give ${quoted(computed)}.`);
  }
}

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (isObject(value)) return `{${Object.keys(value).sort().map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
  return JSON.stringify(value);
}

export const hashOf = (content) => toHex(sha256(utf8(canonical(content))));

export function seedOf(record) {
  shaped(record, { secret: hex(32), players: [{ bytes: hex(16) }] });
  agree("commitment", record.commitment, toHex(sha256(fromHex(record.secret))));
  const seed = sha256(fromHex(record.secret + record.players.map((player) => player.bytes).join("")));
  agree("seed", record.seed, toHex(seed));
  return seed;
}

const slot = (value) => whole()(value ?? 0);
const MOVE = { kind: oneOf("drop", "shuffle", "boost", "hint", "quit", "close"), at_ms: whole(), top: slot, bottom: slot };
const DEALT = {
  bank: { size: whole(6) },
  first_difficulty: whole(6),
  fixed_clock_s: orNull(whole(1, 86400)),
  players: [{ lives: whole(1, 1000), boosts: whole(), hints: whole(), moves: [MOVE] }],
};

// Every player's whole log, each move of which the rules must allow.
export function play(record) {
  const seed = seedOf(record);
  shaped(record, DEALT);
  return record.players.map((player, seat) => {
    const run = new Run(seed, record, player);
    player.moves.forEach((move, number) => {
      const where = `players[${seat}].moves[${number}]`;
      if ((move.kind === "close") !== (number === player.moves.length - 1)) throw new Disagreement(`${where}: a log ends with its one “close”.`);
      try {
        run.apply(move);
      } catch (error) {
        throw error instanceof Foul ? new Disagreement(`${where}: the rules refuse this ${move.kind}, as ${error.message}.`) : error;
      }
    });
    return run;
  });
}

function outcomeOf(run) {
  const order = pick(run.seed, "bank", run.current.level, run.game.bank.size);
  return {
    tries: run.tries.map((each) => {
      const [top, bottom] = deal(run.seed, each);
      const { level, clockS: clock_s, shuffles, wrongDrops: wrong_drops, endedMs: ended_ms, points } = each;
      return { level, clock_s, shuffles, top, bottom, wrong_drops, ended_ms, picture: order[each.found] ?? null, points };
    }),
    result: { score: run.score, level: run.current.level, lives_left: run.lives, ending: run.ending, ended_ms: run.atMs },
  };
}

// Each player's decks, clocks, points and result.
export const checkOutcomes = (record, finals) => agree("players", record.players, finals.map(outcomeOf));

// The checked run of a game for one.
export function playAlone(record) {
  const runs = play(record);
  if (runs.length !== 1) throw new Disagreement(`players: the record has ${runs.length}, but this mode is for one.`);
  checkOutcomes(record, runs);
  return runs[0];
}

export function checkStandardTerms(record) {
  agree("first_difficulty", record.first_difficulty, 8);
  agree("fixed_clock_s", record.fixed_clock_s, null);
}
