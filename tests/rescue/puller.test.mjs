import assert from "node:assert/strict";
import { test } from "node:test";
import { Puller } from "../../arcade/rescue/static/rescue/puller.js";
import { GOLD, HERO, LAVA, ROOMS, WATER } from "../../arcade/rescue/static/rescue/tower.js";

const [GOLD_PIN, WATER_PIN, LAVA_PIN] = [55, 60, 34];
const things = Object.assign(Array(ROOMS).fill(0), { 18: GOLD, 20: WATER, 11: LAVA, 4: HERO });
const first = { things, pins: [LAVA_PIN, GOLD_PIN, WATER_PIN], gaps: [] };
const view = (turn, pulled = [], outcome = "") => ({ first, status: "playing", turn, pulled, outcome });

function setUp(isOnline = true) {
  const seen = { pulled: [], sent: [] };
  const puller = new Puller(
    ({ pulled }) => Object.assign(seen, { pulled }),
    ({ pin, turn }) => isOnline && seen.sent.push([pin, turn]) > 0,
  );
  puller.show(view(7));
  return { puller, seen };
}

test("pulls show and are sent before any answer, each for its own turn", () => {
  const { puller, seen } = setUp();
  puller.pull(WATER_PIN);
  puller.pull(GOLD_PIN);
  assert.deepEqual(seen.sent, [
    [WATER_PIN, 7],
    [GOLD_PIN, 8],
  ]);
  puller.show(view(8, [WATER_PIN]));
  assert.deepEqual(seen.pulled, [WATER_PIN, GOLD_PIN]);
});

test("a refused pull is taken back", () => {
  const { puller, seen } = setUp();
  puller.pull(WATER_PIN);
  puller.show(view(8, [], "late"));
  assert.deepEqual(seen.pulled, []);
});

test("a pin is pulled once, and none after the pull that decides the level", () => {
  const { puller, seen } = setUp();
  for (const pin of [GOLD_PIN, GOLD_PIN, WATER_PIN]) puller.pull(pin);
  assert.deepEqual(seen.sent, [[GOLD_PIN, 7]]);
});

test("a pull that cannot be sent does not show", () => {
  const { puller, seen } = setUp(false);
  puller.pull(WATER_PIN);
  assert.deepEqual(seen.pulled, []);
});

test("nothing is sent while the game is stopped", () => {
  const { puller, seen } = setUp();
  puller.stop();
  puller.pull(WATER_PIN);
  assert.deepEqual(seen.sent, []);
});
