// The sparks, rings and words that follow from what happens.

import { between } from "../engine/js/action/canvas.js";
import { glow, ring, shape } from "./art/paint.js";
import { PICKUPS } from "./art/pickups.js";
import { MATERIALS } from "./art/rocks.js";
import { LIVERIES } from "./art/saucers.js";
import { KINDS } from "./rules/rocks.js";
import { MOTHERSHIP } from "./rules/saucers.js";
import { UNIT } from "./view.js";

/** @import { Canvas } from "../engine/js/action/canvas.js" */
/** @typedef {{ x: number, y: number }} Place */

/** @type {(canvas: Canvas, place: Place, size: number, colour: string, life?: number) => void} */
function shock(canvas, place, size, colour, life = 0.45) {
  canvas.add({
    ...{ ...place, colour, size, life, growth: 1 },
    paint: (pen, _, age) => ring(pen, size * (1 - (1 - age) ** 3), (2 + size / 14) * (1 - age) + 0.5, colour),
  });
}

/** @type {(canvas: Canvas, place: Place, size: number, colour: string, life?: number) => void} */
function flash(canvas, place, size, colour, life = 0.3) {
  canvas.add({ ...place, colour, size, life, growth: 0.6, paint: (_, now) => glow(canvas, colour, now) });
}

/** @type {(canvas: Canvas, place: Place, count: number, speed: number, colour: string) => void} */
function sparks(canvas, place, count, speed, colour) {
  for (let n = 0; n < count; n++) {
    const [angle, own] = [between(0, 2 * Math.PI), between(0.4, 1) * speed];
    const [across, down] = [Math.cos(angle), Math.sin(angle)];
    canvas.add({
      ...{ ...place, vx: own * across, vy: own * down, colour, size: own / 18, life: between(0.3, 0.6), drag: 3.5 },
      paint: (pen, size) => shape(pen, `M0 0L${size * across} ${size * down}`, null, 2.2, colour),
    });
  }
}

/** @type {(canvas: Canvas, place: Place, size: number, colours: string[]) => void} */
function debris(canvas, place, size, colours) {
  for (const [n, colour] of colours.entries()) {
    canvas.burst(1 + size / 16, 110 + 3 * size, {
      ...{ ...place, colour, size: 3.5 + size / 12, life: 0.9, drag: 2 },
      paint(pen, now, age) {
        pen.rotate(n + age * (n % 2 ? 9 : -7));
        pen.scale(now, now);
        shape(pen, "M-1-0.5L0.2-1 1 0 0.3 0.9-0.7 0.6z", colour);
      },
    });
  }
}

/** @type {(canvas: Canvas, place: Place, size: number, colours: string[]) => void} */
function explode(canvas, place, size, colours) {
  canvas.shake(size / 5);
  canvas.burst(9, size * 3, {
    ...{ ...place, colour: "#ff6a2b", size: size * 0.9, life: 0.8, growth: 1.3, drag: 3 },
    paint: (_, now) => glow(canvas, "#ff6a2b", now),
  });
  flash(canvas, place, size * 2.5, "#fff0c0");
  shock(canvas, place, size * 3.2, "#ffd9a0", 0.7);
  shock(canvas, place, size * 2, "#ffffff");
  sparks(canvas, place, 22, size * 9, "#ffd23f");
  debris(canvas, place, size, colours);
}

/** @type {(canvas: Canvas, place: Place, text: string, size: number, colour: string, life?: number) => void} */
export function say(canvas, { x, y }, text, size, colour, life = 0.7) {
  const margin = size * 0.3 * text.length;
  const place = { x: Math.min(canvas.width - margin, Math.max(margin, x)), y: Math.max(50, y) };
  canvas.add({ ...place, text, size, colour, life, vy: -40, drag: 1 });
}

/** @type {Record<string, (canvas: Canvas, place: Place, details: any) => void>} */
export const EFFECTS = {
  dent(canvas, place) {
    flash(canvas, place, 30, "#ffe58a", 0.15);
    sparks(canvas, place, 6, 240, "#ffe58a");
  },
  break(canvas, place, { kind }) {
    const [size, { light, base, dark, spark }] = [KINDS[kind].radius / UNIT, MATERIALS[kind]];
    canvas.shake(size / 13);
    canvas.burst(4, size * 2, {
      ...{ ...place, colour: dark, size, life: 0.8, growth: 1.6, drag: 3 },
      paint: (_, now) => glow(canvas, dark, now),
    });
    flash(canvas, place, size * 2.1, spark, 0.2);
    shock(canvas, place, size * 2.1, "#ffffffa0", 0.3);
    sparks(canvas, place, 4 + size / 5, 170 + 4 * size, spark);
    debris(canvas, place, size, [light, base, dark]);
  },
  blast(canvas, place, { reach }) {
    canvas.shake(10);
    flash(canvas, place, reach / UNIT, "#ff8a3c", 0.6);
    shock(canvas, place, reach / UNIT, "#ffe58a", 0.6);
    shock(canvas, place, (0.75 * reach) / UNIT, "#ff6a2b", 0.8);
  },
  land(canvas, place, { kind }) {
    flash(canvas, place, (2 * KINDS[kind].radius) / UNIT, "#ff7a8c");
    shock(canvas, place, (1.6 * KINDS[kind].radius) / UNIT, "#ff7a8c");
  },
  down: (canvas, place, { kind }) => explode(canvas, place, kind === MOTHERSHIP ? 75 : 38, LIVERIES[kind]),
  gem: (canvas, place) => sparks(canvas, place, 8, 220, "#7dffc0"),
  gift(canvas, place, { kind }) {
    shock(canvas, place, 80, PICKUPS[kind].colour);
    sparks(canvas, place, 16, 320, PICKUPS[kind].colour);
  },
  pop(canvas, place) {
    canvas.shake(7);
    shock(canvas, place, 110, "#b8f4ff");
    debris(canvas, place, 45, ["#b8f4ff", "#4fd2ff", "#ffffff"]);
  },
  crash: (canvas, place) => explode(canvas, place, 62, ["#ffffff", "#ff4d5e", "#9aaad8"]),
  return: (canvas, place) => shock(canvas, place, 90, "#b8f4ff"),
};
