// What each event sounds like. A note is its start, its length, its first and last pitch, and its waveform.

import { range } from "./maths.js";

/** @typedef {(number | string)[][]} Notes */

/** @type {(pitches: number[], every: number, length: number, wave: string, from?: number) => Notes} */
const run = (pitches, every, length, wave, from = 0) =>
  pitches.map((hz, n) => [from + n * every, length, hz, hz, wave]);

/**
 * Short notes at clashing pitches, in place of noise.
 * @type {(count: number, hz: number, every?: number) => Notes}
 */
const crunch = (count, hz, every = 0.018) =>
  range(count).map((n) => [n * every, 0.07, hz * (1 + ((n * 7) % 5) / 3), hz / 2, "square"]);

/** @type {Record<string, Notes>} */
export const SOUNDS = {
  count: [
    [0, 0.3, 440, 440, "triangle"],
    [0, 0.2, 880, 880, "square"],
  ],
  go: [
    [0, 0.8, 880, 880, "triangle"],
    [0, 0.6, 1320, 1320, "square"],
    [0, 0.7, 90, 360, "sawtooth"],
  ],
  left: [[0, 0.08, 520, 340, "sine"]],
  right: [[0, 0.08, 580, 380, "sine"]],
  jump: [[0, 0.22, 300, 820, "sine"]],
  dive: [[0, 0.24, 560, 170, "sine"]],
  clear: [[0, 0.09, 1320, 1568, "sine"]],
  ring: run([784, 988, 1319], 0.04, 0.16, "triangle"),
  pickup: run([659, 784, 988, 1319, 1568], 0.05, 0.22, "triangle"),
  crash: [[0, 0.35, 150, 40, "triangle"], ...crunch(6, 160)],
  smash: [[0, 0.2, 120, 60, "triangle"], ...crunch(5, 320)],
  struck: [[0, 0.3, 180, 45, "triangle"], [0.02, 0.6, 620, 90, "sawtooth"], ...crunch(4, 240)],
  rammed: [[0, 0.3, 140, 50, "triangle"], ...crunch(3, 130)],
  ram: [
    [0, 0.2, 180, 70, "triangle"],
    [0.08, 0.2, 520, 780, "square"],
  ],
  hit: [...crunch(2, 400), ...run([784, 1175], 0.07, 0.24, "triangle", 0.03)],
  reflect: [
    [0, 0.35, 500, 1250, "sine"],
    [0.03, 0.35, 754, 1880, "sine"],
  ],
  block: [
    [0, 0.5, 1568, 1568, "triangle"],
    [0, 0.4, 2350, 2350, "sine"],
    [0.05, 0.25, 400, 1600, "square"],
  ],
  boost: [
    [0, 0.9, 80, 520, "sawtooth"],
    [0, 0.9, 83, 535, "sawtooth"],
    [0, 0.3, 160, 60, "triangle"],
  ],
  ability: [[0, 0.5, 110, 220, "sawtooth"], ...run([440, 659, 880, 1319], 0.05, 0.3, "triangle")],
  overtake: run([880, 1109], 0.06, 0.14, "square"),
  lead: run([880, 1109, 1319, 1760], 0.06, 0.2, "square"),
  refused: [[0, 0.09, 150, 120, "square"]],
  incoming: [
    [0, 0.1, 988, 988, "square"],
    [0.1, 0.1, 740, 740, "square"],
    [0, 0.2, 494, 370, "sawtooth"],
  ],
  reflectNow: [
    [0, 0.08, 1480, 1480, "square"],
    [0, 0.08, 740, 740, "triangle"],
  ],
  final: [
    ...run([523, 523, 659, 784], 0.1, 0.16, "square"),
    ...run([587, 587, 740, 880, 1175], 0.1, 0.3, "square", 0.45),
  ],
  finish: [...crunch(3, 1800, 0.03), ...run([523, 659, 784, 1047], 0.08, 0.5, "triangle", 0.1)],
  won: [
    ...run([523, 523, 523, 659, 784, 659, 784], 0.13, 0.22, "square"),
    ...run([523, 659, 784, 1047], 0.09, 1.2, "triangle", 0.95),
  ],
  lost: [...run([523, 494, 440], 0.17, 0.3, "triangle"), ...run([392, 494, 587], 0.09, 1, "triangle", 0.55)],
};

/** @type {Notes[]} By spell. */
export const CASTS = [
  [
    [0, 0.4, 70, 190, "sawtooth"],
    [0, 0.25, 130, 60, "triangle"],
  ],
  range(7).map((n) => [n * 0.035, 0.04, 900 + 260 * (n % 3), 1700, "triangle"]),
  [0, 0.11].flatMap((start) => [
    [start, 0.06, 2600, 1300, "square"],
    [start, 0.09, 3300, 3100, "sine"],
  ]),
  [
    [0, 0.4, 880, 1760, "sine"],
    [0, 0.4, 1320, 2640, "triangle"],
  ],
  [
    [0, 0.45, 420, 120, "sawtooth"],
    [0, 0.45, 445, 128, "sine"],
  ],
  [[0, 0.6, 2200, 260, "sawtooth"], ...run([1047, 1319, 1568, 2093], 0.04, 0.25, "triangle")],
  run([466, 440, 330, 311], 0.08, 0.3, "sawtooth"),
];
