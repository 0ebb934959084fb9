// A real button over each pin, for pointers, keys and screen readers.

import { placeOf } from "./geometry.js";
import { inReadingOrder } from "./tower.js";

/** @import { Scene } from "./scene.js" */
/** @import { Tower } from "./tower.js" */
/** @import { Words } from "./words.js" */

const TAP_MS = 1000;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Controls {
  /** @type {Map<number, HTMLButtonElement>} */
  #buttons = new Map();
  #pressedMs = -Infinity;
  #layer;
  #scene;
  #words;
  #pull;

  /**
   * @param {HTMLElement} layer
   * @param {Scene} scene
   * @param {Words} words
   * @param {(pin: number) => void} pull
   */
  constructor(layer, scene, words, pull) {
    this.#layer = layer;
    this.#scene = scene;
    this.#words = words;
    this.#pull = pull;
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Tower} first */
  begin(first) {
    const hadFocus = this.#layer.contains(document.activeElement);
    this.#buttons = new Map(inReadingOrder(first.pins).map((pin, n) => [pin, this.#button(pin, LETTERS[n])]));
    this.#layer.replaceChildren(...this.#buttons.values());
    const lettered = matchMedia("(pointer: coarse)").matches ? [] : [...this.#buttons];
    this.#scene.marks.letters = new Map(lettered.map(([pin, button]) => [pin, button.value]));
    this.#light(-1);
    if (hadFocus) this.#layer.querySelector("button")?.focus();
  }

  place() {
    const pins = [...this.#buttons.keys()];
    for (const [pin, { style }] of this.#buttons)
      Object.assign(style, this.#scene.camera.styleOf(placeOf(pin, pins).target));
  }

  /**
   * The button of a pulled pin stays, so that the focus is not lost.
   * @param {Tower} tower
   */
  update(tower) {
    for (const [pin, button] of this.#buttons) {
      const isOut = !tower.pins.includes(pin);
      button.ariaLabel = this.#words.pin(tower, pin, button.value);
      button.ariaDisabled = String(isOut);
      button.tabIndex = isOut ? -1 : 0;
    }
  }

  /**
   * @param {number} pin
   * @param {string} letter
   */
  #button(pin, letter) {
    const button = Object.assign(document.createElement("button"), { type: "button", value: letter });
    button.dataset.pin = String(pin);
    // A press counts at once, so a tap and a drag along the pin both work. The click is for keys and screen readers.
    button.onpointerdown = (event) => {
      event.preventDefault();
      this.#pressedMs = event.timeStamp;
      if (!event.button) this.#pull(pin);
    };
    button.onclick = (event) => {
      // A phone may give the click of a tap to the button next to it.
      if (!event.detail || event.timeStamp > this.#pressedMs + TAP_MS) this.#pull(pin);
    };
    button.onpointerenter = button.onfocus = () => this.#light(pin);
    button.onpointerleave = button.onblur = () => this.#light(-1);
    return button;
  }

  /** @param {number} pin */
  #light(pin) {
    this.#scene.marks.lit = pin;
    this.#scene.redraw();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (isTyping || !this.#layer.isConnected || event.altKey || event.ctrlKey || event.metaKey) return;
    // On a keyboard without Latin letters, a key goes by its place.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : /^Key(\w)$/.exec(event.code)?.[1];
    const pin = [...this.#buttons].find(([, button]) => button.value === letter)?.[0];
    const arrow = ARROWS[event.key];
    if (arrow) this.#moveFocus(arrow);
    else if (pin === undefined) return;
    else if (!event.repeat) this.#pull(pin);
    event.preventDefault();
  }

  /** @param {number[]} direction */
  #moveFocus([across, down]) {
    const left = [...this.#buttons.values()].filter(({ tabIndex }) => !tabIndex);
    const from = document.activeElement;
    if (!from || !this.#layer.contains(from)) return left[0]?.focus();
    const start = middleOf(from);
    const ahead = left.flatMap((button) => {
      const { x, y } = middleOf(button);
      const [along, aside] = across ? [(x - start.x) * across, y - start.y] : [(y - start.y) * down, x - start.x];
      return along > 1 ? [{ button, cost: along + 2 * Math.abs(aside) }] : [];
    });
    ahead.sort((a, b) => a.cost - b.cost)[0]?.button.focus();
  }
}

/** @param {Element} element */
function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
