// The marks that show where something is about to enter, and which way it will go.

import { label } from "../../engine/js/action/canvas.js";
import { glow, oval, ring, shape } from "./paint.js";
import { DANGER } from "./saucers.js";

/** @import { Canvas } from "../../engine/js/action/canvas.js" */

/**
 * @param {Canvas} canvas
 * @param {{ radius: number, course: number, share: number }} warning `share` goes to 1.
 */
export function drawWarning(canvas, { radius, course, share }) {
  const { pen } = canvas;
  pen.globalAlpha = Math.min(1, share * 8);
  glow(canvas, DANGER, radius * (0.4 + 0.7 * share));
  shape(pen, oval(0, 0, radius), `${DANGER}20`, 1.5, `${DANGER}90`);
  ring(pen, radius, 4, DANGER, share);
  label(pen, "!", 0, 2, 34, "#fff");
  pen.rotate(course);
  for (let n = 0; n < 3; n++) {
    const step = (n + share * 5) % 3;
    pen.globalAlpha = Math.min(1, share * 8, 3 - step, step * 2);
    shape(pen, `M${radius + 6 + 13 * step}-9l8 9-8 9`, null, 3.5, DANGER);
  }
}
