// What obstacles have on every map: amber arrows up to jump, blue arrows down to dive, and a red cross to go round.

import { INK, oval, RED, WHITE } from "./paths.js";

/** @import { Shape } from "../picture.js" */

export const [AMBER, AZURE] = ["#ffb81f", "#22c3ff"];

/** @type {Shape[]} */
export const JUMP_SIGN = [[WHITE, "M0-150 52-98H22V-52H-22V-98H-52Z"]];
/** @type {Shape[]} */
export const DIVE_SIGN = [[WHITE, "M0-252 52-304H22V-350H-22V-304H-52Z"]];
/** @type {Shape[]} */
export const WALL_SIGN = [
  [RED, oval(0, -250, 62)],
  [INK, "M-26-276 26-224M26-276-26-224", 27],
  [WHITE, "M-26-276 26-224M26-276-26-224", 17],
];
