// The rocks: how they drift, and what happens when something hits one. The same as rocks.py.

import { award } from "./combo.js";
import { crash, RADIUS, SHOT_RADIUS } from "./ship.js";
import { divided, HEIGHT, isWithin, turned, WIDTH, wrapped } from "./space.js";
import { GEM } from "./world.js";

/** @import { Space } from "./world.js" */

export const [PEBBLE, STONE, BOULDER, SHARD, ICE, NUGGET, IRON, MAGMA] = [0, 1, 2, 3, 4, 5, 6, 7];
export const KINDS = [
  { radius: 1700, hits: 1, points: 30, piece: 0, spray: [] },
  { radius: 3000, hits: 1, points: 20, piece: PEBBLE, spray: [-20, 20] },
  { radius: 5000, hits: 1, points: 10, piece: STONE, spray: [-20, 20] },
  { radius: 1600, hits: 1, points: 30, piece: 0, spray: [] },
  { radius: 4000, hits: 1, points: 20, piece: SHARD, spray: [-42, -14, 14, 42] },
  { radius: 2300, hits: 2, points: 50, piece: 0, spray: [] },
  { radius: 4400, hits: 4, points: 50, piece: NUGGET, spray: [-20, 20] },
  { radius: 2800, hits: 1, points: 50, piece: 0, spray: [] },
];
export const [MAX_ROCKS, LOOKS, GEM_TICKS] = [22, 6, 280];
const [MAX_GEMS, MAGMA_REACH, KNOCK] = [5, 17_000, 32];

/** @type {(world: Space, emit: Emit) => void} */
export function drift(world, emit) {
  for (const rock of world.rocks) {
    rock[0] = wrapped(rock[0] + rock[2], WIDTH);
    rock[1] = wrapped(rock[1] + rock[3], HEIGHT);
  }
  for (const rock of [...world.rocks]) if (world.rocks.includes(rock)) collide(world, rock, emit);
}

/** @type {(world: Space, x: number, y: number, reach: number, emit: Emit) => void} */
export function blast(world, x, y, reach, emit) {
  emit("blast", { x, y, reach });
  world.rocks = world.rocks.filter((rock) => {
    if (!isWithin(rock[0] - x, rock[1] - y, reach)) return true;
    count(world, rock, emit);
    return false;
  });
}

/** @type {(kind: number, look: number) => boolean} */
export const hasGem = (kind, look) => kind === NUGGET || (kind === PEBBLE && look % 3 === 0);

/** @type {(world: Space, x: number, y: number, vx: number, vy: number) => void} */
export function dropGem(world, x, y, vx, vy) {
  if (world.pickups.length < MAX_GEMS) world.pickups.push([x, y, vx, vy, GEM, GEM_TICKS]);
}

/** @type {(world: Space, rock: number[], emit: Emit) => void} */
function collide(world, rock, emit) {
  const [x, y] = rock;
  const { radius, hits } = KINDS[rock[4]];
  const shot = world.shots.find((each) => isWithin(each[0] - x, each[1] - y, radius + SHOT_RADIUS));
  if (shot) {
    world.shots.splice(world.shots.indexOf(shot), 1);
    if (++rock[6] === hits) return split(world, rock, divided(shot[2], KNOCK), divided(shot[3], KNOCK), emit);
    emit("dent", { x: shot[0], y: shot[1] });
  }
  if (!world.safe && isWithin(world.x - x, world.y - y, radius + RADIUS)) {
    split(world, rock, 0, 0, emit);
    crash(world, emit);
  }
}

/** @type {(world: Space, rock: number[], pushX: number, pushY: number, emit: Emit) => void} */
function split(world, rock, pushX, pushY, emit) {
  const [x, y, vx, vy, kind, look] = rock;
  const { piece, spray } = KINDS[kind];
  world.rocks = world.rocks.filter((other) => other !== rock);
  count(world, rock, emit);
  for (const [n, aside] of spray.slice(0, MAX_ROCKS - world.rocks.length).entries()) {
    const [across, down] = turned(divided(vx * 4, 3), divided(vy * 4, 3), aside);
    world.rocks.push([x, y, across + pushX, down + pushY, piece, (look + n + 1) % LOOKS, 0]);
  }
  if (hasGem(kind, look)) dropGem(world, x, y, divided(vx, 4), divided(vy, 4));
  if (kind === MAGMA) blast(world, x, y, MAGMA_REACH, emit);
}

/** @type {(world: Space, rock: number[], emit: Emit) => void} */
function count(world, [x, y, , , kind], emit) {
  world.broken++;
  emit("break", { x, y, kind, points: award(world, KINDS[kind].points, emit), combo: world.combo });
}
