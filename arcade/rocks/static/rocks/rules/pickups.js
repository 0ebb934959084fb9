// Gems and gifts. The same as pickups.py.

import { award } from "./combo.js";
import { blast } from "./rocks.js";
import { divided, HEIGHT, isWithin, lengthOf, offset, WIDTH, wrapped } from "./space.js";
import { GEM, LIFE, NOVA, SHIELD } from "./world.js";

/** @import { Space } from "./world.js" */

export const WEAPON_TICKS = 400;
const [REACH, PULL_REACH, PULL_SPEED] = [3000, 10_000, 650];
const [GEM_POINTS, GIFT_POINTS, NOVA_REACH, MAX_LIVES] = [50, 100, 34_000, 5];

/** @type {(world: Space, emit: Emit) => void} */
export function drift(world, emit) {
  world.pickups = world.pickups.flatMap(([fromX, fromY, vx, vy, kind, left]) => {
    const [x, y] = [wrapped(fromX + vx, WIDTH), wrapped(fromY + vy, HEIGHT)];
    if (!world.away && isWithin(world.x - x, world.y - y, PULL_REACH)) {
      const [across, down] = offset(world.x - x, world.y - y);
      const distance = lengthOf(across, down);
      if (distance < REACH) {
        collect(world, kind, emit);
        return [];
      }
      [vx, vy] = [divided(across * PULL_SPEED, distance), divided(down * PULL_SPEED, distance)];
    }
    return left ? [[x, y, vx, vy, kind, left - 1]] : [];
  });
}

/** @type {(world: Space, kind: number, emit: Emit) => void} */
function collect(world, kind, emit) {
  const points = award(world, kind === GEM ? GEM_POINTS : GIFT_POINTS, emit);
  emit(kind === GEM ? "gem" : "gift", { x: world.x, y: world.y, kind, points, gems: world.gems });
  if (kind === GEM) world.gems++;
  else if (kind === SHIELD) world.shield = 1;
  else if (kind === LIFE) world.lives = Math.min(MAX_LIVES, world.lives + 1);
  else if (kind === NOVA) {
    world.bolts = [];
    blast(world, world.x, world.y, NOVA_REACH, emit);
  } else [world.weapon, world.armed] = [kind, WEAPON_TICKS];
}
