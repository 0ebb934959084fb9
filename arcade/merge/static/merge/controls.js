// Keys, swipes, drags and the arrow buttons.

import { DIRECTIONS } from "./grid.js";

/** @import { Direction } from "./grid.js" */

// Letters go by their place on the keyboard, so they work in any layout.
/** @type {Record<string, Direction | undefined>} */
const KEYS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  KeyA: "left",
  KeyD: "right",
  KeyW: "up",
  KeyS: "down",
};
const SWIPE_PX = 22;
const FLICK_PX = 10;

/**
 * @param {HTMLElement} element
 * @param {{ press(direction: Direction): void, repeat(direction: Direction): void }} mover
 */
export function listen(element, mover) {
  addEventListener("keydown", (event) => {
    const direction = KEYS[event.key] ?? KEYS[event.code];
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
    if (!direction || isTyping || !element.isConnected || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.repeat) mover.repeat(direction);
    else mover.press(direction);
  });

  for (const direction of DIRECTIONS) {
    // A tap soon after a fast swipe makes no click, so the touch itself counts, and its click is cancelled.
    for (const type of ["click", "touchend"]) {
      element.querySelector(`button[value=${direction}]`)?.addEventListener(type, (event) => {
        event.preventDefault();
        mover.press(direction);
      });
    }
  }

  /** @type {PointerEvent | null} */
  let start = null;
  /**
   * A swipe counts as soon as it is long enough, and only once.
   * @param {PointerEvent} event
   * @param {number} leastPx
   */
  function follow(event, leastPx) {
    if (start?.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    if (Math.hypot(across, down) < leastPx) return;
    start = null;
    if (Math.abs(across) > Math.abs(down)) mover.press(across > 0 ? "right" : "left");
    else mover.press(down > 0 ? "down" : "up");
  }
  element.addEventListener("pointerdown", (event) => {
    if (!event.button && !(event.target instanceof Element && event.target.closest("button"))) start = event;
  });
  addEventListener("pointermove", (event) => follow(event, SWIPE_PX));
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, (event) => {
      if (type === "pointerup") follow(event, FLICK_PX);
      if (start?.pointerId === event.pointerId) start = null;
    });
  }
}
