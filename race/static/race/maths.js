// Small sums that the picture needs everywhere.

export const TAU = 2 * Math.PI;

/** @type {(value: number, min?: number, max?: number) => number} */
export const clamp = (value, min = 0, max = 1) => Math.max(min, Math.min(max, value));

/** @type {(from: number, to: number, part: number) => number} */
export const lerp = (from, to, part) => from + (to - from) * part;

/**
 * Moves a value towards a target, equally fast at any frame rate.
 * @type {(value: number, target: number, rate: number, seconds: number) => number}
 */
export const ease = (value, target, rate, seconds) => lerp(target, value, Math.exp(-rate * seconds));

/** @type {(part: number) => number} */
export const smooth = (part) => clamp(part) ** 2 * (3 - 2 * clamp(part));

/** @type {(count: number) => number[]} */
export const range = (count) => [...Array(count).keys()];

/**
 * From 0 to 1, and always the same for the same whole numbers.
 * @type {(first: number, second?: number) => number}
 */
export function noise(first, second = 0) {
  let x = Math.imul(first + 71, 0x27d4eb2d) ^ Math.imul(second + 13, 0x165667b1);
  x = Math.imul(x ^ (x >>> 15), 0x2c1b3c6d);
  x = Math.imul(x ^ (x >>> 13), 0x297a2d39);
  return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
}
