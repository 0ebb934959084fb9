// What lies behind and below: a sky that goes from morning to night, a city of towers, and its roofs.

import { box, gradient, oval, scatter, shape } from "../engine/js/action/shapes.js";

/** @import { Canvas, Pen } from "../engine/js/action/canvas.js" */

const TILE = 600;
const DAYS = [
  { sky: ["#58b8f0", "#a8e2f7", "#fff0c9"], sun: "#fff6c4", cloud: "#ffffffd9", far: "#9cc3de", near: "#6f93bd" },
  { sky: ["#2fb3bd", "#a5e6c8", "#ffe9a3"], sun: "#fffbe0", cloud: "#fffbe6d0", far: "#86c2b4", near: "#538f9a" },
  { sky: ["#6a4bb8", "#f2789f", "#ffc66b"], sun: "#ffe58a", cloud: "#ffc9c9b0", far: "#c06e9c", near: "#7c4685" },
  { sky: ["#0d0b33", "#27236e", "#5a479c"], sun: "#f3f0ff", cloud: "#8f86d960", far: "#373079", near: "#201b55" },
  { sky: ["#062a3d", "#0d5f66", "#58c9a0"], sun: "#d9fff0", cloud: "#7dffc650", far: "#1f7a74", near: "#0e4451" },
];
const FIRST_NIGHT = 3;

/**
 * @param {Canvas} canvas
 * @param {number} level
 * @param {number} distance In units.
 */
export function drawSky(canvas, level, distance) {
  const time = (level - 1) % DAYS.length;
  const [day, { width, height }] = [DAYS[time], canvas];
  canvas.sprite(`sky ${time}`, [-12, -12, width + 24, height + 24], (pen) => {
    shape(pen, box(0, 0, width + 24, height + 24), gradient(pen, [0, 0, 0, 520], day.sky), 0);
    for (let n = 1; time >= FIRST_NIGHT && n < width / 6; n++) {
      shape(pen, oval(scatter(n) * width, scatter(n + 0.5) * 380, 0.5 + scatter(n + 0.2)), "#ffffffd0", 0);
    }
    const [x, y] = [width * 0.74, time === 2 ? 330 : 130];
    for (const radius of [84, 62]) shape(pen, oval(x, y, radius), `${day.sun}26`, 0);
    shape(pen, oval(x, y, 42), day.sun, 0);
    if (time >= FIRST_NIGHT) shape(pen, oval(x - 12, y - 10, 9) + oval(x + 14, y + 12, 6), "#00000018", 0);
  });
  band(canvas, `clouds ${time}`, distance * 0.08, 50, 220, (pen) => paintClouds(pen, day.cloud, day.far));
  band(canvas, `far ${time}`, distance * 0.16, 320, 230, (pen) => paintTowers(pen, 1, day.far, `${day.sky[2]}70`));
  const windows = time >= 2 ? "#ffd76a" : "#ffffff55";
  band(canvas, `near ${time}`, distance * 0.36, 385, 170, (pen) => {
    pen.translate(0, -60);
    paintTowers(pen, 40, day.near, windows);
  });
}

/**
 * @param {Canvas} canvas
 * @param {number} distance
 */
export function drawRoofs(canvas, distance) {
  band(canvas, "roofs", distance, 543, 70, (pen) => {
    shape(pen, box(0, 2, TILE, 70), "#7a3548", 0);
    for (let row = 3; row >= 0; row--) {
      for (let x = row % 2 ? -15 : -30; x < TILE; x += 30) {
        const tone = ["#c9584f", "#d8695a", "#b94c4b"][Math.floor(scatter(((x + TILE) % TILE) + row + 1) * 3)];
        shape(pen, `M${x} ${8 + row * 14}v9a15 11 0 0 0 30 0v-9z`, tone, 1.3, "#6b2a3d");
      }
    }
    shape(pen, box(-5, 2, TILE + 10, 11), gradient(pen, [0, 2, 0, 13], ["#ffe58a", "#d99a2b"]));
    for (let x = 12; x < TILE; x += 25) shape(pen, oval(x, 7.5, 1.6), "#8a5a1a", 0);
  });
}

/**
 * A picture that repeats across the screen. The copies overlap, so that no seam shows.
 * @param {Canvas} canvas
 * @param {string} name
 * @param {number} shift
 * @param {number} y
 * @param {number} height
 * @param {(pen: Pen) => void} paint
 */
function band(canvas, name, shift, y, height, paint) {
  for (let x = -12 - (shift % TILE); x < canvas.width + 12; x += TILE)
    canvas.sprite(name, [x, y, TILE + 1, height], paint);
}

/** @type {(pen: Pen, colour: string, shipColour: string) => void} */
function paintClouds(pen, colour, shipColour) {
  for (const [x, y, size] of [
    [80, 50, 1],
    [300, 170, 0.7],
    [500, 100, 1.15],
  ]) {
    const puffs = [-38, -12, 18, 42].map((dx, n) =>
      oval(x + dx * size, y - [0, 14, 9, -1][n] * size, [16, 26, 22, 14][n] * size),
    );
    shape(pen, puffs.join("") + oval(x, y + 5 * size, 48 * size, 12 * size), colour, 0);
  }
  shape(pen, `${oval(280, 50, 42, 15)}M246 50l-16-15h12l12 9zM246 50l-16 15h12l12-9z`, shipColour, 0);
  shape(pen, box(268, 68, 26, 8, 3), shipColour, 0);
  shape(pen, "M272 62v8M290 62v8", null, 1.5, shipColour);
}

/** @type {(pen: Pen, seed: number, colour: string, light: string) => void} */
function paintTowers(pen, seed, colour, light) {
  const width = TILE / 10;
  for (let n = 0; n < 10; n++) {
    const [x, top, kind] = [n * width, 100 + scatter(seed + n) * 70, (n * 7 + seed) % 5];
    const roofs = [
      `M${x} ${top}l30-30 30 30z`,
      `M${x + 6} ${top}a24 26 0 0 1 48 0zM${x + 28} ${top - 24}l2-14 2 14z`,
      box(x + 10, top - 34, 11, 35) + box(x + 32, top - 22, 11, 23),
      `M${x} ${top}v-16l20 16v-16l20 16v-16l20 16z`,
      `M${x + 13} ${top}v-22l17-17 17 17v22z`,
    ];
    for (const part of [roofs[kind], box(x, top - 1, width + 1, 240)]) shape(pen, part, colour, 0);
    if (kind === 4) {
      shape(pen, oval(x + 30, top - 10, 10), light, 0);
      shape(pen, `M${x + 30} ${top - 17}v7l4 3`, null, 1.6, colour);
    }
    for (let pane = 0; pane < 15; pane++) {
      const spot = box(x + 10 + (pane % 3) * 16, top + 12 + Math.floor(pane / 3) * 22, 7, 11, 3);
      if (scatter(seed + n + pane / 17) > 0.45) shape(pen, spot, light, 0);
    }
  }
}
