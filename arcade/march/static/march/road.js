// The same as road.py.

/** @typedef {{ kind: number, x: number, z: number, left: number, each: number, full: number }} Thing */

export const [WIDTH, HORIZON, ROW_TICKS] = [6400, 12_000, 60];
export const STAGE = "gmgmcmgsmgbcmgmmk...g";
export const [ADD, TIMES, HALF, MOB, BRUTE, CRATE, SAW, KING] = [0, 1, 2, 3, 4, 5, 6, 7];
export const GATES = [ADD, TIMES, HALF];
export const ENEMIES = [MOB, BRUTE, KING];
export const REACHES = [1600, 1600, 1600, 650, 550, 450, 600, 1100];
export const SPEEDS = [70, 70, 70, 85, 75, 70, 70, 30];
export const SIDESTEPS = [0, 0, 0, 9, 14, 0, 0, 8];
const { floor, max } = Math;

/** @type {(number: number, roll: Roll) => Thing[]} */
export function rowOf(number, roll) {
  const [stage, letter] = [floor(number / STAGE.length), STAGE[number % STAGE.length]];
  const [health, bite] = [40 + 34 * number + 2 * number ** 2 + floor(number ** 3 / 8), 4 + number];
  const [side, x] = [roll(0, 2), 900 + 100 * roll(1, 47)];
  const spots = [1200 + 100 * roll(2, 9), 4400 + 100 * roll(3, 9)];
  const [near, far] = side ? spots : spots.reverse();
  if (letter === "g") return gates(number, side, roll);
  if (letter === "m" && stage && roll(4, 2))
    return [near, far].map((spot) => thing(MOB, spot, (health * 2) / 3, (bite * 2) / 3));
  if (letter === "m") return [thing(MOB, x, health, bite)];
  if (letter === "c") return [thing(CRATE, near, (health * 3) / 4, 3), thing(MOB, far, health / 2, bite / 2)];
  if (letter === "s") return (stage > 1 ? [near, far] : [x]).map((spot) => thing(SAW, spot, 1, 1));
  if (letter === "b") return [thing(BRUTE, x, 2 * health, 2 * bite)];
  return letter === "k" ? [thing(KING, WIDTH / 2, 7 * health, 4 * bite)] : [];
}

/** @type {(number: number, side: number, roll: Roll) => Thing[]} */
function gates(number, side, roll) {
  const [gain, loss] = [2 + roll(2, 5), -4 - roll(3, 8 + floor(number / 4))];
  const choice = number % STAGE.length === 6 ? 2 : number < 9 ? 0 : floor(roll(4, 3) / 2);
  const kinds = [
    [ADD, ADD],
    [ADD, HALF],
    [TIMES, ADD],
  ][choice];
  const amounts = [
    [gain, loss],
    [loss, 0],
    [0, gain + 6],
  ][choice];
  return amounts.map((left, n) => ({
    kind: kinds[n],
    x: WIDTH / 4 + (WIDTH / 2) * (n ^ side),
    z: HORIZON,
    left,
    each: 1,
    full: left,
  }));
}

/** @type {(kind: number, x: number, health: number, bite: number) => Thing} Both are rounded down. */
function thing(kind, x, health, bite) {
  const each = max(1, floor(floor(health) / floor(bite)));
  return { kind, x, z: HORIZON, left: each * floor(bite), each, full: each * floor(bite) };
}
