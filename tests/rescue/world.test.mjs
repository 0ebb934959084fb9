import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "../../arcade/rescue/static/rescue/levels.js";
import { PAUSE_MS } from "../../arcade/rescue/static/rescue/scoring.js";
import { GOLD, pull, ROOMS, WON } from "../../arcade/rescue/static/rescue/tower.js";
import { World } from "../../arcade/rescue/static/rescue/world.js";

const NOBODY = { landed() {}, reacted() {}, vanished() {} };
const FRAME_S = 1 / 60;
const PLAYS = 8;

/** Pulls pins that do not lose for as long as there are any, with `gapS` between them. */
function played(number, gapS) {
  const world = new World(build(new Uint8Array(32).fill(number), 1 + 3 * number), NOBODY);
  for (;;) {
    const { tower } = world;
    const safe = tower.pins.filter((pin) => ["", WON].includes(pull(tower, pin).outcome));
    const pin = safe[number % safe.length] ?? tower.pins[0];
    world.pull(pin);
    const { outcome } = pull(tower, pin);
    if (outcome) return { world, outcome };
    world.run(gapS);
  }
}

for (const gapS of [0.15, 1.2]) {
  test(`with ${gapS} s between pulls, the picture shows the outcome within the pause, and ends as the rules do`, () => {
    for (let number = 0; number < PLAYS; number++) {
      const { world, outcome } = played(number, gapS);
      let seconds = 0;
      for (; !world.outcome && seconds < 9; seconds += FRAME_S) world.run(FRAME_S);
      assert.equal(world.outcome, outcome);
      assert.ok(seconds < PAUSE_MS / 1000 - 0.3, `Play ${number} took ${seconds} s.`);
      world.settle();
      const things = Array(ROOMS).fill(0);
      // The last of the gold stays in the picture.
      for (const { room, kind } of world.bodies) if (outcome !== WON || kind !== GOLD) things[room] |= kind;
      assert.deepEqual(things, world.tower.things, `Play ${number}`);
    }
  });
}
