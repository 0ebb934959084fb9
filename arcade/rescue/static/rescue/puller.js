// Turns presses into moves. A pull shows at once, and the next need not wait for the server's answer.

import { afterPulls } from "./tower.js";

/** @import { Attempt } from "./rules.js" */
/** @typedef {Attempt & { turn: number, status: string }} View */

export class Puller {
  /** @type {View | null} */
  #known = null;
  /** @type {number[]} */
  #unanswered = [];
  #display;
  #send;

  /**
   * @param {(attempt: Attempt) => void} display
   * @param {(message: { type: string, pin: number, turn: number }) => boolean} send
   */
  constructor(display, send) {
    this.#display = display;
    this.#send = send;
  }

  /** @param {number} pin */
  pull(pin) {
    const known = this.#known;
    if (known?.status !== "playing" || known.outcome) return;
    const { tower, outcome } = afterPulls(known.first, [...known.pulled, ...this.#unanswered]);
    if (outcome || !tower.pins.includes(pin)) return;
    if (!this.#send({ type: "pull", pin, turn: known.turn + this.#unanswered.length })) return;
    this.#unanswered.push(pin);
    this.#predict(known);
  }

  /** @param {View} view */
  show(view) {
    // Any state but the answer to the oldest pull means that the later ones are refused too.
    const isAnswer = view.turn - 1 === this.#known?.turn && view.pulled.at(-1) === this.#unanswered[0];
    this.#unanswered = isAnswer ? this.#unanswered.slice(1) : [];
    this.#known = view;
    this.#predict(view);
  }

  stop() {
    this.#known = null;
  }

  /** @param {View} known */
  #predict(known) {
    this.#display({ ...known, pulled: [...known.pulled, ...this.#unanswered] });
  }
}
