// Keyboard, mouse and touch, turned into actions.

import { Stroke } from "./gestures.js";
import { actionOf } from "./keys.js";

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {(action: string, point?: Point) => void} Act Besides the nine actions there is "tap". */

// A mouse that has lain still for this long no longer aims.
const AIM_MS = 2000;

export class Controls {
  #stopper = new AbortController();
  /** @type {Map<number, Stroke>} */
  #strokes = new Map();
  /** @type {Point & { atMs: number } | null} */
  #mouse = null;
  #isCtrlHeld = false;
  #isMouse = true;

  /**
   * @param {HTMLElement} field
   * @param {Act} act
   */
  constructor(field, act) {
    this.field = field;
    this.act = act;
    const options = { signal: this.#stopper.signal };
    field.dataset.input = matchMedia("(pointer: coarse)").matches ? "touch" : "keys";
    addEventListener("keydown", (event) => this.#keyDown(event), options);
    addEventListener("keyup", (event) => this.#keyUp(event), options);
    addEventListener("blur", () => this.#guard(false), options);
    addEventListener("contextmenu", (event) => event.preventDefault(), options);
    field.addEventListener("pointerdown", (event) => this.#press(event), options);
    field.addEventListener("pointermove", (event) => this.#move(event), options);
    field.addEventListener("pointerup", (event) => this.#lift(event), options);
    field.addEventListener("pointercancel", ({ pointerId }) => this.#strokes.delete(pointerId), options);
    // A second mouse button, pressed while the first is down, gives no pointerdown.
    field.addEventListener("mousedown", (event) => this.#click(event), options);
    // A click without a pointer comes from Enter, or from a screen reader.
    field.addEventListener("click", (event) => event.detail || this.#pressButton(event), options);
  }

  /** Where the mouse is aiming, if it is. */
  get pointer() {
    return this.#mouse && performance.now() - this.#mouse.atMs < AIM_MS ? this.#mouse : null;
  }

  stop() {
    this.#stopper.abort();
    this.#guard(false);
  }

  /** @param {KeyboardEvent} event */
  #actionOf(event) {
    const isAsked = event.key === " " && event.target instanceof Element && event.target.closest("[data-quitting], a");
    return event.metaKey || event.altKey || isAsked || !event.key ? "" : actionOf(event, this.field.dataset.keys);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const action = this.#actionOf(event);
    this.#guard(event.ctrlKey);
    if (action || (event.ctrlKey && !event.altKey)) event.preventDefault();
    if (!action || event.repeat) return;
    this.#use("keys");
    this.act(action);
  }

  /** @param {KeyboardEvent} event */
  #keyUp(event) {
    this.#guard(event.ctrlKey);
    // Space would press whichever button has the focus.
    if (this.#actionOf(event)) event.preventDefault();
  }

  /**
   * Ctrl dives and W jumps, and no page can stop Ctrl+W from closing it. It can ask first.
   * @param {boolean} isCtrlHeld
   */
  #guard(isCtrlHeld) {
    if (isCtrlHeld === this.#isCtrlHeld) return;
    this.#isCtrlHeld = isCtrlHeld;
    (isCtrlHeld ? addEventListener : removeEventListener)("beforeunload", askFirst);
  }

  /** @param {string} input */
  #use(input) {
    if (this.field.dataset.input !== input) this.field.dataset.input = input;
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.field.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {Event} event */
  #pressButton({ target }) {
    const action = target instanceof Element && target.closest("[data-do]")?.getAttribute("data-do");
    if (action) this.act(action);
    return Boolean(action);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#isMouse = event.pointerType === "mouse";
    if (this.#isMouse) return;
    event.preventDefault();
    this.#use("touch");
    if (!this.#pressButton(event)) this.#strokes.set(event.pointerId, new Stroke(this.#pointOf(event)));
  }

  /** @param {MouseEvent} event */
  #click(event) {
    event.preventDefault();
    // A tap can be followed by a mouse's events.
    if (!this.#isMouse || (event.button !== 0 && event.button !== 2)) return;
    this.#use("keys");
    if (!this.#pressButton(event)) this.act(event.button ? "cast2" : "cast1", this.#pointOf(event));
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (event.pointerType === "mouse") this.#mouse = { ...this.#pointOf(event), atMs: performance.now() };
    const swipe = this.#strokes.get(event.pointerId)?.moveTo(this.#pointOf(event));
    if (swipe) this.act(swipe);
  }

  /** @param {PointerEvent} event */
  #lift(event) {
    this.#move(event);
    if (this.#strokes.get(event.pointerId)?.isTap) this.act("tap", this.#pointOf(event));
    this.#strokes.delete(event.pointerId);
  }
}

/** @param {Event} event */
const askFirst = (event) => event.preventDefault();
