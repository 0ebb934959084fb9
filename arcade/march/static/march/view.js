// From the road to the screen, whose middle is at 0.

import { WIDTH } from "./road.js";

export const [NARROWEST, HEIGHT] = [400, 600];
/** The road's width where the squad is. */
export const ROAD_UNITS = 376;
export const [SKYLINE, FARTHEST, NEAREST] = [118, 24_000, -1400];
const [VANISHING, BASELINE, DEPTH] = [22, 505, 6000];

/**
 * @param {number} x
 * @param {number} z
 */
export function project(x, z) {
  const scale = DEPTH / (DEPTH + z);
  return { x: (x / WIDTH - 0.5) * ROAD_UNITS * scale, y: VANISHING + (BASELINE - VANISHING) * scale, scale };
}

/**
 * Draws with 0, 0 at that place on the road, and at its scale.
 * @param {CanvasRenderingContext2D} pen
 * @param {number} x
 * @param {number} z
 * @param {() => void} draw
 */
export function standing(pen, x, z, draw) {
  const spot = project(x, z);
  pen.save();
  pen.translate(spot.x, spot.y);
  pen.scale(spot.scale, spot.scale);
  draw();
  pen.restore();
}
