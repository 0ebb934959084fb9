// Draws fewer pixels on a device that cannot keep up.

const LEVELS = [1, 0.8, 0.65, 0.5];
const [SAMPLE, SLOW_MS] = [24, 26];
// A display that is held to 30 frames a second gains nothing from fewer pixels, and gets them back.
const [HELD_MS, MIN_GAIN] = [36, 0.93];

export class Quality {
  #level = 0;
  #isSettled = false;
  #lastMs = Infinity;
  /** @type {number[]} */
  #frames = [];

  /**
   * Returns the share of the pixels to draw, along one side.
   * @param {number} frameMs
   */
  after(frameMs) {
    if (!this.#isSettled && this.#frames.push(frameMs) === SAMPLE) {
      const usualMs = this.#frames.sort((one, other) => one - other)[SAMPLE / 2];
      this.#frames = [];
      if (usualMs <= SLOW_MS) this.#lastMs = Infinity;
      else if (usualMs < HELD_MS && usualMs > MIN_GAIN * this.#lastMs)
        [this.#level, this.#isSettled] = [this.#level - 1, true];
      else if (this.#level < LEVELS.length - 1) [this.#level, this.#lastMs] = [this.#level + 1, usualMs];
      else this.#isSettled = true;
    }
    return LEVELS[this.#level];
  }
}
