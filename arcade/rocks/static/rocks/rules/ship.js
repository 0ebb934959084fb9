// The ship: how it flies, shoots and crashes. The same as ship.py.

import { divided, HEADINGS, HEIGHT, turned, WIDTH, wrapped } from "./space.js";
import { FIRE, LEFT, RAPID, RIGHT, SPREAD, THRUST } from "./world.js";

/** @import { Space } from "./world.js" */

export const [RADIUS, START_HEADING, SHOT_TICKS, SHOT_RADIUS] = [1200, 135, 24, 500];
export const [AWAY_TICKS, SAFE_TICKS, SHIELD_SAFE_TICKS] = [50, 110, 50];
const [NOSE, PUSH, DRAG, MAX_TURN, SHOT_SPEED] = [1000, 32, 26, 4, 1600];
const [RELOAD_TICKS, RAPID_RELOAD_TICKS, FAN] = [8, 4, [0, -6, 6]];

/** @type {(world: Space, side: number) => number} */
export const nextTurn = (world, side) => Math.min(MAX_TURN, 1 + Math.floor(Math.max(0, world.turning * side) / 2));

/** @type {(world: Space, control: number, emit: Emit) => void} */
export function fly(world, control, emit) {
  if (world.away) {
    if (!--world.away) emit("return", { x: world.x, y: world.y });
    return;
  }
  if (world.safe) world.safe--;
  const side = (control & RIGHT ? 1 : 0) - (control & LEFT ? 1 : 0);
  world.heading = wrapped(world.heading + side * nextTurn(world, side), HEADINGS);
  world.turning = side * (Math.max(0, world.turning * side) + 1);
  world.burning = control & THRUST ? 1 : 0;
  if (world.burning && world.tick % 4 === 0) emit("burn", {});
  const [ax, ay] = turned(PUSH * world.burning, 0, world.heading);
  world.vx = divided(world.vx * (DRAG - 1), DRAG) + ax;
  world.vy = divided(world.vy * (DRAG - 1), DRAG) + ay;
  world.x = wrapped(world.x + world.vx, WIDTH);
  world.y = wrapped(world.y + world.vy, HEIGHT);
  shoot(world, control, emit);
}

/** @param {Space} world */
export function moveShots(world) {
  world.shots = world.shots
    .filter((shot) => shot[4])
    .map(([x, y, vx, vy, left]) => [wrapped(x + vx, WIDTH), wrapped(y + vy, HEIGHT), vx, vy, left - 1]);
}

/** @type {(world: Space, emit: Emit) => void} */
export function crash(world, emit) {
  emit(world.shield ? "pop" : "crash", { x: world.x, y: world.y });
  if (world.shield) {
    [world.shield, world.safe] = [0, SHIELD_SAFE_TICKS];
    return;
  }
  world.lives--;
  world.ending = world.lives ? "" : "wrecked";
  Object.assign(world, { away: AWAY_TICKS, safe: SAFE_TICKS, x: WIDTH / 2, y: HEIGHT / 2, heading: START_HEADING });
  Object.assign(world, { vx: 0, vy: 0, turning: 0, burning: 0, combo: 0, weapon: 0, armed: 0 });
}

/** @type {(world: Space, control: number, emit: Emit) => void} */
function shoot(world, control, emit) {
  if (world.armed) world.armed--;
  else world.weapon = 0;
  if (world.reload) world.reload--;
  if (world.reload || !(control & FIRE)) return;
  world.reload = world.weapon === RAPID ? RAPID_RELOAD_TICKS : RELOAD_TICKS;
  const [across, down] = turned(NOSE, 0, world.heading);
  for (const aside of world.weapon === SPREAD ? FAN : [0]) {
    world.shots.push([world.x + across, world.y + down, ...turned(SHOT_SPEED, 0, world.heading + aside), SHOT_TICKS]);
  }
  emit("shot", { weapon: world.weapon });
}
