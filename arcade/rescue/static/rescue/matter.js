// Draws liquids, coins and stones.

import { at, disc, glow, shape, TURN } from "./brush.js";
import { LAVA, WATER } from "./tower.js";

/** @import { Body } from "./bodies.js" */
/** @import { Pen } from "./brush.js" */

const COLOURS = {
  [LAVA]: { surface: "#ffd75e", body: "#ff6a1f", depth: "#e8391c", bubble: "#ffc247" },
  [WATER]: { surface: "#d4f6ff", body: "#38b6ff", depth: "#2492f2", bubble: "#bfeeff" },
};

/**
 * @param {Pen} pen
 * @param {Body[]} drops All of one kind.
 * @param {number} timeS
 */
export function drawLiquid(pen, drops, timeS) {
  if (!drops.length) return;
  const { kind } = drops[0];
  const colours = COLOURS[kind];
  const pace = kind === LAVA ? 1.8 : 3.4;
  const places = levelled(drops).map(({ x, y }) => ({ x, y: y + 1.3 * Math.sin(x / 11 + timeS * pace) }));
  // Neighbours are joined by thick lines, so that the drops read as one body with a smooth surface.
  const [mass, core] = [new Path2D(), new Path2D()];
  for (const [n, { x, y }] of places.entries()) {
    let neighbours = 0;
    mass.moveTo(x, y);
    mass.lineTo(x - drops[n].vx / 70, y - drops[n].vy / 70 + 0.1);
    for (const [m, other] of places.entries()) {
      if (Math.abs(other.x - x) > 19 || Math.abs(other.y - y) > 13) continue;
      if (other.y < y - 9) neighbours++;
      if (m >= n || Math.abs(other.y - y) > 6) continue;
      mass.moveTo(x, y);
      mass.lineTo(other.x, other.y);
    }
    if (!neighbours) continue;
    core.moveTo(x + 8, y + 4);
    core.arc(x, y + 4, 8, 0, TURN);
  }
  pen.lineWidth = 12.5;
  pen.strokeStyle = colours.surface;
  at(pen, 0, -1.6, 0, () => pen.stroke(mass));
  pen.strokeStyle = colours.body;
  at(pen, 0, 1.2, 0, () => pen.stroke(mass));
  pen.fillStyle = colours.depth;
  pen.fill(core);
  for (const { x, y, quirk } of drops.filter(({ quirk }) => quirk > 0.82)) {
    const age = (timeS * 0.6 + quirk * 37) % 1;
    disc(pen, x, y + 3 - 8 * age, 2.6 * Math.sin(age * Math.PI), colours.bubble);
  }
}

/**
 * Where to draw each drop. The calmer a pool is, the more its top drops line up.
 * @param {Body[]} drops
 */
function levelled(drops) {
  /** @type {Map<number, { surface: number, calm: number }>} */
  const pools = new Map();
  for (const room of new Set(drops.map((drop) => drop.room))) {
    const pool = drops.filter((drop) => drop.room === room).sort((a, b) => a.y - b.y);
    const speed = pool.reduce((sum, { vx, vy }) => sum + Math.hypot(vx, vy), 0) / pool.length;
    pools.set(room, { surface: pool[Math.floor(pool.length / 8)].y, calm: Math.min(1, Math.max(0, 2 - speed / 40)) });
  }
  return drops.map(({ x, y, room }) => {
    const { surface, calm } = pools.get(room) ?? { surface: y, calm: 0 };
    return { x, y: Math.abs(y - surface - 1) < 7 ? y + calm * (surface - y) : y };
  });
}

/**
 * @param {Pen} pen
 * @param {Body[]} bodies
 * @param {string} colour
 */
export function drawShine(pen, bodies, colour) {
  for (const room of new Set(bodies.map(({ room }) => room))) {
    const here = bodies.filter((body) => body.room === room);
    const [x, y] = here.reduce(([x, y], body) => [x + body.x / here.length, y + body.y / here.length], [0, 0]);
    glow(pen, x, y - 8, Math.min(62, 14 + 2 * here.length), colour);
  }
}

/**
 * @param {Pen} pen
 * @param {Body} coin
 * @param {number} timeS
 */
export function drawCoin(pen, { x, y, angle, quirk }, timeS) {
  at(pen, x, y, angle, () => {
    if (quirk > 0.92) {
      shape(pen, "M-7-2l3-4h8l3 4-7 9z", quirk > 0.96 ? "#ff5f9e" : "#4fe8c4", 1);
      shape(pen, "M-4-5h4l-2 3h-4z", "#ffffffb0", 0);
      return;
    }
    pen.scale(1, 0.72 + 0.28 * Math.cos(angle * 0.7));
    shape(pen, "M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0", quirk < 0.4 ? "#ffc21f" : "#ffdc4a", 1.1, "#8f5200");
    shape(pen, "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0M0-1.8v3.6", "", 1, "#e09400");
  });
  const twinkle = Math.sin(timeS * 2.2 + quirk * 60) - 0.93;
  if (twinkle > 0) drawSparkle(pen, x + 2, y - 3, twinkle * 90, "#ffffff");
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} colour
 */
export function drawSparkle(pen, x, y, size, colour) {
  at(pen, x, y, 0, () => {
    pen.scale(size, size);
    shape(pen, "M0-1Q0 0 1 0Q0 0 0 1Q0 0-1 0Q0 0 0-1", colour, 0);
  });
}

/**
 * @param {Pen} pen
 * @param {Body} stone
 */
export function drawStone(pen, { x, y, angle, quirk }) {
  at(pen, x, y, angle, () => {
    shape(pen, "M-8-2l4-5 7-1 5 5-1 7-6 4-7-3z", quirk < 0.2 ? "#716b8c" : "#8a85a3", 1.1);
    shape(pen, "M-5-2l2-3 5-1", "", 1.3, "#bdb9d1");
  });
}
