// The browser's runner against a server that keeps to the log's rules, over a line with a delay.

import assert from "node:assert/strict";
import { test } from "node:test";
import { dieOf, logRules } from "../../static/engine/js/action/rules.js";
import { Runner } from "../../static/engine/js/action/runner.js";

const rules = {
  controlCount: 2,
  firstWorld: () => ({ tick: 0, score: 0, level: 1, ending: "", sum: 0 }),
  tick(world, control, roll) {
    world.score += control;
    world.sum += roll(0, 100);
  },
};
const log = logRules(rules);

class Table {
  now = 0;
  control = 1;
  refused = [];
  play = log.begin(new Uint8Array(32), {});
  #coming = [];

  constructor({ delayMs = 75, hertz = 60, lastMs, clockRate = 1 }) {
    Object.assign(this, { delayMs, hertz, lastMs, clockRate });
    const input = { peek: () => this.control, take: () => this.control };
    this.runner = new Runner(rules, input, { send: (message) => this.#later(() => this.#judge(message)), emit() {} });
    this.answer();
  }

  get #browserNow() {
    return 5000 + this.now * this.clockRate;
  }

  #later(action) {
    if (!this.isCut) this.#coming.push([this.now + this.delayMs, action]);
    return true;
  }

  #judge({ turn, controls }) {
    const changes = Object.fromEntries(controls.map((control, tick) => [`t${tick}`, control]));
    try {
      assert.ok(!(this.now > this.lastMs), "over");
      assert.ok(turn === log.advance(this.play, this.now).chunk, "out_of_turn");
      this.play = log.apply(this.play, { kind: "inputs", at_ms: this.now, ...changes });
    } catch ({ message }) {
      this.refused.push(message);
    }
    this.answer();
  }

  answer() {
    const play = log.advance(this.play, this.now);
    const dice = [0, 1, 2, 3].map((ahead) => dieOf({ ...play, chunk: play.chunk + ahead }));
    const state = { ...play, dice, turn: play.chunk, at_ms: this.now, status: "playing" };
    if (this.lastMs) state.ends_in_ms = this.lastMs - this.now;
    this.#later(() => this.runner.hear({ ...state, receivedAt: this.#browserNow }));
  }

  wait(ms) {
    for (const end = this.now + ms; this.now < end; ) {
      this.now++;
      while (!this.isStalled && this.#coming[0]?.[0] <= this.now) this.#coming.shift()[1]();
      const isFrame = (this.now * this.hertz) % 1000 < this.hertz;
      if (isFrame && !this.isHidden) this.moment = this.runner.frame(this.#browserNow);
    }
    return this;
  }
}

test("the game runs at the same speed on any screen", () => {
  for (const hertz of [20, 30, 60, 144, 240]) {
    const { moment, play, refused } = new Table({ hertz }).wait(10_300);
    assert.ok(Math.abs(moment.world.tick - 408) <= 2, `${moment.world.tick} ticks at ${hertz} Hz`);
    assert.deepEqual([play.chunk, play.world.score, refused], [20, 400, []]);
  }
});

test("an input shows in the next frame, at any delay", () => {
  for (const delayMs of [1, 75, 150, 400]) {
    const table = new Table({ delayMs });
    table.control = 0;
    table.wait(3000).control = 1;
    assert.ok(table.wait(17).moment.next.score > 0);
    assert.deepEqual(table.wait(5000).refused, []);
  }
});

test("a browser's clock that runs fast is never early", () => {
  assert.deepEqual(new Table({ delayMs: 1, clockRate: 1.001 }).wait(120_000).refused, []);
});

test("the last score on the screen is the server's, when time is up", () => {
  const { moment, play, refused } = new Table({ delayMs: 150, lastMs: 10_000 }).wait(12_000);
  assert.deepEqual([moment.world, refused], [play.world, []]);
  assert.equal(play.chunk, 19);
});

test("a quit waits for the points that are on the screen", () => {
  const table = new Table({}).wait(1300);
  table.runner.windDown();
  assert.equal(table.runner.hasWoundDown, false);
  assert.equal(table.wait(1000).runner.hasWoundDown, true);
  assert.deepEqual([table.moment.world.score, table.play.world.score], [60, 60]);
});

test("a second without a line loses no input", () => {
  const table = new Table({}).wait(2200);
  table.isCut = true;
  table.wait(1000).isCut = false;
  const { play, moment } = table.wait(20_000);
  assert.equal(play.world.score, play.world.tick);
  assert.ok(table.now - 25 * moment.world.tick < 150, "It has caught up.");
});

test("a server that stalls for five seconds finds the game where it stood, with every input", () => {
  const table = new Table({}).wait(2200);
  table.isStalled = true;
  const { tick } = table.wait(5000).moment.world;
  table.isStalled = false;
  assert.ok(table.wait(200).moment.world.tick - tick < 10, "It does not leap.");
  const { play, moment } = table.wait(60_000);
  assert.equal(play.world.score, play.world.tick);
  assert.ok(table.now - 25 * moment.world.tick < 150, "It has caught up.");
});

test("a hidden tab comes back to a game that went on without it", () => {
  const table = new Table({}).wait(2200);
  table.isHidden = true;
  table.wait(10_000).answer();
  table.wait(100).isHidden = false;
  table.wait(70_000).runner.windDown();
  const { play, moment } = table.wait(1000);
  assert.deepEqual(moment.world, play.world);
  assert.ok(play.chunk >= 80 && play.world.tick - play.world.score >= 150);
});

test("a second window that nobody touches sends each chunk after the player's", () => {
  const [played, idle] = [new Table({ delayMs: 100 }), new Table({ delayMs: 1 })];
  idle.control = 0;
  for (let ms = 0; ms < 5000; ms += 10) assert.ok(idle.wait(10).play.chunk <= played.wait(10).play.chunk);
  assert.deepEqual([idle.play.chunk, idle.refused], [9, []]);
});
