import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "../../arcade/rescue/static/rescue/levels.js";
import { pointedPin, solve } from "../../arcade/rescue/static/rescue/solver.js";
import { afterPulls, pull, WON } from "../../arcade/rescue/static/rescue/tower.js";

const towers = (level) => Array.from({ length: 60 }, (_, n) => build(new Uint8Array(32).fill(n), level));

/** Tries every order of pins. */
function canWin(before) {
  const results = before.pins.map((pin) => pull(before, pin));
  return results.some(({ tower, outcome }) => (outcome ? outcome === WON : canWin(tower)));
}

test("the hand points at a pin that leads to a win, and only on the first two levels", () => {
  for (const first of towers(1)) assert.equal(pull(first, pointedPin(first, 1)).outcome, WON);
  for (const first of towers(2)) assert.ok(canWin(pull(first, pointedPin(first, 2)).tower));
  for (const first of towers(3)) assert.equal(pointedPin(first, 3), -1);
});

test("a tower is hopeless only if no order of pins wins, and pulling on ends the try", () => {
  const pulls = towers(3).flatMap((first) => first.pins.map((pin) => pull(first, pin)));
  const open = pulls.filter(({ outcome }) => !outcome).map(({ tower }) => tower);
  const hopeless = open.filter((tower) => solve(tower) === null);
  assert.ok(hopeless.length > 0 && hopeless.length < open.length);
  for (const tower of open) assert.equal(canWin(tower), !hopeless.includes(tower));
  for (const tower of hopeless)
    assert.ok(tower.pins.some((_, n) => afterPulls(tower, tower.pins.slice(0, n + 1)).outcome));
});
