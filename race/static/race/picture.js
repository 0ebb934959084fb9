// Pictures made of paths. A small one is drawn from a cached sprite, and a large one from its paths, so it stays sharp.

import { INK } from "./art/paths.js";
import { clamp, lerp } from "./maths.js";

/**
 * A colour, or two with ">" between them for a gradient from top to bottom, then a path, then a width.
 * Without a width it is filled and outlined. With 0 it is only filled, and with more it is a line.
 * @typedef {[colour: string, path: string, width?: number]} Shape
 * @typedef {CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D} Pen
 */

const FOG_LEVELS = 12;
// Making a sprite takes time. A picture that has to wait for its own is drawn from its paths.
const SPRITES_PER_FRAME = 2;
const [MIN_SPRITE, MAX_SPRITE] = [32, 256];

/** @type {(one: string, other: string, part: number) => string} */
export function mix(one, other, part) {
  /** @type {(at: number) => string} */
  const channel = (at) => {
    const [from, to] = [one, other].map((colour) => Number.parseInt(colour.slice(at, at + 2), 16));
    return Math.round(lerp(from, to, part))
      .toString(16)
      .padStart(2, "0");
  };
  return `#${channel(1)}${channel(3)}${channel(5)}${one.slice(7)}`;
}

/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let spritePen;

/**
 * Paints a sprite. It is a bitmap because the browser takes a snapshot of a canvas each time that it draws one.
 * @type {(width: number, height: number, paint: (pen: Pen) => void) => ImageBitmap}
 */
export function newSprite(width, height, paint) {
  spritePen ??= /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  const { canvas } = spritePen;
  [canvas.width, canvas.height] = [Math.ceil(width), Math.ceil(height)];
  spritePen.save();
  paint(spritePen);
  spritePen.restore();
  return canvas.transferToImageBitmap();
}

/** @param {string} data */
function pathOf(data) {
  if (data[0] !== "|") return new Path2D(data);
  const path = new Path2D(data.slice(1));
  path.addPath(new Path2D(path), { a: -1 });
  return path;
}

export class Picture {
  /** @type {Path2D[] | undefined} */
  #paths;
  /** @type {(string | CanvasGradient)[][]} By level of fog. The last of each is the outline's. */
  #styles = [];
  /** @type {Map<number, ImageBitmap>} */
  #sprites = new Map();
  /** @type {Picture | undefined} */
  #shaded;

  /**
   * @param {[half: number, top: number, bottom: number]} box Half its width, and where it starts and ends.
   * @param {Shape[]} shapes
   * @param {{ outline?: number, fog?: string }} options
   */
  constructor([half, top, bottom], shapes, { outline = 0, fog = INK } = {}) {
    this.half = half;
    this.top = top;
    this.height = bottom - top;
    this.shapes = shapes;
    this.outline = outline;
    this.fog = fog;
  }

