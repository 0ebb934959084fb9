// The time boost and the hint: their buttons and keys, and what the server says came of them.

import { keyOf } from "./keys.js";
import { play } from "../../engine/js/sound.js";

const SURE_WITHIN_MS = 4000;
const NOTES = ["sure", "boost", "twin", "no-twin"];

export class PowerUps {
  #shown = null;
  #askedAt = -Infinity;

  /** Calls use("boost") or use("hint"). */
  constructor(board, use) {
    this.board = board;
    this.use = use;
    this.buttons = [...board.element.querySelectorAll("[data-power-up]")];
    for (const button of this.buttons) button.addEventListener("click", () => this.#press(button));
    // Read now: keys.js may relabel the buttons for the keyboard's layout.
    const keys = this.buttons.map((each) => each.getAttribute("aria-keyshortcuts"));
    addEventListener("keydown", (event) => {
      const { repeat, ctrlKey, metaKey, altKey } = event;
      const button = this.buttons[keys.indexOf(keyOf(event))];
      if (button && !(repeat || ctrlKey || metaKey || altKey)) this.#press(button);
    });
  }

  show(next) {
    if (!this.buttons.length) return;
    const before = this.#shown;
    const [boost, hint] = this.buttons;
    this.#shown = next;
    this.#offer(boost, next.boosts, !next.boosted);
    this.#offer(hint, next.hints, next.hint === null);
    if (next.assisted) delete this.board.element.dataset.ranked;
    this.board.shuffleButton.classList.toggle("hinted", next.hint === false);
    if (before && next.boosts < before.boosts) this.#tell("boost", "boost");
    else if (next.hint !== null && next.hints !== before?.hints) this.#tell(next.hint ? "twin" : "no-twin", "hint");
    else if (next.hint === null && next.turn !== before?.turn) this.#forgetNote();
  }

  #offer(button, left, fits) {
    button.querySelector("b").textContent = left;
    button.ariaDisabled = !(left && fits);
  }

  #tell(note, sound) {
    this.board.note(note);
    play(sound);
  }

  // What was said of one deal would be a lie about the next.
  #forgetNote() {
    if (NOTES.includes(this.board.find("[data-note]:not([hidden])").dataset.note)) this.board.note("hint");
  }

  #press(button) {
    const { dataset } = this.board.element;
    if (dataset.state !== "playing" || button.ariaDisabled === "true") return;
    // One slip of a finger must not cost a record.
    if ("ranked" in dataset && performance.now() > this.#askedAt + SURE_WITHIN_MS) {
      this.#askedAt = performance.now();
      this.board.note("sure");
    } else {
      this.use(button.dataset.powerUp);
    }
  }
}
