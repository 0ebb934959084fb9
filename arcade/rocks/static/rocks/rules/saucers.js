// The saucers, which cross the field and shoot back. The same as saucers.py.

import { award } from "./combo.js";
import { dropGem } from "./rocks.js";
import { crash, RADIUS, SHOT_RADIUS } from "./ship.js";
import { divided, HEIGHT, lengthOf, turned, WIDTH, wrapped } from "./space.js";

/** @import { Saucer, Space } from "./world.js" */

export const [SCOUT, HUNTER, MOTHERSHIP] = [0, 1, 2];
export const KINDS = [
  { radius: 2600, hits: 2, points: 150, speed: 190, reload: 80, error: 12, fan: [0] },
  { radius: 2200, hits: 3, points: 300, speed: 220, reload: 75, error: 5, fan: [0] },
  { radius: 4800, hits: 12, points: 1000, speed: 120, reload: 105, error: 5, fan: [0, -15, 15] },
];
const [WARNING_TICKS, SWERVE_TICKS, MARGIN] = [60, 50, 9000];
const [BOLT_SPEED, BOLT_TICKS, BOLT_RADIUS] = [400, 130, 400];

/** @type {(world: Space, kind: number, roll: Roll, emit: Emit) => void} */
export function announce(world, kind, roll, emit) {
  const { radius, speed } = KINDS[kind];
  const [x, vx] = roll(10, 2) ? [WIDTH + radius, -speed] : [-radius, speed];
  const y = MARGIN + roll(11, HEIGHT - 2 * MARGIN);
  world.saucers.push({ x, y, vx, vy: 0, kind, age: -WARNING_TICKS, damage: 0 });
  emit("alarm", { kind });
}

/** @type {(world: Space, roll: Roll, emit: Emit) => void} */
export function fly(world, roll, emit) {
  world.saucers = world.saucers.filter((saucer) => flyOne(world, saucer, roll, emit));
}

/** @type {(world: Space, emit: Emit) => void} */
export function moveBolts(world, emit) {
  world.bolts = world.bolts.flatMap(([fromX, fromY, vx, vy, left]) => {
    const [x, y] = [fromX + vx, fromY + vy];
    if (!world.safe && lengthOf(x - world.x, y - world.y) < RADIUS + BOLT_RADIUS) crash(world, emit);
    else if (left && x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT) return [[x, y, vx, vy, left - 1]];
    return [];
  });
}

/** @type {(world: Space, saucer: Saucer, roll: Roll, emit: Emit) => boolean} */
function flyOne(world, saucer, roll, emit) {
  if (++saucer.age <= 0) return true;
  const kind = KINDS[saucer.kind];
  saucer.x += saucer.vx;
  saucer.y += saucer.vy;
  const { x, y } = saucer;
  if (saucer.age % SWERVE_TICKS === 0) {
    const side = y < MARGIN ? 1 : y > HEIGHT - MARGIN ? -1 : roll(12, 3) - 1;
    saucer.vy = side * Math.floor(kind.speed / 2);
  }
  if (saucer.age % kind.reload === 0) shoot(world, saucer, roll, emit);
  const shot = world.shots.find((each) => lengthOf(each[0] - x, each[1] - y) < kind.radius + SHOT_RADIUS);
  if (shot) {
    world.shots.splice(world.shots.indexOf(shot), 1);
    saucer.damage++;
    emit("dent", { x: shot[0], y: shot[1] });
  }
  if (!world.safe && lengthOf(world.x - x, world.y - y) < kind.radius + RADIUS) {
    saucer.damage++;
    crash(world, emit);
  }
  if (saucer.damage < kind.hits) return x >= -kind.radius && x <= WIDTH + kind.radius;
  world.downed++;
  emit("down", { x, y, kind: saucer.kind, points: award(world, kind.points, emit) });
  dropGem(world, wrapped(x, WIDTH), y, 0, 0);
  return false;
}

/** @type {(world: Space, saucer: Saucer, roll: Roll, emit: Emit) => void} */
function shoot(world, saucer, roll, emit) {
  if (world.away) return;
  const [kind, speed] = [KINDS[saucer.kind], BOLT_SPEED + 10 * Math.min(20, world.level)];
  const [across, down] = [world.x - saucer.x, world.y - saucer.y];
  const distance = lengthOf(across, down) + 1;
  const error = roll(13, 2 * kind.error + 1) - kind.error;
  for (const aside of kind.fan) {
    const [vx, vy] = turned(divided(across * speed, distance), divided(down * speed, distance), error + aside);
    world.bolts.push([saucer.x, saucer.y, vx, vy, BOLT_TICKS]);
  }
  emit("bolt", {});
}
