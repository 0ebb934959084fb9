import assert from "node:assert/strict";
import { test } from "node:test";
import { newCell, shift } from "../../arcade/merge/static/merge/grid.js";
import { Mover } from "../../arcade/merge/static/merge/mover.js";

const gridOf = (tiles) => Array.from({ length: 16 }, (_, cell) => tiles[cell] ?? 0);
const START = gridOf({ 0: 2, 1: 2 });

/** A mover on `START`, with a clock that the test moves. */
function begin(t, isOnline = true) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  t.mock.method(performance, "now", () => Date.now());
  const [shown, sent] = [[], []];
  const display = {
    aim: (direction) => shown.push(`aim ${direction}`),
    block: (direction) => shown.push(`block ${direction}`),
    slide: ({ direction }) => shown.push(`slide ${direction}`),
    add: (cell, tile) => shown.push(`add ${tile} at ${cell}`),
    draw: () => shown.push("draw"),
  };
  const mover = new Mover(display, (message) => isOnline && sent.push(message) > 0);
  const answer = (tiles, turn, status = "playing") => mover.show({ grid: gridOf(tiles), turn, status });
  answer(START, 0);
  shown.length = 0;
  return { mover, shown, sent, answer, wait: (ms) => t.mock.timers.tick(ms) };
}

test("a shift tells where each tile goes", () => {
  const { trips, points } = shift(gridOf({ 0: 2, 1: 2, 2: 2 }), "right");
  assert.deepEqual(trips, [
    { from: [2, 1], to: 3, tile: 4 },
    { from: [0], to: 2, tile: 2 },
  ]);
  assert.equal(points, 4);
});

test("only a single 2 or 4 in an empty cell is a new tile", () => {
  assert.equal(newCell(START, START.with(5, 4)), 5);
  for (const other of [START, START.with(5, 8), START.with(0, 4), START.with(5, 2).with(6, 2)]) {
    assert.equal(newCell(START, other), null);
  }
});

test("a move slides before its answer, which brings the new tile", (t) => {
  const { mover, shown, sent, answer } = begin(t);
  mover.press("left");
  assert.deepEqual(shown.splice(0), ["aim left", "slide left"]);
  assert.deepEqual(sent, [{ type: "left", turn: 0 }]);
  answer({ 0: 4, 9: 2 }, 1);
  assert.deepEqual(shown, ["add 2 at 9"]);
});

test("a blocked move is not sent", (t) => {
  const { mover, shown, sent } = begin(t);
  mover.press("up");
  assert.deepEqual([shown, sent], [["aim up", "block up"], []]);
});

test("a press before the answer is acknowledged, and played after it", (t) => {
  const { mover, shown, sent, answer, wait } = begin(t);
  for (const direction of ["left", "up", "down"]) mover.press(direction);
  assert.deepEqual(shown.splice(0), ["aim left", "slide left", "aim up", "aim down"]);
  wait(150);
  answer({ 0: 4, 3: 2 }, 1);
  assert.deepEqual(shown, ["add 2 at 3", "block up", "slide down"]);
  assert.deepEqual(sent[1], { type: "down", turn: 1 });
});

test("a refused move is taken back, with those that waited for it", (t) => {
  const { mover, shown, sent, answer, wait } = begin(t);
  mover.press("left");
  mover.press("down");
  answer(START, 0);
  wait(1000);
  assert.deepEqual([shown.at(-1), sent.length], ["draw", 1]);
});

test("a move that cannot be sent is taken back", (t) => {
  const { mover, shown } = begin(t, false);
  mover.press("left");
  assert.deepEqual(shown, ["aim left", "slide left", "draw"]);
});

test("nothing is sent after a stop, until the next state", (t) => {
  const { mover, sent, answer, wait } = begin(t);
  mover.press("left");
  answer({ 0: 4, 3: 2 }, 1);
  mover.press("down");
  mover.stop();
  mover.press("right");
  wait(1000);
  assert.equal(sent.length, 1);
  answer({ 0: 4, 3: 2 }, 1);
  mover.press("right");
  assert.deepEqual(sent[1], { type: "right", turn: 1 });
});

test("the last tile shows, and nothing is played after it", (t) => {
  const { mover, shown, sent, answer, wait } = begin(t);
  mover.press("left");
  mover.press("down");
  answer({ 0: 4, 3: 2 }, 1, "over");
  mover.press("down");
  wait(1000);
  assert.deepEqual([shown.at(-1), sent.length], ["add 2 at 3", 1]);
});

test("a held key queues nothing", (t) => {
  const { mover, sent, answer, wait } = begin(t);
  mover.press("right");
  wait(500);
  mover.repeat("right");
  answer({ 3: 4, 4: 2 }, 1);
  wait(500);
  assert.equal(sent.length, 1);
  mover.repeat("right");
  assert.equal(sent.length, 2);
});

for (const [action, least, most] of [
  ["press", 120, 140],
  ["repeat", 60, 70],
]) {
  test(`a ${action} every 5 ms stays under the socket's 15 messages a second`, (t) => {
    const { mover, sent, answer, wait } = begin(t);
    for (let ms = 0, turn = 0; ms < 10_000; ms += 5) {
      mover[action]("down");
      // Each answer is at once, and is a grid on which the key is not blocked.
      if (sent.length > turn) answer(START, ++turn);
      wait(5);
    }
    assert.ok(least <= sent.length && sent.length <= most, `${sent.length} messages`);
  });
}
