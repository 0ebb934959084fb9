import assert from "node:assert/strict";
import { test } from "node:test";
import { onLoan } from "../../race/static/race/rules/equipment.js";
import { rules, setUp } from "../../race/static/race/rules/log.js";
import { Predictor } from "../../static/engine/js/ticks.js";

const GEAR = onLoan(0, 0, 1);
const setting = { course: 3, gear: [GEAR, GEAR], lanes: [2, 6], start: 0 };

/** A predictor in seat 0, and a server whose clock is this browser's. */
function seated(context) {
  globalThis.document = { hidden: false };
  const sent = [];
  const predictor = new Predictor(rules, (content) => sent.push(content));
  context.after(() => predictor.stop());
  let race = setUp(setting);
  function tell(turn, { moves = [], ...fields } = {}) {
    for (const move of [...moves, { kind: "tick", at_ms: 50 * turn }]) race = rules.apply(race, move);
    const wizards = race.wizards.map(Object.values);
    const state = { type: "state", status: "playing", turn, wizards, bolts: [], won: 0, ending: "", heard: [0, 0] };
    predictor.hear({ ...state, receivedAt: 50 * turn, ...fields });
  }
  tell(10, { setting, seat: 0 });
  return { predictor, sent, tell, laneAt: (ms) => predictor.at(ms).after.wizards[0].lane };
}

test("an input shows in the same frame's next tick, and is sent for that tick", (context) => {
  const { predictor, sent, laneAt } = seated(context);
  assert.equal(laneAt(500), 2);
  assert.equal(predictor.play({ type: "left" }), "");
  assert.equal(laneAt(500), 1);
  assert.deepEqual(sent.at(-1), { type: "left", turn: 11 });
});

test("an input that the rules refuse is not sent", (context) => {
  const { predictor, sent } = seated(context);
  predictor.at(500);
  assert.equal(predictor.play({ type: "cast", slot: 0, target: 1 }), "out_of_range");
  assert.deepEqual(
    sent.map(({ type }) => type),
    ["ping"],
  );
});

test("a late input stays on screen until the server has judged it, and counts once", (context) => {
  const { predictor, tell, laneAt } = seated(context);
  predictor.at(500);
  predictor.play({ type: "left" });
  tell(12);
  assert.equal(laneAt(600), 1);
  tell(16, { heard: [11, 0], moves: [{ kind: "left", at_ms: 650, seat: 0 }] });
  assert.equal(laneAt(800), 1);
});

test("an input that the server refused is taken back", (context) => {
  const { predictor, tell, laneAt } = seated(context);
  predictor.at(500);
  predictor.play({ type: "left" });
  tell(12, { heard: [11, 0] });
  assert.equal(laneAt(600), 2);
});

test("it runs one round trip ahead, and stands still without snapshots or in a pause", (context) => {
  const { predictor, tell } = seated(context);
  predictor.timeTrip({ sent: performance.now() - 300 });
  assert.equal(predictor.at(500).before.tick, 16);
  assert.equal(predictor.at(60_000).before.tick, 40);
  tell(12, { status: "waiting" });
  assert.equal(predictor.at(61_000).after.tick, 12);
  assert.equal(predictor.play({ type: "jump" }), "not_started");
});
