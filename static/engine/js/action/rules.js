// The same rules as engine/action/rules.py, for the live board, for Verify and for replays.

import { Foul } from "../rules.js";
import { draw } from "../seeds.js";

export const TICK_MS = 25;
export const CHUNK_TICKS = 20;
export const CHUNK_MS = TICK_MS * CHUNK_TICKS;
const MAX_LATE_MS = 5500;
const MAX_SILENT_CHUNKS = 40;
const MAX_CHUNKS = 1200;
const MAX_PAUSE_MS = 600_000;
const RESUME_MS = 1500;
const TICK_NAMES = Array.from({ length: CHUNK_TICKS }, (_, tick) => `t${tick}`);

/**
 * @template W
 * @typedef {object} Play
 * @property {Uint8Array} seed
 * @property {W} world
 * @property {number[]} controls Of the last chunk.
 * @property {number} pauses
 * @property {number} chunk
 * @property {number} origin_ms
 * @property {number} silent
 * @property {boolean} is_paused
 * @property {number} at_ms
 * @property {string} ending
 */

/**
 * Plays one tick, in place.
 * @template {World} W
 * @param {ActionRules<W>} rules
 * @param {W} world
 * @param {number} control
 * @param {number} die Of the tick's chunk.
 * @param {Emit} [emit]
 */
export function playTick(rules, world, control, die, emit = () => {}) {
  if (world.ending) return world;
  const { tick } = world;
  rules.tick(world, control, (salt, n) => roll(die, tick, salt, n), emit);
  world.tick++;
  return world;
}

/**
 * @param {number} die
 * @param {number} tick
 * @param {number} salt
 * @param {number} n
 */
function roll(die, tick, salt, n) {
  let mixed = die ^ Math.imul(tick, 0x9e3779b1) ^ Math.imul(salt, 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x7feb352d);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b);
  return ((mixed ^ (mixed >>> 16)) >>> 0) % n;
}

/** @param {Play<unknown>} play */
export const dieOf = ({ seed, chunk }) => draw(seed, "die", chunk, 2 ** 32);

/** @param {Play<unknown>} play */
const chunkEndsMs = (play) => play.origin_ms + (play.chunk + 1) * CHUNK_MS;

/** @param {Play<unknown>} play */
function nextDeadline(play) {
  if (play.ending) return null;
  return play.is_paused ? play.at_ms + MAX_PAUSE_MS : chunkEndsMs(play) + MAX_LATE_MS;
}

/**
 * The rules of a game's log, which its module exports as `verify`.
 * @template {World} W
 * @param {ActionRules<W>} rules
 * @returns {Rules<Play<W>>}
 */
export function logRules(rules) {
  /** @type {(play: Play<W>, changes: Record<string, number>, at_ms: number, silent: number) => Play<W>} */
  const playChunk = (play, changes, at_ms, silent) => {
    const [world, die, chunk] = [structuredClone(play.world), dieOf(play), play.chunk + 1];
    let control = 0;
    const controls = TICK_NAMES.map((name) => {
      control = changes[name] ?? control;
      playTick(rules, world, control, die);
      return control;
    });
    const ending = world.ending || (chunk === MAX_CHUNKS ? "time" : "");
    return { ...play, world, controls, chunk, silent, at_ms, ending };
  };

  /** @type {(play: Play<W>, at_ms: number) => Play<W>} */
  const paused = (play, at_ms) => ({ ...play, is_paused: true, pauses: play.pauses - 1, at_ms });

  /** @type {(before: Play<W>, toMs: number) => Play<W>} */
  const advance = (before, toMs) => {
    let play = before;
    for (let due = nextDeadline(play); due !== null && due <= toMs; due = nextDeadline(play)) {
      if (play.is_paused || play.silent === MAX_SILENT_CHUNKS) play = { ...play, ending: "idle", at_ms: due };
      else play = play.pauses ? paused(play, due) : playChunk(play, {}, due, play.silent + 1);
    }
    return play;
  };

  /** @type {(play: Play<W>, changes: Record<string, number>, at_ms: number) => Play<W>} */
  const takeInputs = (play, changes, at_ms) => {
    for (const [name, control] of Object.entries(changes)) {
      const isKnown = Number.isInteger(control) && control >= 0 && control < rules.controlCount;
      if (!isKnown || !TICK_NAMES.includes(name)) throw new Foul("unknown_move");
    }
    if (play.is_paused) throw new Foul("paused");
    if (at_ms < chunkEndsMs(play)) throw new Foul("early");
    return playChunk(play, changes, at_ms, 0);
  };

  return {
    version: rules.version ?? 1,
    begin: (seed, terms) => ({
      ...{ seed, world: rules.firstWorld(), controls: [], pauses: terms.pauses ?? 0 },
      ...{ chunk: 0, origin_ms: 0, silent: 0, is_paused: false, at_ms: 0, ending: "" },
    }),
    apply(before, { kind, at_ms, ...args }) {
      if (at_ms < before.at_ms) throw new Foul("out_of_order");
      const play = advance(before, at_ms);
      if (kind === "close") return play.ending ? play : { ...play, at_ms, ending: "closed" };
      if (play.ending) throw new Foul("over");
      if (kind === "quit") return { ...play, at_ms, ending: "quit" };
      if (kind === "inputs") return takeInputs(play, args, at_ms);
      if (!["pause", "resume"].includes(kind) || Object.keys(args).length) throw new Foul("unknown_move");
      if (kind === "pause" && play.pauses && !play.is_paused) return paused(play, at_ms);
      if (kind === "pause" || !play.is_paused) throw new Foul("no_pause");
      return { ...play, is_paused: false, origin_ms: at_ms + RESUME_MS - play.chunk * CHUNK_MS, at_ms };
    },
    standing: ({ world, at_ms, ending }) => ({ score: world.score, lives: 0, at_ms, ending }),
    nextDeadline,
    advance,
  };
}
