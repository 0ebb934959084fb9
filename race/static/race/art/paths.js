// SVG path data for common shapes, and the site's colours.

import { range, TAU } from "../maths.js";

export const [INK, WHITE, GOLD, RED, GREEN] = ["#1a1140", "#ffffff", "#ffd23f", "#ff4d5e", "#5ce888"];
/** By affinity. */
export const COLOURS = ["#ff8a3d", "#7df0a8", "#4fd8ff", "#ffe14d", "#c67bff"];

/** @type {(points: number[][]) => string} */
export const polygon = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join(" ")}Z`;

/** @type {(x: number, y: number, across: number, down?: number) => string} */
export const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 1 ${2 * across} 0a${across} ${down} 0 1 1 ${-2 * across} 0Z`;

/** @type {(x: number, y: number, outer: number, inner: number, tips?: number) => string} */
export const star = (x, y, outer, inner, tips = 5) =>
  polygon(
    range(2 * tips).map((n) => {
      const [angle, radius] = [(TAU * n) / (2 * tips), n % 2 ? inner : outer];
      return [x + radius * Math.sin(angle), y - radius * Math.cos(angle)];
    }),
  );

/**
 * Marks a path that is drawn together with its mirror image.
 * @type {(path: string) => string}
 */
export const pair = (path) => `|${path}`;
