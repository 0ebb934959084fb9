// Outlined shapes, in the one style that all the art shares.

/** @typedef {CanvasRenderingContext2D} Pen */

export const INK = "#1a1140";
export const TURN = 2 * Math.PI;
/** @type {Map<string, Path2D>} */
const paths = new Map();

/**
 * @param {Pen} pen
 * @param {string} outline As an SVG path. It is cached, so it must be a constant.
 * @param {string} fill Empty for a line.
 * @param {number} width Of the line around it.
 * @param {string} stroke
 */
export function shape(pen, outline, fill, width = 1.6, stroke = INK) {
  const path = paths.get(outline) ?? new Path2D(outline);
  paths.set(outline, path);
  if (fill) {
    pen.fillStyle = fill;
    pen.fill(path);
  }
  if (!width) return;
  pen.lineWidth = width;
  pen.strokeStyle = stroke;
  pen.stroke(path);
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string | CanvasGradient} fill
 * @param {number} width Of the line around it.
 */
export function disc(pen, x, y, radius, fill, width = 0) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fillStyle = fill;
  pen.fill();
  if (!width) return;
  pen.lineWidth = width;
  pen.strokeStyle = INK;
  pen.stroke();
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} colour As #rrggbbaa.
 */
export function glow(pen, x, y, radius, colour) {
  const light = pen.createRadialGradient(x, y, 0, x, y, radius);
  light.addColorStop(0, colour);
  light.addColorStop(1, `${colour.slice(0, 7)}00`);
  disc(pen, x, y, radius, light);
}

/**
 * Draws with the origin moved and turned.
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} angle
 * @param {() => void} draw
 */
export function at(pen, x, y, angle, draw) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  draw();
  pen.restore();
}

/**
 * A number from 0 to 1 that looks random, and is always the same for the same arguments.
 * @param {number} a
 * @param {number} b
 */
export const noise = (a, b) => Math.abs(Math.sin(a * 12.9898 + b * 78.233) * 43758.5453) % 1;
