// The marks that show where something is about to enter, and which way it will go.

import { label } from "../../engine/js/action/canvas.js";
import { glow, oval, ring, shape } from "./paint.js";
import { DANGER } from "./saucers.js";

/** @import { Canvas } from "../../engine/js/action/canvas.js" */

/**
 * @param {Canvas} canvas
 * @param {{ radius: number, course: number, share: number, isSaucer?: boolean }} warning `share` goes to 1.
 */
export function drawWarning(canvas, { radius, course, share, isSaucer }) {
  const { pen } = canvas;
  const colour = isSaucer ? DANGER : "#ffb02e";
  pen.globalAlpha = Math.min(1, share * 8);
  glow(canvas, colour, radius * (0.5 + share));
  shape(pen, oval(0, 0, radius), `${colour}20`, 1.5, `${colour}90`);
  ring(pen, radius, 4, colour, share);
  label(pen, "!", 0, 2, 34, isSaucer ? "#fff" : colour);
  pen.rotate(course);
  for (let n = 0; n < 3; n++) {
    const step = (n + share * 5) % 3;
    pen.globalAlpha = Math.min(1, share * 8, 3 - step, step * 2);
    shape(pen, `M${radius + 6 + 13 * step}-9l8 9-8 9`, null, 3.5, colour);
  }
}
