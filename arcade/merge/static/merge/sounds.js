// Each note: [start in s, length in s, Hz, Hz at its end, waveform]

/** @typedef {[number, number, number, number, OscillatorType][]} Notes */

const PENTATONIC = [0, 2, 4, 7, 9];

/**
 * A larger tile rings higher, on a scale in which any notes sound well together.
 * @param {number} tile
 */
function pitch(tile) {
  const step = Math.log2(tile) - 2;
  return 262 * 2 ** (Math.floor(step / 5) + PENTATONIC[step % 5] / 12);
}

/** @type {Notes} */
export const SLIDE = [[0, 0.06, 240, 150, "sine"]];
/** @type {Notes} */
export const BLOCKED = [[0, 0.08, 110, 70, "triangle"]];

/**
 * @param {number[]} tiles
 * @returns {Notes}
 */
export function merges(tiles) {
  const pitches = [...new Set(tiles)].map(pitch).sort((a, b) => a - b);
  return pitches.flatMap((hz, n) => [
    [0.045 * n, 0.04, hz * 0.6, hz, "sine"],
    [0.045 * n + 0.03, 0.2, hz, hz, "triangle"],
  ]);
}

/**
 * A run up the scale, which is longer for a larger tile.
 * @param {number} tile
 * @returns {Notes}
 */
export function fanfare(tile) {
  const length = Math.log2(tile) - 3;
  return Array.from({ length }, (_, n) => {
    const hz = pitch(2 ** (n + 7));
    return [0.15 + 0.07 * n, n === length - 1 ? 0.6 : 0.15, hz, hz, "triangle"];
  });
}
