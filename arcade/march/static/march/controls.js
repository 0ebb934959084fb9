// The squad walks to the mouse or the finger, or as long as a key is held.

import { Buttons } from "../engine/js/action/buttons.js";
import { required } from "../fifsite/js/elements.js";
import { WIDTH } from "./road.js";
import { STEP } from "./rules.js";
import { HEIGHT, ROAD_UNITS } from "./view.js";

const [LEFT, RIGHT] = [1, 2];
const LAST = WIDTH / STEP + 1;

/** @param {HTMLElement} element */
export function controls(element) {
  const keys = new Buttons(element, { ArrowLeft: LEFT, KeyA: LEFT, ArrowRight: RIGHT, KeyD: RIGHT });
  const canvas = required(element, "canvas");
  let pointed = 0;
  /** @param {PointerEvent} event */
  const point = ({ clientX }) => {
    const { left, width, height } = canvas.getBoundingClientRect();
    const share = 0.5 + ((clientX - left - width / 2) * HEIGHT) / height / ROAD_UNITS;
    pointed = 1 + Math.round((Math.min(1, Math.max(0, share)) * WIDTH) / STEP);
  };
  element.addEventListener("pointerdown", point);
  element.addEventListener("pointermove", point);

  /** @param {number} held */
  const controlOf = (held) => {
    if (held) pointed = 0;
    return held === LEFT ? 1 : held === RIGHT ? LAST : pointed;
  };
  return { peek: () => controlOf(keys.peek()), take: () => controlOf(keys.take()) };
}
