// All that is random in a game follows from its seed, as docs/records.md gives it.

import { hmac, toHex, utf8 } from "./sha256.js";

/**
 * A whole number from 0 to n - 1.
 * @param {Uint8Array} seed
 * @param {string} label
 * @param {number} i
 * @param {number} n
 */
export const draw = (seed, label, i, n) => Number(BigInt(`0x${toHex(hmac(seed, utf8(`${label}:${i}`)))}`) % BigInt(n));

/**
 * The first k items of a Fisher–Yates shuffle of 0 … n - 1.
 * @param {Uint8Array} seed
 * @param {string} label
 * @param {number} k
 * @param {number} n
 */
export function pick(seed, label, k, n) {
  /** @type {Map<number, number>} */
  const swapped = new Map();
  return Array.from({ length: k }, (_, i) => {
    const j = i + draw(seed, label, i, n - i);
    const taken = swapped.get(j) ?? j;
    swapped.set(j, swapped.get(i) ?? i);
    return taken;
  });
}
