// The countdown. It is drawn from a deadline, so it is right after any pause of the tab.

import { secondsLeft } from "./hud.js";
import { play } from "./sound.js";

const WARNING_S = 5;

export class Clock {
  #deadline = 0;
  #totalMs = 1;
  #frame = 0;
  #shown = null;

  constructor(element) {
    this.element = element;
    this.figure = element.querySelector("[data-stat=clock]");
    this.bar = element.querySelector(".bar");
  }

  /** `deadline` is on the scale of performance.now(). */
  run(deadline, totalSeconds) {
    this.#deadline = deadline;
    this.#totalMs = totalSeconds * 1000;
    this.stop();
    this.#draw();
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }

  #draw() {
    const leftMs = Math.max(0, this.#deadline - performance.now());
    const seconds = Math.ceil(leftMs / 1000);
    // In steps of about a pixel, so that most frames have nothing to paint.
    this.bar.style.translate = `${((100 * leftMs) / this.#totalMs - 100).toFixed(1)}%`;
    if (seconds !== this.#shown) {
      this.#shown = seconds;
      this.figure.textContent = secondsLeft(seconds);
      this.element.classList.toggle("warning", seconds <= WARNING_S);
      if (seconds <= WARNING_S && seconds > 0) play("tick");
    }
    if (leftMs > 0) this.#frame = requestAnimationFrame(() => this.#draw());
  }
}
