// The figures over the tower: the level, the hearts, the time and the bonus, and the verdict of an attempt.

import { required } from "../fifsite/js/elements.js";
import { bonus, timeLimitMs } from "./scoring.js";
import { WON } from "./tower.js";

/** @import { Attempt } from "./rules.js" */
/** @import { Words } from "./words.js" */

export const HURRY_MS = 6000;

export class Hud {
  #root;
  #words;

  /**
   * @param {HTMLElement} root
   * @param {Words} words
   */
  constructor(root, words) {
    this.#root = root;
    this.#words = words;
  }

  /**
   * @param {Attempt} attempt
   * @param {string} seen The outcome, once the picture has shown it.
   */
  show({ level, hearts, outcome, gain }, seen) {
    // The server takes the heart a moment before the lava lands, and a prediction may be ahead of the server.
    const left = hearts + Number(isLoss(outcome)) - Number(isLoss(seen));
    this.#write(".rescue-level", this.#words.get("level", { level }));
    const row = required(this.#root, ".rescue-hearts");
    row.ariaLabel = this.#words.get("hearts", { hearts: left });
    for (const [n, heart] of [...row.children].entries()) heart.classList.toggle("rescue-lost", n >= left);
    const verdict = required(this.#root, ".rescue-verdict");
    verdict.hidden = !seen;
    verdict.dataset.outcome = seen;
    this.#write(".rescue-verdict > b", this.#words.get(seen));
    this.#write(".rescue-verdict > span", gain ? `+${gain}` : "");
  }

  /**
   * @param {Attempt} attempt
   * @param {number} spentMs
   */
  showTime(attempt, spentMs) {
    const limitMs = timeLimitMs(attempt.level);
    const leftMs = Math.max(0, limitMs - spentMs);
    const fuse = required(this.#root, ".rescue-fuse");
    fuse.style.setProperty("--left", (leftMs / limitMs).toFixed(3));
    fuse.classList.toggle("rescue-hurry", leftMs < HURRY_MS);
    const values = { bonus: bonus(attempt, spentMs), seconds: Math.ceil(leftMs / 1000) };
    this.#write(
      ".rescue-fuse > span",
      this.#words.get(attempt.is_retry || leftMs < HURRY_MS ? "seconds" : "bonus", values),
    );
  }

  /** @param {string} text */
  showTip(text) {
    this.#write(".rescue-tip", text);
  }

  /**
   * @param {string} selector
   * @param {string} text
   */
  #write(selector, text) {
    const element = required(this.#root, selector);
    if (element.textContent !== text) element.textContent = text;
  }
}

/** @param {string} outcome */
const isLoss = (outcome) => Boolean(outcome) && outcome !== WON;
