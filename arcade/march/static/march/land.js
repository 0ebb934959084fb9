// The bridge, and the land around it, which changes with each stage.

import { box, gradient, oval, scatter, shape } from "../engine/js/action/shapes.js";
import { WIDTH } from "./road.js";
import { FARTHEST, HEIGHT, NEAREST, project, SKYLINE, standing } from "./view.js";

/** @import { Canvas, Pen } from "../engine/js/action/canvas.js" */

const LANDS = [
  {
    sky: ["#6cc5f3", "#e3f7ff"],
    sea: ["#9fe3f2", "#2a9fd6"],
    hills: "#7fc6a4",
    road: ["#f3e6c9", "#e7d6b1"],
    isle: "#6fd26f",
    tree: "#2fa45c",
  },
  {
    sky: ["#ff9d5c", "#ffe9b8"],
    sea: ["#ffe0a3", "#23b3ae"],
    hills: "#d98a5f",
    road: ["#fbdcae", "#f0ca95"],
    isle: "#f7d070",
    tree: "#58a83e",
  },
  {
    sky: ["#8fa9f5", "#f0f4ff"],
    sea: ["#d5e6ff", "#4c7fd9"],
    hills: "#bccbf2",
    road: ["#f1f5fd", "#dbe4f5"],
    isle: "#ffffff",
    tree: "#3d8f96",
  },
  {
    sky: ["#3a1747", "#e0583f"],
    sea: ["#ffb347", "#d6341f"],
    hills: "#54234a",
    road: ["#b3a3b5", "#a191a6"],
    isle: "#4a2c48",
    tree: "#7c4a63",
  },
  {
    sky: ["#120d3d", "#5a479c"],
    sea: ["#6556b3", "#1b1660"],
    hills: "#2b2470",
    road: ["#b9b3e6", "#a69fd9"],
    isle: "#3f8f9c",
    tree: "#e07ad0",
  },
];
const [SLAB, ISLE_GAP, WALL] = [1000, 2600, 22];

/** @type {(x1: number, z1: number, x2: number, z2: number, lift?: number) => string} */
function patch(x1, z1, x2, z2, lift = 0) {
  const corners = [project(x1, z1), project(x2, z1), project(x2, z2), project(x1, z2)];
  return `M${corners.map(({ x, y, scale }) => `${x} ${y - lift * scale}`).join("L")}z`;
}

/**
 * @param {Canvas} canvas
 * @param {number} level
 * @param {number} marched
 */
export function drawLand(canvas, level, marched) {
  const number = (level - 1) % LANDS.length;
  const [land, { pen, width }] = [LANDS[number], canvas];
  canvas.sprite(`land ${number}`, [-width / 2 - 12, -12, width + 24, HEIGHT + 24], (own) => {
    own.translate(width / 2 + 12, 12);
    paintBackdrop(own, land, width + 24);
  });
  for (let n = Math.floor((marched + FARTHEST) / ISLE_GAP); n * ISLE_GAP - marched > 2 * NEAREST; n--) {
    const z = n * ISLE_GAP - marched;
    pen.globalAlpha = Math.min(1, (FARTHEST - z) / 6000);
    for (const [side, lane] of [
      [-1, 0],
      [1, 0],
      [-1, 1],
      [1, 1],
    ]) {
      const luck = scatter(n + side / 3 + lane / 7);
      const x = WIDTH / 2 + side * (5300 + 7000 * lane + 5000 * luck);
      const kind = Math.floor(scatter(luck) * 4);
      standing(pen, x, z + 900 * luck, () =>
        canvas.sprite(`isle ${number} ${kind}`, [-75, -110, 150, 140], (own) => paintIsle(own, land, kind)),
      );
    }
  }
  pen.globalAlpha = 1;
  shape(pen, patch(0, NEAREST, WIDTH, FARTHEST), land.road[0], 0);
  for (let z = NEAREST - ((marched + 4 * SLAB) % (2 * SLAB)); z < FARTHEST - SLAB; z += 2 * SLAB) {
    shape(pen, patch(0, z, WIDTH, z + SLAB), land.road[1], 0);
    shape(pen, patch(WIDTH / 2 - 45, z + 200, WIDTH / 2 + 45, z + 1100), "#ffffffa0", 0);
  }
  for (const x of [-130, WIDTH + 130]) {
    for (const [lift, colour] of /** @type {const} */ ([
      [0, "#6f5f86"],
      [WALL / 2, "#6f5f86"],
      [WALL, "#b7abc9"],
    ])) {
      shape(pen, patch(x - 150, NEAREST, x + 150, FARTHEST, lift), colour, 0);
    }
    for (let z = FARTHEST - 2 * SLAB - (marched % (4 * SLAB)); z > NEAREST; z -= 4 * SLAB) {
      standing(pen, x, z, () => canvas.sprite("banner", [-18, -96, 50, 100], paintBanner));
    }
  }
}

