// The 4 × 4 grid, as 16 numbers in reading order. 0 is an empty cell.

/** @typedef {"left" | "right" | "up" | "down"} Direction */
/** @typedef {{ from: number[], to: number, tile: number }} Trip One tile, or two that merge, and what they become. */
/** @typedef {{ direction: Direction, grid: number[], points: number, trips: Trip[], isBlocked: boolean }} Shift */

export const SIDE = 4;
export const EMPTY = Array(SIDE * SIDE).fill(0);

const PLACES = [0, 1, 2, 3];
const ROWS = PLACES.map((row) => PLACES.map((column) => row * SIDE + column));
const COLUMNS = PLACES.map((column) => PLACES.map((row) => row * SIDE + column));
// The cells of each line, from the side moved towards.
const LINES = {
  left: ROWS,
  right: ROWS.map((row) => row.toReversed()),
  up: COLUMNS,
  down: COLUMNS.map((column) => column.toReversed()),
};
export const DIRECTIONS = /** @type {Direction[]} */ (Object.keys(LINES));

/**
 * A move, before its new tile.
 * @param {number[]} before
 * @param {Direction} direction
 * @returns {Shift}
 */
export function shift(before, direction) {
  const grid = [...EMPTY];
  const trips = [];
  let points = 0;
  for (const line of LINES[direction]) {
    const waiting = line.filter((cell) => before[cell]);
    for (const to of line) {
      if (!waiting.length) break;
      const from = waiting.splice(0, before[waiting[0]] === before[waiting[1]] ? 2 : 1);
      grid[to] = before[from[0]] * from.length;
      if (from.length === 2) points += grid[to];
      trips.push({ from, to, tile: grid[to] });
    }
  }
  return { direction, grid, points, trips, isBlocked: !differences(before, grid).length };
}

/** @param {number[]} grid */
export function isStuck(grid) {
  return !grid.includes(0) && DIRECTIONS.every((direction) => shift(grid, direction).isBlocked);
}

/**
 * The cell of the one new tile by which `after` differs, or null if it differs otherwise.
 * @param {number[]} before
 * @param {number[]} after
 */
export function newCell(before, after) {
  const [cell, ...others] = differences(before, after);
  return before[cell] === 0 && after[cell] <= 4 && !others.length ? cell : null;
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
export function differences(a, b) {
  return [...a.keys()].filter((cell) => a[cell] !== b[cell]);
}
