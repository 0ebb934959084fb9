// The same rules as rules.py.

import * as combo from "./combo.js";
import * as pickups from "./pickups.js";
import * as rocks from "./rocks.js";
import * as saucers from "./saucers.js";
import * as ship from "./ship.js";
import { HEIGHT, WIDTH } from "./space.js";
import * as waves from "./waves.js";

/** @import { Space } from "./world.js" */

/** @type {ActionRules<Space>} */
export const rules = {
  controlCount: 16,

  firstWorld: () => ({
    ...{ tick: 0, score: 0, level: 1, ending: "", x: WIDTH / 2, y: HEIGHT / 2, vx: 0, vy: 0 },
    ...{ heading: ship.START_HEADING, turning: 0, burning: 0, reload: 0, away: 0, safe: 0, armed: 0, weapon: 0 },
    ...{ shield: 1, lives: 3, combo: 0, combo_ticks: 0, cleared: 0, broken: 0, downed: 0, gems: 0 },
    ...{ best_multiplier: 1, arrivals: [], shots: [], saucers: [], bolts: [], pickups: [] },
    rocks: [
      [27_000, 11_000, 80, 10, rocks.BOULDER, 0, 0],
      [62_000, 45_000, -85, 20, rocks.STONE, 2, 0],
    ],
  }),

  tick(world, control, roll, emit) {
    combo.cool(world);
    waves.advance(world, roll, emit);
    ship.fly(world, control, emit);
    ship.moveShots(world);
    rocks.drift(world, emit);
    saucers.moveBolts(world, emit);
    saucers.fly(world, roll, emit);
    pickups.drift(world, emit);
  },
};
