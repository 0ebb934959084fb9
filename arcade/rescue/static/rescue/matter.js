// Draws liquids, coins and stones.

import { at, disc, glow, shape } from "./brush.js";
import { LAVA, WATER } from "./tower.js";

/** @import { Body } from "./bodies.js" */
/** @import { Pen } from "./brush.js" */

const DROP_RADIUS = 6.6;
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
  // Discs are far quicker to draw one by one than as a path. Those between neighbours smooth the surface.
  const top = places.filter(
    ({ x, y }) => !places.some((other) => Math.abs(other.x - x) < 7 && other.y < y - 4 && other.y > y - 13),
  );
  const between = top.flatMap(({ x, y }) => {
    const near = top.filter((other) => other.x > x && other.x < x + 22 && Math.abs(other.y - y) < 7);
    const [next] = near.sort((a, b) => a.x - b.x);
    return next ? [0.25, 0.5, 0.75].map((part) => ({ x: x + part * (next.x - x), y: y + part * (next.y - y) })) : [];
  });
  for (const { x, y } of [...top, ...between]) disc(pen, x, y - 1.6, DROP_RADIUS, colours.surface);
  for (const { x, y } of [...places, ...between]) disc(pen, x, y + 1.2, DROP_RADIUS + 0.4, colours.body);
  for (const { x, y } of places.filter((place) => !top.includes(place)))
    disc(pen, x, y + 5, DROP_RADIUS + 1, colours.depth);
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
    return { x, y: y < surface + 7 ? y + calm * (surface - y) : y };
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
