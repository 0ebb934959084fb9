// Each note: [start in s, length in s, Hz, Hz at its end, waveform]

import { between } from "../engine/js/action/canvas.js";
import { ICE, KINDS, SHARD } from "./rules/rocks.js";
import { RAPID, SPREAD } from "./rules/world.js";

/** @typedef {(number | string)[][]} Notes */

const SCALE = [0, 2, 4, 7, 9, 12, 14, 16, 19, 21];
/** @param {number} step */
const pitch = (step) => 330 * 2 ** (SCALE[step % SCALE.length] / 12);
/** @type {(steps: number[], gap: number) => Notes} */
const tune = (steps, gap) => steps.map((step, n) => [n * gap, 0.22, pitch(step), pitch(step), "triangle"]);

/** @type {(hz: number, length: number) => Notes} Falling notes that clash, which is the nearest thing to noise. */
const boom = (hz, length) => [
  [0, length, hz, hz / 4, "triangle"],
  ...[0, 1, 2].map((n) => [n * 0.018, length * 0.7, hz * between(0.7, 2.2), hz / between(3, 6), "sawtooth"]),
];

/** @type {Record<string, (details: any) => Notes>} */
export const SOUNDS = {
  shot: ({ weapon }) => [
    [0, 0.09, (weapon === RAPID ? 1500 : 1050) * between(0.96, 1.04), 260, "square"],
    ...(weapon === SPREAD ? [[0.01, 0.1, 700, 180, "sawtooth"]] : []),
  ],
  burn: () => [[0, 0.2, between(55, 75), 45, "sawtooth"]],
  dent: () => [[0, 0.09, 1700, 1300, "triangle"]],
  break: ({ kind }) => [
    ...boom(420_000 / KINDS[kind].radius + 40, 0.12 + KINDS[kind].radius / 12_000),
    ...([ICE, SHARD].includes(kind) ? [[0.02, 0.2, between(2200, 2900), 2100, "sine"]] : []),
  ],
  blast: () => [...boom(110, 0.9), [0, 0.5, 1400, 90, "sine"]],
  land: () => [[0, 0.25, 70, 190, "sine"]],
  alarm: () => [0, 1, 2].map((n) => [n * 0.3, 0.28, 520, 880, "sawtooth"]),
  bolt: () => [[0, 0.22, 280, 900, "sawtooth"]],
  down: () => [...boom(170, 0.6), [0, 0.5, 1300, 150, "square"]],
  gem: ({ gems }) => [[0, 0.16, 2 * pitch(gems % 6), 2 * pitch(gems % 6), "sine"]],
  gift: () => tune([3, 5, 7, 8], 0.055),
  combo: ({ multiplier }) => tune([multiplier - 1, multiplier + 1], 0.07),
  wave: () => tune([0, 0, 3, 5], 0.12),
  clear: () => tune([0, 2, 3, 5, 7, 8], 0.07),
  pop: () => [...boom(300, 0.25), [0.03, 0.35, 1200, 250, "sine"]],
  crash: () => [...boom(130, 1), [0.05, 0.8, 700, 60, "square"]],
  return: () => [[0, 0.4, 220, 880, "sine"]],
};
