// Keys, the mouse and fingers as one control. A pointer turns the ship with the same bits as the keys do.

import { Buttons } from "../engine/js/action/buttons.js";
import { nextTurn } from "./rules/ship.js";
import { HEADINGS, wrapped } from "./rules/space.js";
import { FIRE, LEFT, RIGHT, THRUST } from "./rules/world.js";
import { View } from "./view.js";

/** @import { Space } from "./rules/world.js" */

const KEYS = {
  ArrowLeft: LEFT,
  KeyA: LEFT,
  ArrowRight: RIGHT,
  KeyD: RIGHT,
  ArrowUp: THRUST,
  KeyW: THRUST,
  Space: FIRE,
};
// In CSS pixels. A pointer that is nearer to the ship, or to the stick's middle, gives no direction.
const [DEAD_ZONE, KNOB_TRAVEL] = [9, 26];

export class Helm {
  /** @type {{ id: number, x: number, y: number, isOnStick: boolean } | null} The pointer that aims. */
  #aim = null;
  #held = 0;
  #pressed = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.buttons = new Buttons(element, KEYS);
    this.picture = /** @type {HTMLElement} */ (element.querySelector("canvas"));
    this.stick = /** @type {HTMLElement} */ (element.querySelector("[data-stick]"));
    this.view = new View(this.picture);
    element.addEventListener("pointerdown", (event) => this.#begin(event));
    addEventListener("pointermove", (event) => this.#follow(event));
    addEventListener("pointerup", (event) => this.#end(event));
    addEventListener("pointercancel", (event) => this.#end(event));
    addEventListener("blur", () => this.#letGo());
  }

  /** @param {Space} world */
  peek(world) {
    const control = this.buttons.peek() | this.#held | this.#pressed;
    return control & (LEFT | RIGHT) ? control : control | this.#turn(world);
  }

  /** @param {Space} world */
  take(world) {
    const control = this.peek(world);
    // Whoever turns by keys has put the mouse aside, until its next click.
    if (this.buttons.take() & (LEFT | RIGHT) && !this.#held) this.#letGo();
    this.#pressed = 0;
    return control;
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    const button = event.target instanceof Element ? event.target.closest("[data-control]") : null;
    const isOnStick = button === this.stick;
    // A thumb that just misses a button must not take the aim from the other.
    const isStray = event.pointerType !== "mouse" && !button && (event.target !== this.picture || this.#held);
    if ((button && !isOnStick) || isStray) return;
    this.#aim = { id: event.pointerId, x: 0, y: 0, isOnStick };
    this.#follow(event);
  }

  /**
   * A second mouse button comes as a move.
   * @param {PointerEvent} event
   */
  #follow({ pointerId, clientX, clientY, buttons }) {
    if (this.#aim?.id !== pointerId) return;
    Object.assign(this.#aim, { x: clientX, y: clientY });
    const held = (buttons & 1 ? FIRE : 0) | (buttons & 2 ? THRUST : 0);
    this.#pressed |= held & ~this.#held;
    this.#held = held;
    if (!this.#aim.isOnStick) return;
    const [across, down] = this.#fromStick(this.#aim);
    const share = Math.min(1, KNOB_TRAVEL / Math.hypot(across, down));
    this.stick.style.setProperty("--knob", `${across * share}px ${down * share}px`);
  }

  /** @param {PointerEvent} event */
  #end({ pointerId, pointerType }) {
    if (this.#aim?.id !== pointerId) return;
    if (pointerType === "mouse" && !this.#aim.isOnStick) this.#held = 0;
    else this.#letGo();
  }

  #letGo() {
    [this.#aim, this.#held] = [null, 0];
    this.stick.style.removeProperty("--knob");
  }

  /** @param {{ x: number, y: number }} pointer */
  #fromStick({ x, y }) {
    const { left, top, width, height } = this.stick.getBoundingClientRect();
    return [x - left - width / 2, y - top - height / 2];
  }

  /** @type {(pointer: { x: number, y: number }, world: Space) => number[]} */
  #fromShip({ x, y }, world) {
    const { left, top, width } = this.picture.getBoundingClientRect();
    const [ship, scale] = [this.view.place(world.x, world.y), width / this.view.width];
    return [x - left - ship.x * scale, y - top - ship.y * scale];
  }

  /**
   * Towards the pointer, and never past it.
   * @param {Space} world
   */
  #turn(world) {
    if (!this.#aim) return 0;
    const [across, down] = this.#aim.isOnStick ? this.#fromStick(this.#aim) : this.#fromShip(this.#aim, world);
    if (Math.hypot(across, down) < DEAD_ZONE) return 0;
    const miss = wrapped(this.view.heading(across, down) - world.heading + HEADINGS / 2, HEADINGS) - HEADINGS / 2;
    if (Math.abs(miss) + 0.5 <= nextTurn(world, Math.sign(miss))) return 0;
    return miss > 0 ? RIGHT : LEFT;
  }
}
