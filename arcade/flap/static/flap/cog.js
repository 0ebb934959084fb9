import { INK, oval, shape, TURN } from "../engine/js/action/shapes.js";

/** @import { Pen } from "../engine/js/action/canvas.js" */

/**
 * Around 0, 0.
 * @param {Pen} pen
 * @param {number} radius
 * @param {string} colour
 */
export function cog(pen, radius, colour) {
  const corners = Array.from({ length: 32 }, (_, n) => {
    const [reach, angle] = [radius * (n % 4 < 2 ? 1 : 0.74), (n * TURN) / 32];
    return `${reach * Math.cos(angle)} ${reach * Math.sin(angle)}`;
  });
  shape(pen, `M${corners.join("L")}z`, colour, radius / 8);
  shape(pen, oval(0, 0, radius * 0.28), INK, 0);
}
