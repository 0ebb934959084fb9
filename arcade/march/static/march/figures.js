// Everyone and everything on the bridge, as sprites that stand on 0, 0.

import { box, INK, oval, shape, TURN } from "../engine/js/action/shapes.js";

/** @import { Canvas, Pen } from "../engine/js/action/canvas.js" */

/** @type {(pen: Pen, skin: string, step: number) => void} About 40 units high. */
function paintGremlin(pen, skin, step) {
  shape(pen, oval(0, -1, 15, 4), "#1a114030", 0);
  shape(pen, oval(-7, -3 - 3 * step, 5, 3.5) + oval(7, -6 + 3 * step, 5, 3.5), skin, 1.4);
  shape(pen, "M-10-28l-11-9q-1 13 8 16zM10-28l11-9q1 13-8 16z", skin, 1.4);
  shape(pen, oval(-15, -12 - 4 * step, 4) + oval(15, -16 + 4 * step, 4), skin, 1.4);
  shape(pen, oval(0, -19, 14, 15), skin, 1.5);
  shape(pen, oval(-4, -28, 6, 3), "#ffffff40", 0);
  shape(pen, oval(-5.5, -22, 4.2) + oval(5.5, -22, 4.2), "#fff8c9", 1);
  shape(pen, oval(-4.5, -21, 1.9) + oval(4.5, -21, 1.9), INK, 0);
  shape(pen, "M-10-28l8 3.5M10-28l-8 3.5", null, 2);
  shape(pen, "M-8-15q8 2 16 0q-2 8-8 8t-8-8z", "#5a1030", 1);
  shape(pen, "M-6-14.5l2 4 2-3.5zM6-14.5l-2 4-2-3.5z", "#fff", 0);
}

/** @type {Record<string, (pen: Pen, step: number) => void>} */
const PAINTERS = {
  soldier(pen, step) {
    shape(pen, oval(0, -1, 11, 3.5), "#1a114030", 0);
    shape(pen, box(-7, -10 - 3 * step, 6, 9, 3) + box(1, -13 + 3 * step, 6, 9, 3), "#27407f", 1.2);
    shape(pen, box(7, -39, 5, 22, 2), "#ffd23f", 1.2);
    shape(pen, box(-10, -24, 20, 16, 6), "#3d8bff", 1.4);
    shape(pen, box(-6, -21, 12, 10, 3), "#fff0d4", 1.1);
    shape(pen, oval(0, -27, 8, 7), "#ffcfa3", 1.2);
    shape(pen, "M-11-27a11 12 0 0 1 22 0q-11 4-22 0z", "#6cc0ff", 1.4);
    shape(pen, "M0-41v9", null, 4, "#ff6b72");
  },
  gremlin: (pen, step) => paintGremlin(pen, "#c05cf0", step),
  brute(pen, step) {
    shape(pen, `M15 ${-16 + 4 * step}l1-24q5-5 7 1z`, "#8a5a3a", 1.2);
    paintGremlin(pen, "#f2643f", step);
    shape(pen, "M-12-29a13 10 0 0 1 24 0zM-2-35l2-7 2 7z", "#9aa7bd", 1.2);
  },
  king(pen, step) {
    shape(pen, "M-12-22l-9 20q21 4 42 0l-9-20z", "#d6283c", 1.2);
    paintGremlin(pen, "#86cf45", step);
    shape(pen, "M-9-31l-2-12 6 5 5-7 5 7 6-5-2 12z", "#ffd23f", 1.1);
    shape(pen, oval(0, -35, 1.8), "#ff4f8b", 0);
  },
  crate(pen) {
    shape(pen, oval(0, -1, 22, 4), "#1a114030", 0);
    shape(pen, "M-18-30l4-7h28l4 7z", "#f5c27a", 1.3);
    shape(pen, box(-18, -30, 36, 29, 2), "#d9924a", 1.4);
    shape(pen, box(-14, -26, 28, 21, 1), "#b06e33", 0.8);
    shape(pen, "M3-27l-11 13h7l-2 10 11-13h-7z", "#ffe95c", 1);
  },
  saw(pen, step) {
    const teeth = Array.from({ length: 24 }, (_, n) => {
      const [reach, angle] = [n % 2 ? 16 : 22, ((n + step) * TURN) / 24];
      return `${reach * Math.cos(angle)} ${Math.min(-3, reach * Math.sin(angle) - 12)}`;
    });
    shape(pen, `M${teeth.join("L")}z`, "#e3ebf7", 1.2);
    shape(pen, oval(0, -12, 7), "#ff6b72", 1.2);
    shape(pen, box(-23, -7, 46, 7, 2), "#ffd23f", 1.2);
    shape(pen, "M-17-2l3-3M-7-2l3-3M3-2l3-3M13-2l3-3", null, 2.5);
  },
};

/**
 * @param {Canvas} canvas
 * @param {string} name
 * @param {number} size 1 is about 40 units high.
 * @param {number} step Counts the steps of a walk.
 */
export function drawFigure(canvas, name, size, step, x = 0, y = 0) {
  const foot = Math.abs(Math.floor(step)) % 2;
  canvas.sprite(`${name} ${size} ${foot}`, [x - 25 * size, y - 47 * size, 50 * size, 52 * size], (pen) => {
    pen.scale(size, size);
    pen.translate(25, 47);
    PAINTERS[name](pen, foot);
  });
}

/**
 * Places in a crowd, from the middle outwards, as the seeds of a sunflower lie. The unit is one figure.
 * @param {number} count
 */
export function crowd(count) {
  const places = Array.from({ length: count }, (_, n) => [
    Math.sqrt(n) * Math.cos(n * 2.4),
    Math.sqrt(n) * Math.sin(n * 2.4),
    n,
  ]);
  return places.sort((one, other) => one[1] - other[1]);
}
