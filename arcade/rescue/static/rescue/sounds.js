// Each note: [start in s, length in s, Hz, Hz at its end, waveform]

import { BALL, GOLD, HERO, IMP, LAVA, OGRE, STONE, WATER } from "./tower.js";

/** @typedef {[number, number, number, number, OscillatorType][]} Notes */

/**
 * @param {number[]} pitches
 * @param {number} gapS
 * @param {number} lengthS
 * @param {number} bend What the pitch of each is multiplied by while it sounds.
 * @param {OscillatorType} waveform
 * @returns {Notes}
 */
const run = (pitches, gapS, lengthS, bend, waveform) =>
  pitches.map((hz, n) => [n * gapS, lengthS, hz, hz * bend, waveform]);

const COINS = run([2093, 2637, 1976, 3136, 2349, 2794, 2093], 0.05, 0.09, 1, "sine");
const HISS = run([5200, 6900, 4700, 7700, 5900, 6400, 4300, 7100, 5500], 0.045, 0.2, 0.6, "sawtooth");
const THUD = run([130], 0, 0.14, 0.4, "triangle");
const YELP = run([220, 330], 0.1, 0.28, 0.3, "sawtooth");
const SIGH = run([330, 311, 294, 247], 0.17, 0.26, 0.96, "triangle");

/** @type {Notes} */
export const PULL = [
  [0, 0.1, 700, 1900, "triangle"],
  [0.08, 0.14, 2400, 2400, "sine"],
];
export const TICK = run([1100], 0, 0.05, 1, "sine");
export const NEW_LEVEL = run([392, 587], 0.07, 0.12, 1, "triangle");

/** By what lands. */
export const LANDINGS = {
  [GOLD]: COINS,
  [WATER]: run([420, 610, 350, 720, 500, 660], 0.055, 0.07, 1.9, "sine"),
  [LAVA]: run([110, 85, 140, 95], 0.1, 0.15, 1.8, "sine"),
  [STONE]: run([190, 150, 210, 130], 0.05, 0.05, 0.5, "square"),
  [HERO]: THUD,
  [IMP]: run([880, 990, 840], 0.07, 0.06, 1.2, "square"),
  [OGRE]: [...THUD, ...run([82, 73], 0.14, 0.22, 0.8, "sawtooth")],
  [BALL]: [...THUD, ...run([620, 931], 0, 0.2, 0.98, "square")],
};

/** By what meets. */
export const REACTIONS = {
  [WATER | LAVA]: HISS,
  [WATER | IMP]: [...HISS, ...run([1200], 0, 0.4, 0.25, "triangle")],
  [LAVA | OGRE]: YELP,
  [BALL | OGRE]: [...THUD, ...YELP],
  [BALL | IMP]: [...THUD, ...YELP],
  [HERO | GOLD]: COINS,
};

/** @type {Record<string, Notes>} */
export const OUTCOMES = {
  won: [...run([523, 659, 784, 1047], 0.085, 0.16, 1, "triangle"), [0.36, 0.5, 1319, 1319, "triangle"]],
  burnt: [...HISS, ...run([900], 0, 0.6, 0.15, "sawtooth")],
  spiked: [...THUD, ...run([1568, 1319, 1568, 1319], 0.13, 0.1, 1.1, "sine")],
  caught: [...THUD, ...run([120, 105, 90], 0.17, 0.15, 0.7, "sawtooth")],
  melted: SIGH,
  stuck: SIGH,
  late: SIGH,
};
