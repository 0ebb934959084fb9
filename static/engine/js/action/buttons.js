// Keys and buttons on the screen as the bits of one control. A press counts even if it is shorter than a tick.

export class Buttons {
  /** @type {Map<string | number, number>} The bits of each key and finger that is down. */
  #held = new Map();
  #pressed = 0;

  /**
   * An element with `data-control="BITS"` is a button. A finger can slide from one to another.
   * @param {HTMLElement} element
   * @param {Record<string, number>} keys The bits of each key, by its `code`.
   */
  constructor(element, keys) {
    this.element = element;
    addEventListener("keydown", (event) => {
      if (!(event.code in keys) || !isForTheGame(event)) return;
      event.preventDefault();
      if (!event.repeat) this.#hold(event.code, keys[event.code]);
    });
    addEventListener("keyup", ({ code }) => this.#release(code));
    element.addEventListener("pointerdown", (event) => event.button || this.#hold(event.pointerId, bitsAt(event)));
    addEventListener("pointermove", (event) => {
      const [before, bits] = [this.#held.get(event.pointerId), this.#held.has(event.pointerId) && bitsAt(event)];
      if (bits && bits !== before) this.#hold(event.pointerId, bits);
    });
    addEventListener("pointerup", ({ pointerId }) => this.#release(pointerId));
    addEventListener("pointercancel", ({ pointerId }) => this.#release(pointerId));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    addEventListener("blur", () => {
      for (const source of this.#held.keys()) this.#release(source);
    });
  }

  peek() {
    return this.#pressed | this.#down;
  }

  take() {
    const control = this.peek();
    this.#pressed = 0;
    return control;
  }

  /** The bits that were pressed since the last tick, whatever else is still held. */
  get fresh() {
    return this.#pressed;
  }

  get #down() {
    return [...this.#held.values()].reduce((all, bits) => all | bits, 0);
  }

  /**
   * @param {string | number} source
   * @param {number} bits
   */
  #hold(source, bits) {
    this.#held.set(source, bits);
    this.#pressed |= bits;
    this.#mark();
  }

  /** @param {string | number} source */
  #release(source) {
    if (this.#held.delete(source)) this.#mark();
  }

  #mark() {
    for (const button of this.element.querySelectorAll("[data-control]")) {
      const bits = Number(button.getAttribute("data-control"));
      button.toggleAttribute("data-held", (bits & this.#down) === bits);
    }
  }
}

/**
 * False for a shortcut, for typing, and for the keys that press one of the page's buttons.
 * @param {KeyboardEvent} event
 */
export function isForTheGame({ target, code, altKey, ctrlKey, metaKey }) {
  const others = `input, textarea, select, dialog${["Space", "Enter"].includes(code) ? ", .hud :focus-visible" : ""}`;
  return !(altKey || ctrlKey || metaKey || (target instanceof Element && target.closest(others)));
}

/** @param {PointerEvent} event */
function bitsAt({ clientX, clientY }) {
  return (
    Number(document.elementFromPoint(clientX, clientY)?.closest("[data-control]")?.getAttribute("data-control")) || 0
  );
}
