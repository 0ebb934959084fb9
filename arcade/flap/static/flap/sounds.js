// Each note: [start in s, length in s, Hz, Hz at its end, waveform]

const SCALE = [0, 2, 4, 5, 7, 9, 11, 12, 14, 16];
/** @param {number} step */
const pitch = (step) => 392 * 2 ** (SCALE[step % SCALE.length] / 12);
/** @type {(steps: number[], gap: number) => (number | string)[][]} */
const tune = (steps, gap) => steps.map((step, n) => [n * gap, 0.2, pitch(step), pitch(step), "triangle"]);

/** @type {Record<string, (details: any) => (number | string)[][]>} */
export const SOUNDS = {
  flap: () => [
    [0, 0.09, 190, 420, "triangle"],
    [0, 0.02, 1500, 900, "square"],
  ],
  gate: ({ passed }) => tune([passed - 1], 0),
  level: () => tune([0, 2, 4, 7, 9], 0.07),
  fish: ({ streak }) => {
    const hz = 2 * pitch(Math.min(streak, 5));
    return [
      [0, 0.06, hz, hz, "sine"],
      [0.06, 0.14, hz * 1.5, hz * 1.5, "sine"],
    ];
  },
  bubble: () => [[0.15, 0.35, 300, 1200, "sine"]],
  pop: () => [
    [0, 0.07, 900, 200, "square"],
    [0.05, 0.2, 500, 250, "sine"],
  ],
  // A clang, and a miaow.
  crash: () => [
    [0, 0.15, 140, 50, "square"],
    [0, 0.3, 1130, 1100, "triangle"],
    [0.15, 0.14, 560, 880, "sawtooth"],
    [0.27, 0.35, 880, 420, "sawtooth"],
  ],
};
