// Drops, coins, stones and figures as discs that fall and jostle. Only for show: the rules say where each ends up.

import { bottomOf, HALF, leanOf, SLOPE, WALL } from "./geometry.js";
import { BALL, behind, DOOR, FLOOR, GOLD, HERO, IMP, LAVA, OGRE, STONE, WATER } from "./tower.js";

/**
 * @typedef {object} Body
 * @property {number} kind
 * @property {number} x
 * @property {number} y
 * @property {number} vx
 * @property {number} vy
 * @property {number} radius
 * @property {number} room
 * @property {number[]} route The gaps that it has still to go through.
 * @property {number} stayS How long it has been in this room.
 * @property {number} angle
 * @property {number} quirk From 0 to 1, so that no two look alike.
 */

export const STEP_S = 1 / 120;
export const FIGURES = HERO | OGRE | IMP | BALL;
export const LIQUIDS = LAVA | WATER;
const GRAVITY = 1350;
const SLIDE = 950;
const MAX_SPEED = 520;
const NORMAL = Math.hypot(1, SLOPE);
/** How many, and their radius. */
const SIZES = { [LAVA]: [46, 4.2], [WATER]: [46, 4.2], [GOLD]: [24, 5.6], [STONE]: [16, 6] };

/**
 * @param {number} kind
 * @param {number} room
 * @returns {Body[]}
 */
export function bodiesOf(kind, room) {
  const [count, radius] = SIZES[kind] ?? [1, 15];
  const { x, y } = bottomOf(room);
  const perRow = Math.min(count, Math.floor(42 / radius));
  return Array.from({ length: count }, (_, n) => {
    const quirk = ((n + 3 * room) * 0.618) % 1;
    const across = 2 * radius * ((n % perRow) - (perRow - 1) / 2) + 2 * quirk - 1;
    const place = { x: x + across, y: y - 26 - 2 * radius * Math.floor(n / perRow) };
    return { kind, ...place, vx: 0, vy: 0, radius, room, route: [], stayS: 0, angle: 7 * quirk, quirk };
  });
}

/**
 * @param {Body[]} bodies
 * @param {number[]} doors Those that are open.
 */
export function step(bodies, doors) {
  const before = bodies.map(({ x, y }) => ({ x, y }));
  /** @type {Map<number, Body[]>} */
  const crowds = new Map();
  for (const body of bodies) {
    body.vy += GRAVITY * STEP_S;
    if (body.route.length) body.vx += leanOf(body.route[0]) * SLIDE * STEP_S;
    body.x += body.vx * STEP_S;
    body.y += body.vy * STEP_S;
    body.stayS += STEP_S;
    if (!(body.kind & FIGURES)) crowds.get(body.room)?.push(body) ?? crowds.set(body.room, [body]);
  }
  for (const crowd of crowds.values()) separate(crowd);
  for (const [n, body] of bodies.entries()) {
    const [room, fallSpeed] = [body.room, body.vy];
    if (room < FLOOR) keepInHall(body, doors);
    else keepInRoom(body);
    const drag = body.route.length ? 1 : body.kind & LIQUIDS ? 0.985 : 0.95;
    body.vx = limited((body.x - before[n].x) / STEP_S) * (room === body.room ? drag : 0.25);
    body.vy = Math.max(-220, limited((body.y - before[n].y) / STEP_S)) * 0.995;
    if (body.kind & (GOLD | BALL) && fallSpeed > 220 && body.vy < fallSpeed / 2) body.vy = -0.35 * fallSpeed;
    body.angle += (body.x - before[n].x) / body.radius;
  }
}

/** @param {number} speed */
const limited = (speed) => Math.max(-MAX_SPEED, Math.min(MAX_SPEED, speed));

/** @param {Body[]} crowd */
function separate(crowd) {
  for (let i = 1; i < crowd.length; i++) {
    const a = crowd[i];
    for (let j = 0; j < i; j++) {
      const b = crowd[j];
      const dx = b.x - a.x;
      const dy = b.y - a.y;
      const least = a.radius + b.radius;
      if (dx * dx + dy * dy >= least * least) continue;
      const distance = Math.sqrt(dx * dx + dy * dy) || 1;
      const push = (0.3 * Math.min(least - distance, 3)) / distance;
      // Solids sink through liquids.
      const lift = (Math.sign(a.kind & LIQUIDS) - Math.sign(b.kind & LIQUIDS)) * 0.9;
      a.x -= dx * push * (1 + lift);
      a.y -= dy * push * (1 + lift);
      b.x += dx * push * (1 - lift);
      b.y += dy * push * (1 - lift);
    }
  }
}

/**
 * @param {Body} body
 * @param {number[]} doors
 */
function keepInHall(body, doors) {
  while (doors.includes(3 * (body.room - 2) + DOOR)) body.room -= 2;
  let last = body.room;
  while (doors.includes(3 * last + DOOR)) last += 2;
  keepBetween(body, HALF * body.room, HALF * last);
  body.y = Math.min(body.y, -body.radius);
}

/** @param {Body} body */
function keepInRoom(body) {
  const { x, y } = bottomOf(body.room);
  keepBetween(body, x, x);
  for (let lean = -1; lean <= 1; lean += 2) {
    const height = (y - body.y - lean * SLOPE * (body.x - x)) / NORMAL;
    if (body.route.length && leanOf(body.route[0]) === lean) {
      if (height > 0) continue;
      Object.assign(body, { room: behind(body.route[0]), route: body.route.slice(1), stayS: 0 });
      return;
    }
    const depth = Math.max(0, WALL + body.radius - height) / NORMAL;
    body.x -= lean * SLOPE * depth;
    body.y -= depth;
  }
}

/**
 * @param {Body} body
 * @param {number} first The middle of the leftmost room.
 * @param {number} last That of the rightmost.
 */
function keepBetween(body, first, last) {
  const free = HALF - WALL - body.radius;
  body.x = Math.max(first - free, Math.min(last + free, body.x));
}
