// Words on the canvas. Each is cached as a sprite, because setting a font and outlining letters are slow.

import { INK } from "./art/paths.js";
import { newSprite } from "./picture.js";

const MAX_NAME = 12;
const [DENSITY, MAX_SPRITES] = [2, 200];

/** @type {Map<string, ImageBitmap>} */
const sprites = new Map();

/** @type {(name: string) => string} */
export const shortened = (name) =>
  [...name].length > MAX_NAME ? `${[...name].slice(0, MAX_NAME - 1).join("")}…` : name;

/** @type {(text: string, size: number, colour: string) => ImageBitmap} */
function spriteOf(text, size, colour) {
  const key = `${size} ${colour} ${text}`;
  const cached = sprites.get(key);
  if (cached) return cached;
  const pixels = size * DENSITY;
  const font = `600 ${pixels}px Fredoka, sans-serif`;
  const sprite = newSprite(1, 1.6 * pixels, (pen) => {
    pen.font = font;
    pen.canvas.width = Math.ceil(pen.measureText(text).width + pixels / 2);
    Object.assign(pen, { font, textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    Object.assign(pen, { strokeStyle: INK, lineWidth: pixels / 4, fillStyle: colour });
    if (colour !== INK) pen.strokeText(text, pen.canvas.width / 2, pen.canvas.height / 2);
    pen.fillText(text, pen.canvas.width / 2, pen.canvas.height / 2);
  });
  if (sprites.size >= MAX_SPRITES) sprites.clear();
  if (document.fonts.status === "loaded") sprites.set(key, sprite);
  return sprite;
}

/**
 * Centred, and outlined unless it is in ink, so that it can be read on anything.
 * @type {(pen: CanvasRenderingContext2D, text: string, x: number, y: number, size: number, colour: string, maxWidth?: number) => void}
 */
export function write(pen, text, x, y, size, colour, maxWidth = 400) {
  const sprite = spriteOf(text, size, colour);
  const [width, height] = [Math.min(maxWidth, sprite.width / DENSITY), sprite.height / DENSITY];
  pen.drawImage(sprite, x - width / 2, y - height / 2, width, height);
}
