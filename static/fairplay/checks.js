// What the verifiers of all modes share: shapes, comparison, and playing a record's runs again.

import { gettext } from "../engine/js/gettext.js";
import { Fold, Foul } from "../engine/js/rules.js";
import { fromHex, sha256, toHex, utf8 } from "../engine/js/sha256.js";

// Its text is translated, so it takes values as `gettext` does, and cannot be a template literal.
export class Disagreement extends Error {
  constructor(text, values = {}) {
    super(gettext(text, values));
  }
}

export const refusal = (where, { kind }, foul) => new Disagreement("{where}: the rules refuse this {kind} ({why}).", { where, kind, why: gettext(foul.message) });

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const quoted = (value) => JSON.stringify(value ?? null).slice(0, 70);

// A shape is a test of one value, a list of one shape, or an object of shapes.
export const whole = (least = 0, most = Number.MAX_SAFE_INTEGER) => (value) => Number.isInteger(value) && value >= least && value <= most;
export const oneOf = (...allowed) => (value) => allowed.includes(value);
export const orNull = (test) => (value) => value === null || test(value);
export const listOf = (shape, value) => (Array.isArray(value) && !value.length ? () => true : [shape]);
export const hex = (bytes) => (value) => typeof value === "string" && new RegExp(`^[0-9a-f]{${2 * bytes}}$`).test(value);

export function shaped(value, shape, where = "") {
  const fits = typeof shape === "function" ? shape(value) : Array.isArray(shape) ? Array.isArray(value) && value.length : isObject(value);
  if (!fits) throw new Disagreement("{where}: {value} cannot stand here.", { where, value: quoted(value) });
  if (Array.isArray(shape)) value.forEach((each, i) => shaped(each, shape[0], `${where}[${i}]`));
  else if (isObject(shape)) for (const name in shape) shaped(value[name], shape[name], where ? `${where}.${name}` : name);
}

// Names the first difference, in the order of `computed`.
export function agree(where, stated, computed) {
  if (isObject(stated) && isObject(computed)) {
    for (const name in computed) {
      if (!(name in stated)) throw new Disagreement("{where}: it is missing.", { where: `${where}.${name}` });
      agree(`${where}.${name}`, stated[name], computed[name]);
    }
  } else if (Array.isArray(stated) && Array.isArray(computed)) {
    computed.slice(0, stated.length).forEach((each, i) => agree(`${where}[${i}]`, stated[i], each));
    if (stated.length !== computed.length) throw new Disagreement("{where}: the record has {stated}, but the rules give {computed}.", { where, stated: stated.length, computed: computed.length });
  } else if (stated !== computed) {
    throw new Disagreement("{where}: the record says {stated}, but the rules give {computed}.", { where, stated: quoted(stated), computed: quoted(computed) });
  }
}

function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (isObject(value)) return `{${Object.keys(value).sort().map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
  return JSON.stringify(value);
}

export const hashOf = (content) => toHex(sha256(utf8(canonical(content))));

// A free game that deals again what was dealt before, so its player's bytes are not in the seed.
export const isRepeated = ({ mode }) => mode === "ghost" || mode === "puzzle";

export function seedOf(record, word = "") {
  shaped(record, { secret: hex(32), players: [{ bytes: hex(16) }] });
  agree("commitment", record.commitment, toHex(sha256(fromHex(record.secret))));
  if (isRepeated(record)) shaped(record, { seed_bytes: (value) => typeof value === "string" && /^([0-9a-f]{32})+$/.test(value) });
  const added = isRepeated(record) ? record.seed_bytes : record.players.map((player) => player.bytes).join("");
  const seed = sha256(fromHex(record.secret + added + word));
  agree("seed", record.seed, toHex(seed));
  return seed;
}

const MOVE = { kind: (value) => typeof value === "string", at_ms: whole() };

// The rules of a game of scores, with the checks that another game may replace.
export const refereeOf = (rules) => ({
  modes: {},
  playMs: 180000,
  checkShape(record) {
    if (!rules) throw new Disagreement("game: this site has no game {game}.", { game: quoted(record.game) });
    shaped(record, rules.places ? { terms: {}, moves: [MOVE] } : { terms: {}, players: [{ moves: [MOVE] }] });
    agree("rules_version", record.rules_version, rules.version);
    if (rules.problemOf?.(record)) throw new Disagreement(rules.problemOf(record));
  },
  termsOf: (record) => record.terms,
  outcome(state, seat) {
    const { score, ending, at_ms } = rules.standing(state, seat);
    return { result: { score, ending, ended_ms: at_ms } };
  },
  isCustom: () => false,
  isAssisted: () => false,
  checkDaily() {},
  // Each seat's tickets in a match.
  stakeOf: (record) => Math.floor(record.match.pot_units / 1e6 / record.players.length),
  ...rules,
});

export const begin = (game, seed, record, player) => new Fold(game, game.begin(seed, game.termsOf(record), player));

// Every player's whole log, each move of which the rules must allow.
export function play(record, game) {
  const seed = seedOf(record);
  game.checkShape(record);
  return record.players.map((player, seat) => addAll(begin(game, seed, record, player), player.moves, `players[${seat}].moves`));
}

// The last state of the checked log that all seats share.
export function playTogether(record, game) {
  const seed = seedOf(record);
  game.checkShape(record);
  const { state } = addAll(begin(game, seed, record, record.players), record.moves, "moves");
  agree("players", record.players, record.players.map((_, seat) => game.outcome(state, seat)));
  return state;
}

function addAll(fold, moves, name) {
  moves.forEach((move, number) => {
    const where = `${name}[${number}]`;
    if ((move.kind === "close") !== (number === moves.length - 1)) throw new Disagreement("{where}: a log ends with its one “close”.", { where });
    try {
      fold.add(move);
    } catch (error) {
      throw error instanceof Foul ? refusal(where, move, error) : error;
    }
  });
  return fold;
}

// All that the record says of each player, besides the moves.
export const checkOutcomes = (record, folds) => agree("players", record.players, folds.map(({ rules, state }) => rules.outcome(state)));

// The checked log of a game for one.
export function playAlone(record, game) {
  const folds = play(record, game);
  if (folds.length !== 1) throw new Disagreement("players: the record has {count}, but this mode is for one.", { count: folds.length });
  checkOutcomes(record, folds);
  return folds[0];
}
