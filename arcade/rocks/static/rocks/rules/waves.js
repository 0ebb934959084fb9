// What enters the field, and when. The same as waves.py.

import { award } from "./combo.js";
import { BOULDER, dropGem, ICE, IRON, LOOKS, MAGMA, MAX_ROCKS } from "./rocks.js";
import * as saucers from "./saucers.js";
import { HEADINGS, HEIGHT, turned, WIDTH } from "./space.js";
import { LIFE, NOVA, RAPID, SHIELD, SPREAD } from "./world.js";

/** @import { Space } from "./world.js" */

export const [WAVE_TICKS, WARNING_TICKS, GIFT_LIFE] = [800, 60, 480];
const [ARRIVING_TICKS, MAGMA_TICK, SAUCER_TICK, GIFT_TICKS] = [540, 330, 240, [160, 500]];
const ORDER = [BOULDER, BOULDER, ICE, BOULDER, IRON, ICE];
const GIFTS = [SPREAD, RAPID, SHIELD, SPREAD, RAPID, NOVA, SHIELD, SPREAD, LIFE, RAPID, NOVA, SPREAD];
const [GIFT_SPEED, CROWD, CLEAR_POINTS, SHOWER_TICKS] = [70, 18, 100, 24];
const { floor, max, min } = Math;

/** @param {number} wave */
const countOf = (wave) => min(10, 2 + floor((wave * 2) / 3));
/** @param {number} wave */
const speedOf = (wave) => 80 + 12 * wave + 16 * max(0, wave - 8);

/** @type {(world: Space, roll: Roll, emit: Emit) => void} */
export function advance(world, roll, emit) {
  const [before, tick] = [floor(world.tick / WAVE_TICKS), world.tick % WAVE_TICKS];
  const wave = before + 1;
  const count = countOf(wave);
  const gap = floor(ARRIVING_TICKS / count);
  world.level = wave;
  if (!tick) emit("wave", { wave });
  if (tick % gap === 0 && tick < count * gap) {
    announce(world, ORDER[(wave + tick / gap) % min(ORDER.length, wave + 1)], roll, 0);
  }
  if (wave > 1 && tick === 20) announce(world, BOULDER, roll, 3);
  if (wave > 2 && tick === MAGMA_TICK) announce(world, MAGMA, roll, 3);
  if (wave > 1 && tick === SAUCER_TICK) {
    const kind = wave % 5 === 0 ? saucers.MOTHERSHIP : wave > 5 ? saucers.HUNTER : saucers.SCOUT;
    saucers.announce(world, kind, roll, emit);
  }
  if (GIFT_TICKS.includes(tick)) {
    const gift = GIFTS[(2 * before + GIFT_TICKS.indexOf(tick)) % GIFTS.length];
    world.pickups.push([...entry(GIFT_SPEED, roll, 6), gift, GIFT_LIFE]);
  }
  if (world.arrivals.length) land(world, emit);
  else if (!world.rocks.length && tick > max(MAGMA_TICK, (count - 1) * gap)) reward(world, roll, emit);
}

/** @type {(speed: number, roll: Roll, salt: number) => number[]} */
function entry(speed, roll, salt) {
  const heading = roll(salt, HEADINGS);
  const [across, down] = turned(1000, 0, heading);
  const course = roll(salt + 1, 24);
  const aside = course < 12 ? course + 7 : 5 - course;
  return [WIDTH / 2 + 33 * across, HEIGHT / 2 + 23 * down, ...turned(-speed, 0, heading + aside)];
}

/** @type {(world: Space, kind: number, roll: Roll, salt: number) => void} */
function announce(world, kind, roll, salt) {
  if (world.rocks.length + world.arrivals.length >= CROWD) return;
  const rock = [...entry(speedOf(world.level), roll, salt), kind, roll(salt + 2, LOOKS), 0];
  world.arrivals.push({ due: world.tick + WARNING_TICKS, rock });
}

/** @type {(world: Space, emit: Emit) => void} */
function land(world, emit) {
  while (world.arrivals[0]?.due <= world.tick) {
    const [{ rock }] = world.arrivals.splice(0, 1);
    if (world.rocks.length >= MAX_ROCKS) continue;
    world.rocks.push(rock);
    emit("land", { x: rock[0], y: rock[1], kind: rock[4] });
  }
}

/** @type {(world: Space, roll: Roll, emit: Emit) => void} */
function reward(world, roll, emit) {
  if (world.cleared < world.level) {
    world.cleared = world.level;
    emit("clear", { points: award(world, CLEAR_POINTS * world.level, emit) });
  }
  if (world.tick % SHOWER_TICKS === 0) {
    dropGem(world, 8000 + roll(20, WIDTH - 16_000), 8000 + roll(21, HEIGHT - 16_000), 0, 0);
  }
}
