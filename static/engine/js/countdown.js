// Whole seconds that count down to a deadline. They are drawn from it, so they are right after the tab was hidden.

import { required } from "../../fifsite/js/elements.js";
import { secondsLeft } from "./hud.js";
import { play } from "./sound.js";

export class Countdown {
  #timer = 0;

  /** @param {(seconds: number) => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  /** @param {number} deadline On the scale of performance.now(). */
  run(deadline) {
    this.stop();
    const leftMs = Math.max(0, deadline - performance.now());
    this.draw(Math.ceil(leftMs / 1000));
    if (leftMs) this.#timer = setTimeout(() => this.run(deadline), (leftMs % 1000) + 1);
  }

  stop() {
    clearTimeout(this.#timer);
  }
}

/**
 * Writes the seconds into `figure`, with a tick for each of the last few.
 * @param {HTMLElement} figure
 * @param {number} ticksFrom
 */
export function countdownIn(figure, ticksFrom) {
  return new Countdown((seconds) => {
    const text = secondsLeft(seconds);
    if (seconds && seconds <= ticksFrom && figure.textContent !== text) play("tick");
    figure.textContent = text;
    figure.parentElement?.classList.toggle("ending", seconds <= ticksFrom);
  });
}

/** The curtain that hides a board while an outage has paused its game. */
export class Pause {
  /** @param {HTMLElement} board */
  constructor(board) {
    this.curtain = required(board, "[data-curtain=paused]");
    this.countdown = countdownIn(required(this.curtain, "[role=timer]"), 3);
  }

  /** @param {number | null} deadline Null while the outage is not over. */
  show(deadline) {
    this.curtain.hidden = false;
    required(this.curtain, "[data-down]").hidden = deadline !== null;
    required(this.curtain, "[data-back-in]").hidden = deadline === null;
    if (deadline === null) this.countdown.stop();
    else this.countdown.run(deadline);
  }

  hide() {
    this.curtain.hidden = true;
    this.countdown.stop();
  }
}
