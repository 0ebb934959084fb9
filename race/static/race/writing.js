// Words on the canvas.

import { INK } from "./art/paths.js";

const MAX_NAME = 12;

/** @type {(name: string) => string} */
export const shortened = (name) =>
  [...name].length > MAX_NAME ? `${[...name].slice(0, MAX_NAME - 1).join("")}…` : name;

/**
 * Centred, and outlined so that it can be read on anything.
 * @type {(pen: CanvasRenderingContext2D, text: string, x: number, y: number, size: number, colour: string, maxWidth?: number) => void}
 */
export function write(pen, text, x, y, size, colour, maxWidth = 400) {
  pen.font = `600 ${size}px Fredoka, sans-serif`;
  [pen.textAlign, pen.textBaseline, pen.lineJoin] = ["center", "middle", "round"];
  [pen.strokeStyle, pen.lineWidth, pen.fillStyle] = [INK, size / 4, colour];
  pen.strokeText(text, x, y, maxWidth);
  pen.fillText(text, x, y, maxWidth);
}