/** @type {(pen: Pen, land: typeof LANDS[0], width: number) => void} */
function paintBackdrop(pen, land, width) {
  shape(pen, box(-width / 2, -12, width, SKYLINE + 14), gradient(pen, [0, 0, 0, SKYLINE], land.sky), 0);
  for (let x = -width / 2; x < width / 2 + 60; x += 70) {
    const luck = scatter(x + 0.5);
    shape(
      pen,
      oval(x + 40 * luck, 18 + 30 * luck, 26, 7) + oval(x + 40 * luck + 6, 13 + 30 * luck, 14, 8),
      "#ffffff50",
      0,
    );
    shape(pen, `M${x - 70} ${SKYLINE}q70 ${-40 - 60 * luck} 140 0z`, land.hills, 0);
  }
  shape(pen, box(-width / 2, SKYLINE, width, HEIGHT), gradient(pen, [0, SKYLINE, 0, 460], land.sea), 0);
  const stone = "#5b4788";
  shape(pen, box(-48, SKYLINE - 40, 96, 42), stone, 0);
  for (const [x, height] of [
    [-52, 58],
    [52, 58],
    [0, 74],
  ]) {
    shape(pen, box(x - 12, SKYLINE - height, 24, height + 2), stone, 0);
    shape(pen, `M${x - 16} ${SKYLINE - height}l16-24 16 24z`, "#b03ad1", 0);
    shape(pen, box(x - 3, SKYLINE - height + 8, 6, 10, 3), "#d4ec5a", 0);
  }
  shape(pen, `M-24 ${SKYLINE + 2}v-10a24 22 0 0 1 48 0v10z`, "#231858", 0);
}

/** @type {(pen: Pen, land: typeof LANDS[0], kind: number) => void} */
function paintIsle(pen, land, kind) {
  pen.translate(75, 110);
  if (kind > 1) return shape(pen, "M-60 0q12-10 24 0t24 0M8 16q12-10 24 0t24 0", null, 4, "#ffffff80");
  shape(pen, oval(0, 8, 72, 20), "#ffffff60", 0);
  shape(pen, oval(0, 4, 62, 18), "#8a6248", 0);
  shape(pen, oval(0, -3, 62, 17), land.isle, 0);
  for (const [x, size] of kind
    ? [
        [-24, 0.8],
        [18, 1.1],
      ]
    : [[0, 1.15]]) {
    shape(pen, box(x - 4, -30, 8, 30, 3), "#7a4a30", 0);
    const crown = kind
      ? `M${x - 24 * size} -16l${24 * size} ${-76 * size} ${24 * size} ${76 * size}z`
      : oval(x, -56, 30) + oval(x - 22, -40, 18) + oval(x + 22, -40, 18);
    shape(pen, crown, land.tree, 0);
    shape(pen, oval(x - 4, -50 * size, kind ? 4 : 14, 12), "#ffffff30", 0);
  }
}

/** @param {Pen} pen */
function paintBanner(pen) {
  pen.translate(18, 96);
  shape(pen, "M0-30v-60", null, 3);
  shape(pen, "M0-90l28 11-28 11z", "#ff7aae", 1.5);
  shape(pen, box(-14, -38, 28, 38, 4), "#cfc4de", 1.5, "#6f5f86");
}
