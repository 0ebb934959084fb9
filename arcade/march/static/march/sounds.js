// Each note: [start in s, length in s, Hz, Hz at its end, waveform]

/** @type {(semitones: number[], gap: number, length?: number) => (number | string)[][]} */
const tune = (semitones, gap, length = 0.18) =>
  semitones.map((each, n) => [n * gap, length, 392 * 2 ** (each / 12), 392 * 2 ** (each / 12), "triangle"]);

/** @type {Record<string, (details: any) => (number | string)[][]>} */
export const SOUNDS = {
  // The volleys are the march's drum.
  volley: ({ tick }) => [tick % 24 ? [0, 0.025, 260, 180, "sine"] : [0, 0.07, 130, 60, "sine"]],
  raised: ({ left }) => tune([Math.max(-12, Math.min(24, left))], 0, 0.06),
  hit: () => [[0, 0.04, 520, 300, "triangle"]],
  beaten: () => [[0, 0.12, 700, 140, "square"]],
  gain: () => tune([0, 4, 7, 12], 0.045),
  loss: () => [[0, 0.28, 260, 90, "sawtooth"]],
  armed: () => [
    [0, 0.3, 330, 1320, "triangle"],
    [0, 0.08, 150, 60, "square"],
  ],
  king: () => tune([-17, -16, -17, -23], 0.22, 0.3),
  thrown: () => [[0, 1, 1500, 500, "sine"]],
  blast: () => [[0, 0.4, 120, 30, "sawtooth"]],
  won: () => tune([0, 0, 7, 4, 7, 12, 16], 0.1, 0.25),
};
