// A course: rows of nine cells, laid out from one number. Distances are millimetres.

export const LANES = 9;
export const [EMPTY, LOW, HIGH, WALL, RING] = [0, 1, 2, 3, 4];
// A power-up floats above the lane. With SUNK added it hangs below it.
export const [RESET, BURST, LEGEND, SUNK] = [5, 6, 7, 3];
const [FIRST_ROW, FINAL_STRAIGHT] = [90_000, 110_000];
const POWER_UPS_EVERY = 7;

const MAPS = [
  {
    length: 2_700_000,
    speed: 1500,
    gap: 46_000,
    gates: 12,
    cells: [EMPTY, EMPTY, EMPTY, EMPTY, LOW, LOW, HIGH, WALL, RING, RING],
  },
  {
    length: 2_450_000,
    speed: 1400,
    gap: 38_000,
    gates: 6,
    cells: [EMPTY, EMPTY, EMPTY, WALL, WALL, WALL, WALL, WALL, HIGH, RING],
  },
  {
    length: 3_000_000,
    speed: 1700,
    gap: 44_000,
    gates: 50,
    cells: [EMPTY, EMPTY, LOW, LOW, LOW, HIGH, HIGH, HIGH, WALL, RING],
  },
];

/** @typedef {{ z: number, cells: number[] }} Row */
/** @typedef {{ key: number, map: number, length: number, speed: number, rows: Row[] }} Course */

/** @type {(key: number, first: number, second: number, sides: number) => number} */
export function roll(key, first, second, sides) {
  let x = (key + Math.imul(first, 0x9e3779b1) + Math.imul(second, 0x85ebca6b)) | 0;
  x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
  x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return ((x ^ (x >>> 16)) >>> 0) % sides;
}

/**
 * The last row is empty, and never reached.
 * @type {(key: number) => Course}
 */
export function layOut(key) {
  const map = key % MAPS.length;
  const { length, speed, gap } = MAPS[map];
  /** @type {Row[]} */
  const rows = [];
  for (let z = FIRST_ROW; z < length - FINAL_STRAIGHT; z += gap + roll(key, rows.length, 20, Math.floor(gap / 3))) {
    rows.push({ z, cells: cellsOf(key, MAPS[map], rows.length) });
  }
  return { key, map, length, speed, rows: [...rows, { z: 10 * length, cells: across(EMPTY) }] };
}

/** @type {(cell: number) => number[]} */
const across = (cell) => Array(LANES).fill(cell);

/** @type {(key: number, plan: typeof MAPS[0], row: number) => number[]} */
function cellsOf(key, plan, row) {
  if (row < 2) return across(LOW + row);
  if (row % POWER_UPS_EVERY === 4) return powerUps(key, row);
  if (roll(key, row, 21, 100) < plan.gates) return across(LOW + roll(key, row, 22, 2));
  const cells = across(EMPTY);
  let before = EMPTY;
  for (const lane of roll(key, row, 23, 2) ? cells.keys() : [...cells.keys()].reverse()) {
    const cell = plan.cells[roll(key, row, lane, plan.cells.length)];
    before = cell === WALL && before === WALL ? EMPTY : cell;
    cells[lane] = before;
  }
  return cells;
}

/** @type {(key: number, row: number) => number[]} */
function powerUps(key, row) {
  const offset = roll(key, row, 24, 3);
  return across(EMPTY).map((_, lane) => {
    const kind = Math.floor(row / POWER_UPS_EVERY) === 3 ? LEGEND : RESET + roll(key, row, lane, 2);
    return lane % 3 === offset ? kind + SUNK * roll(key, row, 10 + lane, 2) : EMPTY;
  });
}
