// Draws fewer pixels on a device that cannot keep up.

const LEVELS = [1, 0.8, 0.65, 0.5];
const [SAMPLE, SLOW_MS] = [24, 26];
// Fewer pixels must make a frame at least this much quicker. A display held to 30 frames a second gains nothing.
const MIN_GAIN = 0.93;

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
      else if (usualMs > MIN_GAIN * this.#lastMs) [this.#level, this.#isSettled] = [this.#level - 1, true];
      else if (this.#level < LEVELS.length - 1) [this.#level, this.#lastMs] = [this.#level + 1, usualMs];
      else this.#isSettled = true;
    }
    return LEVELS[this.#level];
  }
}