  /**
   * Paints the paths in the pen's own units.
   * @param {Pen} pen
   */
  paint(pen, level = 0) {
    this.#paths ??= this.shapes.map(([, data]) => pathOf(data));
    this.#styles[level] ??= [...this.shapes, [INK]].map(([colour]) => this.#style(pen, colour, level / FOG_LEVELS));
    const styles = this.#styles[level];
    [pen.lineJoin, pen.lineCap] = ["round", "round"];
    this.#paths.forEach((path, n) => {
      const width = this.shapes[n][2];
      if (!width) {
        pen.fillStyle = styles[n];
        pen.fill(path);
      }
      if (!(width ?? this.outline)) return;
      [pen.strokeStyle, pen.lineWidth] = [styles[width ? n : styles.length - 1], width ?? this.outline];
      pen.stroke(path);
    });
  }

  /**
   * @param {Pen} pen
   * @param {number} x
   * @param {number} y
   * @param {number} scale Pixels for one unit. Below 0 for the mirror image.
   * @param {number} fog From 0 to 1.
   */
  draw(pen, x, y, scale, fog = 0) {
    const [size, level] = [Math.abs(scale), Math.round(clamp(fog) * FOG_LEVELS)];
    const sprite = this.#sprite(size, level, Math.sign(scale));
    if (sprite)
      return pen.drawImage(sprite, x - this.half * size, y + this.top * size, 2 * this.half * size, this.height * size);
    pen.save();
    pen.transform(scale, 0, 0, size, x, y);
    this.paint(pen, level);
    pen.restore();
  }

  /**
   * Draws it in the pen's own units.
   * @param {Pen} pen
   * @param {number} size About how many pixels one of them is.
   */
  stamp(pen, size) {
    const sprite = this.#sprite(size, 0, 1);
    if (sprite) pen.drawImage(sprite, -this.half, this.top, 2 * this.half, this.height);
    else this.paint(pen);
  }

  /** The same picture in shadow. Drawn behind it, it gives it thickness. */
  get shaded() {
    this.#shaded ??= new Picture(
      [this.half, this.top, this.top + this.height],
      this.shapes.map(([colour, ...rest]) => [mix(colour, INK, 0.42), ...rest]),
      this,
    );
    return this.#shaded;
  }

  /** @type {(size: number, level: number, side: number) => ImageBitmap | undefined} */
  #sprite(size, level, side) {
    const needed = Math.max(2 * this.half, this.height) * size * Picture.#density;
    if (needed > MAX_SPRITE) return;
    const pixels = Math.max(MIN_SPRITE, 2 ** Math.ceil(Math.log2(needed)));
    const key = side * (pixels * (FOG_LEVELS + 1) + level);
    const cached = this.#sprites.get(key);
    if (cached || Picture.#spritesLeft <= 0) return cached;
    Picture.#spritesLeft -= 1;
    const scale = pixels / Math.max(2 * this.half, this.height);
    const sprite = newSprite(2 * this.half * scale, this.height * scale, (pen) => {
      pen.scale((side * pen.canvas.width) / (2 * this.half), pen.canvas.height / this.height);
      pen.translate(side * this.half, -this.top);
      this.paint(pen, level);
    });
    this.#sprites.set(key, sprite);
    return sprite;
  }

  /** @type {(pen: Pen, colour: string, fog: number) => string | CanvasGradient} */
  #style(pen, colour, fog) {
    const [top, bottom] = colour.split(">").map((each) => mix(each, this.fog, fog));
    return bottom ? fade(pen, this.top, this.top + this.height, [top, bottom]) : top;
  }

  static #density = 1;
  static #spritesLeft = 0;

  /** @param {number} density Device pixels for one of the pen's. */
  static beginFrame(density) {
    Picture.#density = density;
    Picture.#spritesLeft = SPRITES_PER_FRAME;
  }
}

/**
 * A gradient from top to bottom, with its colours evenly spaced.
 * @type {(pen: Pen, top: number, bottom: number, colours: string[]) => CanvasGradient}
 */
export function fade(pen, top, bottom, colours) {
  const gradient = pen.createLinearGradient(0, top, 0, bottom);
  for (const [n, colour] of colours.entries()) gradient.addColorStop(n / (colours.length - 1), colour);
  return gradient;
}

/** @type {Map<string, ImageBitmap>} */
const glows = new Map();

/**
 * A soft light.
 * @type {(pen: Pen, colour: string, x: number, y: number, across: number, down?: number) => void}
 */
export function glow(pen, colour, x, y, across, down = across) {
  let sprite = glows.get(colour);
  if (!sprite) {
    sprite = newSprite(64, 64, (own) => {
      const gradient = own.createRadialGradient(32, 32, 0, 32, 32, 32);
      for (const [n, alpha] of ["ff", "a0", "48", "14", "00"].entries()) gradient.addColorStop(n / 4, colour + alpha);
      own.fillStyle = gradient;
      own.fillRect(0, 0, 64, 64);
    });
    glows.set(colour, sprite);
  }
  pen.drawImage(sprite, x - across, y - down, 2 * across, 2 * down);
}
