import assert from "node:assert/strict";
import { test } from "node:test";
import { Stroke } from "../../race/static/race/gestures.js";
import { BUFFER_MS, Inputs } from "../../race/static/race/inputs.js";
import { actionOf, labelOf } from "../../race/static/race/keys.js";
import { Quality } from "../../race/static/race/quality.js";

test("the default keys work in either case", () => {
  const actions = [..."aDwSjKeFq"].map((key) => actionOf({ key }));
  assert.deepEqual(actions, ["left", "right", "jump", "dive", "cast1", "cast2", "reflect", "boost", "ability"]);
});

test("chosen keys replace the default ones", () => {
  assert.equal(actionOf({ key: "h" }, "hlwsjkefq"), "left");
  assert.equal(actionOf({ key: "a", code: "KeyA" }, "hlwsjkefq"), "");
});

test("arrows, Space and Ctrl always work", () => {
  const actions = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", " ", "Control"].map((key) =>
    actionOf({ key }, "123456789"),
  );
  assert.deepEqual(actions, ["left", "right", "jump", "dive", "jump", "dive"]);
});

test("Space does not jump when it was given to something else", () => {
  assert.equal(actionOf({ key: " " }, "adwsjk fq"), "reflect");
  assert.equal(labelOf("reflect", "adwsjk fq", "Space"), "Space");
});

test("a layout without Latin letters goes by the key's place", () => {
  assert.equal(actionOf({ key: "ф", code: "KeyA" }), "left");
  assert.equal(actionOf({ key: "z", code: "KeyW" }), "");
});

const swipesOf = (...points) => {
  const stroke = new Stroke({ x: 0, y: 0 });
  return points.map(([x, y]) => stroke.moveTo({ x, y })).filter(Boolean);
};

test("a swipe goes by its longer side", () => {
  const swipes = [
    [30, 10],
    [-30, 10],
    [10, -30],
    [10, 30],
  ].flatMap((point) => swipesOf(point));
  assert.deepEqual(swipes, ["right", "left", "jump", "dive"]);
});

test("a finger that hardly moves taps, and one that swipes does not", () => {
  const stroke = new Stroke({ x: 0, y: 0 });
  stroke.moveTo({ x: 6, y: 5 });
  assert.equal(stroke.isTap, true);
  stroke.moveTo({ x: 40, y: 5 });
  assert.equal(stroke.isTap, false);
});

test("an ordinary swipe changes one lane, and a very long one two", () => {
  assert.deepEqual(swipesOf([25, 0], [60, 0], [120, 0]), ["right"]);
  assert.deepEqual(swipesOf([25, 0], [120, 0], [200, 0]), ["right", "right"]);
});

test("a long swipe up jumps once, and can turn into a steer", () => {
  assert.deepEqual(swipesOf([0, -30], [0, -150], [0, -300], [50, -300]), ["jump", "right"]);
});

function inputsWith(fouls) {
  const told = [];
  return {
    told,
    inputs: new Inputs(
      () => fouls.shift() ?? "",
      (...answer) => told.push(answer),
    ),
  };
}

test("a steer that comes a moment too early is made when it can be", () => {
  const { inputs, told } = inputsWith(["cooldown", "blocked"]);
  inputs.add("left", { type: "left" }, 0);
  for (const now of [50, 100, 140]) inputs.retry(now);
  assert.deepEqual(told, [["left", ""]]);
});

test("a steer that stays blocked is refused once", () => {
  const { inputs, told } = inputsWith(["blocked", "blocked", "blocked"]);
  inputs.add("left", { type: "left" }, 0);
  for (const now of [BUFFER_MS, BUFFER_MS + 50]) inputs.retry(now);
  assert.deepEqual(told, [["left", "blocked"]]);
});

test("steering the other way takes back a steer that waits", () => {
  const { inputs, told } = inputsWith(["blocked"]);
  inputs.add("left", { type: "left" }, 0);
  inputs.add("right", { type: "right" }, 20);
  assert.deepEqual(told, [["right", ""]]);
});

function qualityWith(frameMsAt) {
  const quality = new Quality();
  let share = 1;
  for (let n = 0; n < 600; n++) share = quality.after(frameMsAt(share));
  return share;
}

test("a slow device draws fewer pixels, unless that gains nothing", () => {
  assert.ok(qualityWith((share) => 50 * share ** 2) < 0.8);
  assert.equal(
    qualityWith(() => 33),
    1,
  );
  assert.equal(
    qualityWith(() => 17),
    1,
  );
});
