// The moving contents of one tower. It runs a little behind the rules, and catches up when pulls come fast.

import { bodiesOf, STEP_S, step } from "./bodies.js";
import { Flow } from "./flow.js";
import { DOOR, KINDS, pull } from "./tower.js";

/** @import { Audience } from "./flow.js" */
/** @import { Tower } from "./tower.js" */

const FIRST_SETTLE_S = 0.9;
const SETTLE_S = 1.6;
const CATCH_UP_SPEED = 3;

export class World {
  /** @type {number[]} */
  pulled = [];
  /** Empty until it can be seen. */
  outcome = "";
  /** @type {Flow[]} */
  #flows = [];
  /** @type {number[]} */
  #doors = [];
  #restlessS = FIRST_SETTLE_S;
  #owedS = 0;
  #audience;

  /**
   * @param {Tower} first
   * @param {Audience} audience
   */
  constructor(first, audience) {
    this.tower = first;
    this.#audience = audience;
    this.bodies = first.things.flatMap((held, room) =>
      KINDS.flatMap((kind) => (held & kind ? bodiesOf(kind, room) : [])),
    );
    this.settle();
  }

  /** @param {number} pin */
  pull(pin) {
    const { tower, ...fall } = pull(this.tower, pin);
    this.tower = tower;
    this.pulled.push(pin);
    this.#flows.push(new Flow(pin, fall, this.#audience));
  }

  /** @param {number} seconds */
  run(seconds) {
    const isBehind = this.#flows.length > 1 && this.#flows.some((flow) => !flow.hasBegun || flow.fall.outcome);
    this.#owedS += seconds * (isBehind ? CATCH_UP_SPEED : 1);
    for (; this.#owedS > 0; this.#owedS -= STEP_S) this.#step();
  }

  /** Skips to where all is at rest. */
  settle() {
    while (this.#flows.length || this.#restlessS > 0) this.#step();
  }

  #step() {
    if (this.#flows.length) this.#restlessS = SETTLE_S;
    if (this.#restlessS <= 0) return;
    this.#restlessS -= STEP_S;
    this.#beginFlows();
    step(this.bodies, this.#doors);
    for (const flow of this.#flows.filter(({ hasBegun }) => hasBegun)) {
      const gone = flow.step(this.bodies);
      if (gone.length) this.bodies = this.bodies.filter((body) => !gone.includes(body));
    }
    const [oldest] = this.#flows;
    if (oldest?.hasBegun && oldest.isDecided) this.outcome ||= oldest.fall.outcome;
    this.#flows = this.#flows.filter((flow) => !flow.isDone || (flow.fall.outcome && !this.outcome));
  }

  /** A pull waits only for earlier ones that use the same rooms. */
  #beginFlows() {
    const busy = new Set();
    for (const flow of this.#flows) {
      if (!flow.hasBegun && !flow.rooms.some((room) => busy.has(room))) {
        flow.begin(this.bodies);
        if (flow.pin % 3 === DOOR) this.#doors.push(flow.pin);
      }
      for (const room of flow.rooms) busy.add(room);
    }
  }
}
