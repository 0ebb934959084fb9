// Sends a player's actions to the predictor. One that comes a moment too early is kept, and tried again.

export const BUFFER_MS = 150;
const MAX_WAITING = 3;
const RETRIED = ["cooldown", "blocked"];

/** @typedef {{ type: string, [field: string]: string | number }} Input */

export class Inputs {
  /** @type {{ action: string, input: Input, untilMs: number }[]} */
  #waiting = [];

  /**
   * @param {(input: Input) => string} play Returns the foul.
   * @param {(action: string, foul: string) => void} tell Called once for each action, with no foul if it was done.
   */
  constructor(play, tell) {
    this.play = play;
    this.tell = tell;
  }

  /** @type {(action: string, input: Input, nowMs: number) => void} */
  add(action, input, nowMs) {
    // A change of mind takes back the steer that is still waiting.
    const opposite = { left: "right", right: "left", jump: "dive", dive: "jump" }[action];
    const kept = this.#waiting.filter((each) => each.action !== opposite);
    this.#waiting = [...kept, { action, input, untilMs: nowMs + BUFFER_MS }].slice(-MAX_WAITING);
    this.retry(nowMs);
  }

  /** @param {number} nowMs */
  retry(nowMs) {
    this.#waiting = this.#waiting.filter(({ action, input, untilMs }) => {
      const foul = this.play(input);
      if (RETRIED.includes(foul) && nowMs < untilMs) return true;
      this.tell(action, foul);
      return false;
    });
  }
}
