// A gate: two pipes with a gap between them. One that moves is green, and has turning cogs.

import { box, gradient, INK, oval, shape } from "../engine/js/action/shapes.js";
import { cog } from "./cog.js";

/** @import { Canvas, Pen } from "../engine/js/action/canvas.js" */

const LENGTH = 460;
const COPPER = ["#9c4a26", "#f7b27a", "#e08445", "#c2662f", "#833a20"];
const GREEN = ["#17695f", "#9af2d6", "#41c4a4", "#259a86", "#125650"];

/**
 * @param {Canvas} canvas
 * @param {{ x: number, y: number, gap: number, isMoving: boolean, seconds: number }} gate In units.
 */
export function drawGate(canvas, { x, y, gap, isMoving, seconds }) {
  const { pen } = canvas;
  for (const side of [1, -1]) {
    pen.save();
    pen.translate(x, y + (side * gap) / 2);
    pen.scale(1, side);
    canvas.sprite(`pipe ${isMoving}`, [-40, -2, 80, LENGTH], (own) => paintPipe(own, isMoving));
    if (isMoving) {
      pen.translate(0, 58);
      pen.rotate(seconds * 3);
      canvas.sprite("cog", [-22, -22, 44, 44], (own) => {
        own.translate(22, 22);
        cog(own, 19, "#ffd23f");
      });
    }
    pen.restore();
  }
}

/** @type {(pen: Pen, isMoving: boolean) => void} */
function paintPipe(pen, isMoving) {
  pen.translate(40, 2);
  const brass = gradient(pen, [-36, 0, 36, 0], ["#b9791c", "#fff3b0", "#ffd23f", "#e0a526", "#9a6216"]);
  shape(pen, box(-30, 10, 60, LENGTH), gradient(pen, [-30, 0, 30, 0], isMoving ? GREEN : COPPER), 2.5);
  for (const [top, height, reach] of [
    [0, 24, 36],
    [100, 12, 33],
    [220, 12, 33],
    [340, 12, 33],
  ]) {
    shape(pen, box(-reach, top, 2 * reach, height, 5), brass, 2.5);
    for (const rivet of [-24, -8, 8, 24]) shape(pen, oval(rivet, top + height / 2, 2), "#8a5a1a", 0);
  }
  if (isMoving) return;
  shape(pen, oval(0, 60, 16), brass);
  shape(pen, oval(0, 60, 11), "#fffaf0", 1.2);
  shape(pen, "M0 60l6-6", null, 2, "#d6283c");
  shape(pen, oval(0, 60, 2), INK, 0);
}
