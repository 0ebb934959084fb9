// Outlined shapes, for art that is drawn in code.

/** @import { Pen } from "./canvas.js" */

export const INK = "#33203c";
export const TURN = 2 * Math.PI;

/**
 * @param {Pen} pen
 * @param {string} path As in SVG.
 * @param {string | CanvasGradient | null} fill
 * @param {number} line
 */
export function shape(pen, path, fill, line = 2, colour = INK) {
  const outline = new Path2D(path);
  Object.assign(pen, {
    fillStyle: fill ?? INK,
    strokeStyle: colour,
    lineWidth: line,
    lineJoin: "round",
    lineCap: "round",
  });
  if (fill) pen.fill(outline);
  if (line) pen.stroke(outline);
}

/** @type {(x: number, y: number, across: number, down?: number) => string} */
export const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;

/** @type {(x: number, y: number, width: number, height: number, corner?: number) => string} */
export const box = (x, y, width, height, r = 0) =>
  `M${x + r} ${y}h${width - 2 * r}q${r} 0 ${r} ${r}v${height - 2 * r}q0 ${r} ${-r} ${r}` +
  `h${2 * r - width}q${-r} 0 ${-r} ${-r}v${2 * r - height}q0 ${-r} ${r} ${-r}z`;

/**
 * @param {Pen} pen
 * @param {[number, number, number, number]} line
 * @param {string[]} colours Evenly spaced.
 */
export function gradient(pen, line, colours) {
  const made = pen.createLinearGradient(...line);
  for (const [n, colour] of colours.entries()) made.addColorStop(n / (colours.length - 1), colour);
  return made;
}

/** @type {(n: number) => number} The same for the same n, from 0 to 1. */
export const scatter = (n) => Math.abs(Math.sin(n * 12.9898) * 43758.5453) % 1;
