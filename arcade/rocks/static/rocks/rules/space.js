// The field, which wraps at its edges, and directions on it. The same as space.py.

export const [WIDTH, HEIGHT, HEADINGS] = [76_800, 57_600, 180];
const SCALE = 1000;
const QUARTER = [
  0, 35, 70, 105, 139, 174, 208, 242, 276, 309, 342, 375, 407, 438, 469, 500, 530, 559, 588, 616, 643, 669, 695, 719,
  743, 766, 788, 809, 829, 848, 866, 883, 899, 914, 927, 940, 951, 961, 970, 978, 985, 990, 995, 998, 999, 1000,
];
const HALF = [...QUARTER, ...QUARTER.slice(1, -1).reverse()];
const SINES = [...HALF, ...HALF.map((sine) => -sine)];

/** @type {(number: number, by: number) => number} As Python's %, which is never below 0. */
export const wrapped = (number, by) => ((number % by) + by) % by;

/** @type {(number: number, by: number) => number} */
export const divided = (number, by) => Math.trunc(number / by) || 0;

/** @type {(across: number, down: number) => number} */
export const lengthOf = (across, down) => Math.floor(Math.sqrt(across ** 2 + down ** 2));

/** @type {(x: number, y: number, heading: number) => [number, number]} */
export function turned(x, y, heading) {
  const [sine, cosine] = [SINES[wrapped(heading, HEADINGS)], SINES[wrapped(heading + HEADINGS / 4, HEADINGS)]];
  return [divided(x * cosine - y * sine, SCALE), divided(x * sine + y * cosine, SCALE)];
}

/** @type {(across: number, down: number) => [number, number]} */
export const offset = (across, down) => [
  wrapped(across + WIDTH / 2, WIDTH) - WIDTH / 2,
  wrapped(down + HEIGHT / 2, HEIGHT) - HEIGHT / 2,
];

/** @type {(across: number, down: number, reach: number) => boolean} */
export function isWithin(across, down, reach) {
  const [x, y] = offset(across, down);
  return x * x + y * y < reach * reach;
}
