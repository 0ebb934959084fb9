// The same rules as rules.py.

import {
  ADD,
  CRATE,
  ENEMIES,
  GATES,
  KING,
  REACHES,
  ROW_TICKS,
  rowOf,
  SAW,
  SIDESTEPS,
  SPEEDS,
  STAGE,
  TIMES,
  WIDTH,
} from "./road.js";

/** @import { Thing } from "./road.js" */
/** @typedef {{ x: number, z: number, force: number }} Spot */
/**
 * @typedef {World & Record<"x" | "aim" | "squad" | "largest" | "power" | "kings", number>
 *   & { things: Thing[], volleys: Spot[], bombs: Spot[] }} March
 */

export const [STEP, SHOT_SPEED, RANGE, BOMB_TICKS, BOMB_REACH] = [100, 450, 7650, 44, 1100];
export const [FIRST_SQUAD, MAX_SQUAD] = [5, 999];
const [PACE, EDGE, VOLLEY_TICKS] = [170, 600, 6];
const [ENEMY_POINTS, CRATE_POINTS, KING_POINTS] = [10, 50, 500];
const { abs, ceil, floor, max, min, sqrt } = Math;

/** @param {number} squad */
export const spreadOf = (squad) => 220 + 28 * floor(sqrt(max(0, squad)));
/** @param {Thing} thing */
export const soldiersIn = (thing) => ceil(thing.left / thing.each);
/** @type {(value: number, most: number) => number} */
const within = (value, most) => max(-most, min(most, value));

/** @type {ActionRules<March>} */
export const rules = {
  controlCount: WIDTH / STEP + 2,

  firstWorld: () => ({
    ...{ tick: 0, score: 0, level: 1, ending: "", x: WIDTH / 2, aim: 0, squad: FIRST_SQUAD },
    ...{ largest: FIRST_SQUAD, power: 2, kings: 0, things: [], volleys: [], bombs: [] },
  }),

  tick(world, control, roll, emit) {
    world.aim = control;
    if (control) world.x += within(max(EDGE, min(WIDTH - EDGE, (control - 1) * STEP)) - world.x, PACE);
    if (world.tick % ROW_TICKS === 0) {
      const row = world.tick / ROW_TICKS;
      const [things, level] = [rowOf(row, roll), 1 + floor((row + 1) / STAGE.length)];
      if (level > world.level) emit("stage", { level });
      if (things[0]?.kind === KING) emit("king", {});
      world.things.push(...things);
      world.level = level;
    }
    comeOn(world, roll, emit);
    shoot(world, emit);
    landBombs(world, emit);
    world.squad = max(0, world.squad);
    world.largest = max(world.largest, world.squad);
    if (!world.squad) world.ending = "routed";
  },
};

/** @type {(world: March, roll: Roll, emit: Emit) => void} */
function comeOn(world, roll, emit) {
  for (const thing of world.things) {
    thing.z -= SPEEDS[thing.kind];
    thing.x += within(world.x - thing.x, SIDESTEPS[thing.kind]);
    if (thing.z <= 0) {
      const change = sizeAfter(world, thing) - world.squad;
      world.squad += change;
      if (change) emit(change > 0 ? "gain" : "loss", { x: world.x, change, from: thing });
    } else if (thing.kind === KING && thing.z < RANGE && !world.bombs.length && roll(9, 30) === 0) {
      world.bombs.push({ x: world.x, z: BOMB_TICKS, force: 0 });
      emit("thrown", thing);
    }
  }
  world.things = world.things.filter((thing) => thing.z > 0);
}

/** @type {(world: March, thing: Thing) => number} The squad's, once it has met the thing. */
function sizeAfter({ x, squad }, thing) {
  const { kind } = thing;
  if (ENEMIES.includes(kind)) return squad - soldiersIn(thing);
  if (!touches(thing, x, floor(spreadOf(squad) / 2))) return squad;
  if (!GATES.includes(kind)) return squad - (kind === SAW ? floor((squad + 2) / 3) : soldiersIn(thing));
  return min(MAX_SQUAD, kind === ADD ? squad + thing.left : kind === TIMES ? 2 * squad : floor((squad + 1) / 2));
}

/** @type {(thing: Thing, x: number, spread: number) => boolean} */
export function touches(thing, x, spread) {
  if (GATES.includes(thing.kind)) return x < WIDTH / 2 === thing.x < WIDTH / 2;
  return abs(thing.x - x) < REACHES[thing.kind] + spread;
}

/** @type {(world: March, emit: Emit) => void} */
function shoot(world, emit) {
  if (world.tick % VOLLEY_TICKS === 0) {
    world.volleys.push({ x: world.x, z: 0, force: world.power * (2 + max(0, world.squad)) });
    emit("volley", { tick: world.tick });
  }
  const spread = spreadOf(world.squad);
  for (const volley of world.volleys) {
    const before = volley.z;
    volley.z += SHOT_SPEED;
    for (const thing of world.things) {
      const isLevel = before - SPEEDS[thing.kind] < thing.z && thing.z <= volley.z;
      if (isLevel && volley.force && touches(thing, volley.x, spread)) hit(world, thing, volley, emit);
    }
  }
  world.volleys = world.volleys.filter((volley) => volley.force && volley.z < RANGE);
  world.things = world.things.filter((thing) => thing.left || GATES.includes(thing.kind));
}

/** @type {(world: March, thing: Thing, volley: Spot, emit: Emit) => void} */
function hit(world, thing, volley, emit) {
  const { kind } = thing;
  if (kind === ADD) {
    thing.left++;
    volley.force = 0;
    emit("raised", thing);
  } else if ((ENEMIES.includes(kind) || kind === CRATE) && thing.left) {
    const [before, harm, score] = [soldiersIn(thing), min(thing.left, volley.force), world.score];
    thing.left -= harm;
    volley.force -= harm;
    if (kind !== CRATE) world.score += ENEMY_POINTS * (before - soldiersIn(thing));
    if (kind === CRATE && !thing.left) {
      world.power++;
      world.score += CRATE_POINTS;
    }
    if (kind === KING && !thing.left) {
      world.kings++;
      world.score += KING_POINTS + ENEMY_POINTS * max(0, world.squad);
    }
    const name = thing.left ? "hit" : kind === CRATE ? "armed" : kind === KING ? "won" : "beaten";
    emit(name, { ...thing, points: world.score - score });
  }
}

/** @type {(world: March, emit: Emit) => void} */
function landBombs(world, emit) {
  for (const bomb of world.bombs) {
    if (--bomb.z) continue;
    emit("blast", bomb);
    if (abs(bomb.x - world.x) >= BOMB_REACH) continue;
    const change = -1 - floor(max(0, world.squad) / 4);
    world.squad += change;
    emit("loss", { x: world.x, change });
  }
  world.bombs = world.bombs.filter((bomb) => bomb.z);
}
