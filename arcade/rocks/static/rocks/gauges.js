// The figures along the top of the picture: lives, the weapon, the wave and the multiplier.

import { label } from "../engine/js/action/canvas.js";
import { at, oval, ring, shape } from "./art/paint.js";
import { drawCapsule, PICKUPS } from "./art/pickups.js";
import { drawHull } from "./art/ship.js";
import { HITS_A_STEP, MAX_MULTIPLIER, multiplier, patience } from "./rules/combo.js";
import { WEAPON_TICKS } from "./rules/pickups.js";
import { WAVE_TICKS } from "./rules/waves.js";

/** @import { Canvas } from "../engine/js/action/canvas.js" */
/** @import { Space } from "./rules/world.js" */

const COLOURS = ["#ffffff", "#9ff0ff", "#7dffc0", "#d6ff6b", "#ffe14a", "#ffb02e", "#ff8a6b", "#ff7ae0"];
const ROW = 32;

/** @param {number} times */
export const colourOf = (times) => COLOURS[times - 1];

/** @type {(canvas: Canvas, world: Space, waveName: string) => void} */
export function drawGauges(canvas, world, waveName) {
  const { pen, width } = canvas;
  for (let n = 0; n < world.lives; n++) {
    at(pen, { x: 28 + 33 * n, y: ROW }, () => {
      pen.rotate(-Math.PI / 2);
      pen.scale(0.6, 0.6);
      drawHull(canvas, 0);
      shape(pen, oval(0, 0, 7), "#3ea8ff", 2);
    });
  }
  at(pen, { x: width / 2, y: ROW - 6 }, () => {
    label(pen, waveName, 0, 0, 22);
    shape(pen, "M-45 19h90", null, 5, "#ffffff30");
    shape(pen, `M-45 19h${(90 * (world.tick % WAVE_TICKS)) / WAVE_TICKS}`, null, 5, "#ffd23f");
  });
  if (world.weapon) {
    at(pen, { x: width - 112, y: ROW + 6 }, () => {
      ring(pen, 22, 4, PICKUPS[world.weapon].colour, world.armed / WEAPON_TICKS);
      pen.scale(0.8, 0.8);
      drawCapsule(canvas, world.weapon);
    });
  }
  at(pen, { x: width - 42, y: ROW + 8 }, () => drawMultiplier(canvas, world));
}

/** @type {(canvas: Canvas, world: Space) => void} The ring fills with hits, and the bar below it runs out. */
function drawMultiplier({ pen }, world) {
  const times = multiplier(world);
  const filled = times === MAX_MULTIPLIER ? 1 : (world.combo % HITS_A_STEP) / HITS_A_STEP;
  shape(pen, oval(0, 0, 27), "#140c2e80", 5, "#ffffff30");
  if (filled) ring(pen, 27, 5, colourOf(times), filled);
  label(pen, `×${times}`, 0, 1, 27, colourOf(times));
  if (world.combo) shape(pen, `M-24 39h${(48 * world.combo_ticks) / patience(world)}`, null, 5, colourOf(times));
}
