// The shapes and lights of which the pictures are made. All are drawn around 0, 0.

/** @import { Canvas, Pen } from "../../engine/js/action/canvas.js" */

export const INK = "#140c2e";
export const TURN = 2 * Math.PI;

/** @type {(n: number) => number} The same for the same n, from 0 to 1. */
export const scatter = (n) => Math.abs(Math.sin(n * 12.9898 + 1) * 43758.5453) % 1;

/**
 * @param {Pen} pen
 * @param {string} path As in SVG.
 * @param {string | CanvasGradient | null} fill
 */
export function shape(pen, path, fill, line = 0, colour = INK) {
  const outline = new Path2D(path);
  Object.assign(pen, { fillStyle: fill ?? INK, strokeStyle: colour, lineJoin: "round", lineCap: "round" });
  if (fill) pen.fill(outline);
  if (!line) return;
  pen.lineWidth = line;
  pen.stroke(outline);
}

/** @type {(x: number, y: number, across: number, down?: number) => string} */
export const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;

/** @type {(pen: Pen, x: number, y: number, radius: number, colour: string) => void} */
export function dot(pen, x, y, radius, colour) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, TURN);
  pen.fill();
}

/** @type {(made: CanvasGradient, colours: string[]) => CanvasGradient} */
function withStops(made, colours) {
  for (const [n, colour] of colours.entries()) made.addColorStop(n / (colours.length - 1), colour);
  return made;
}

/** @type {(pen: Pen, line: [number, number, number, number], colours: string[]) => CanvasGradient} */
export const linear = (pen, line, colours) => withStops(pen.createLinearGradient(...line), colours);

/** @type {(pen: Pen, x: number, y: number, radius: number, colours: string[]) => CanvasGradient} */
export const radial = (pen, x, y, radius, colours) =>
  withStops(pen.createRadialGradient(x, y, 0, x, y, radius), colours);

/** @type {(canvas: Canvas, name: string, reach: number, paint: (pen: Pen) => void) => void} Painted only once. */
export function stamp(canvas, name, reach, paint) {
  canvas.sprite(name, [-reach, -reach, 2 * reach, 2 * reach], (pen) => {
    pen.translate(reach, reach);
    paint(pen);
  });
}

/** @type {(canvas: Canvas, colour: string, radius: number) => void} The colour has six digits. */
export function glow(canvas, colour, radius) {
  const { pen } = canvas;
  pen.save();
  pen.scale(radius / 48, radius / 48);
  pen.globalCompositeOperation = "lighter";
  stamp(canvas, `glow ${colour}`, 48, (own) => {
    shape(own, oval(0, 0, 48), radial(own, 0, 0, 48, [`${colour}d0`, `${colour}68`, `${colour}20`, `${colour}00`]));
  });
  pen.restore();
}

/** @type {(pen: Pen, radius: number, line: number, colour: string, share?: number) => void} From the top. */
export function ring(pen, radius, line, colour, share = 1) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: line, lineCap: "round" });
  pen.beginPath();
  pen.arc(0, 0, radius, -TURN / 4, TURN * (share - 0.25));
  pen.stroke();
}

/** @type {(pen: Pen, place: { x: number, y: number }, draw: () => void) => void} */
export function at(pen, { x, y }, draw) {
  pen.save();
  pen.translate(x, y);
  draw();
  pen.restore();
}
