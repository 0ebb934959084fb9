// Points, and the multiplier that quick hits build up. The same as combo.py.

/** @import { Space } from "./world.js" */

export const [HITS_A_STEP, MAX_MULTIPLIER] = [10, 8];

/** @param {Space} world */
export const multiplier = (world) => 1 + Math.floor(world.combo / HITS_A_STEP);

/** @param {Space} world */
export const patience = (world) => 104 - 9 * multiplier(world);

/** @type {(world: Space, points: number, emit: Emit) => number} Returns the points with their multiplier. */
export function award(world, points, emit) {
  const before = multiplier(world);
  world.score += points * before;
  world.combo = Math.min(world.combo + 1, HITS_A_STEP * (MAX_MULTIPLIER - 1));
  world.combo_ticks = patience(world);
  world.best_multiplier = Math.max(world.best_multiplier, multiplier(world));
  if (multiplier(world) > before) emit("combo", { multiplier: before + 1 });
  return points * before;
}

/** @param {Space} world */
export function cool(world) {
  if (!world.combo || --world.combo_ticks) return;
  world.combo = Math.max(0, multiplier(world) - 2) * HITS_A_STEP;
  world.combo_ticks = patience(world);
}
