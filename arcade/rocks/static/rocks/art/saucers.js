// The saucers, and their bolts.

import { KINDS, MOTHERSHIP, SCOUT } from "../rules/saucers.js";
import { UNIT } from "../view.js";
import { at, glow, INK, linear, oval, radial, shape, stamp } from "./paint.js";

/** @import { Canvas, Pen } from "../../engine/js/action/canvas.js" */
/** @import { Saucer } from "../rules/world.js" */

/** By kind: the light, middle and dark of the hull, and the skin of the crew. */
export const LIVERIES = [
  ["#d9ffe2", "#4fd68a", "#1b6f5c", "#b6f55a"],
  ["#ffd9d9", "#ff4d5e", "#8a1638", "#c9a2ff"],
  ["#f0dcff", "#a566f5", "#45208f", "#7dffc6"],
];
export const DANGER = "#ff3b5c";
const [DRAWN_RADIUS, CHARGE_TICKS] = [25, 22];

/** @type {(canvas: Canvas, saucer: Saucer, seconds: number) => void} */
export function drawSaucer(canvas, { kind, age, damage, vy, vx }, seconds) {
  const { pen } = canvas;
  const { radius, reload, hits } = KINDS[kind];
  const size = radius / UNIT;
  const charge = Math.max(0, 1 - (reload - (age % reload)) / CHARGE_TICKS);
  if (damage || kind === MOTHERSHIP) {
    shape(pen, `M${-size} ${-size - 14}h${2 * size}`, null, 8);
    shape(pen, `M${-size} ${-size - 14}h${2 * size * (1 - damage / hits)}`, null, 4.5, DANGER);
  }
  glow(canvas, LIVERIES[kind][1], size * 2);
  if (charge) glow(canvas, DANGER, size * 3 * charge);
  pen.rotate(0.09 * Math.sin(seconds * 4) + 0.08 * Math.sign(vx * vy));
  stamp(canvas, `saucer ${kind}`, size * 1.5, (own) => {
    own.scale(size / DRAWN_RADIUS, size / DRAWN_RADIUS);
    paintSaucer(own, kind);
  });
  pen.scale(size / DRAWN_RADIUS, size / DRAWN_RADIUS);
  for (let n = 0; n < 6; n++) {
    const angle = (Math.PI * ((n + seconds * 2) % 6)) / 6;
    shape(pen, oval(27 * Math.cos(angle), 4 + 7.5 * Math.sin(angle), 0.8 + 1.7 * Math.sin(angle)), "#fff3a0");
  }
  if (charge) at(pen, { x: 0, y: 19 }, () => shape(pen, oval(0, 0, 6 * charge), "#fff", 2, DANGER));
}

/** @type {(pen: Pen, kind: number) => void} */
function paintSaucer(pen, kind) {
  const [light, middle, dark, skin] = LIVERIES[kind];
  if (kind !== SCOUT) shape(pen, "M-22 8l-9 14 17-8zM22 8l9 14-17-8zM-25 0l-7-14 14 10zM25 0l7-14-14 10z", dark, 1.6);
  shape(pen, oval(0, 13, 15, 7), "#3b3f66", 1.8);
  shape(pen, oval(0, 4, 33, 12), linear(pen, [0, -8, 0, 16], [light, middle, dark]), 1.8);
  shape(pen, oval(0, 0, 22, 6.5), light, 1, dark);
  const dome = "M-16-1a16 20 0 0 1 32 0q-16 7-32 0z";
  shape(pen, dome, radial(pen, -5, -14, 26, ["#7fc4f0", "#21307a"]));
  shape(pen, "M-9 1q-3-15 9-15t9 15q-9 3-18 0z", skin, 1);
  if (kind === MOTHERSHIP) shape(pen, "M-6-13l-1-6 4 3 3-4 3 4 4-3-1 6z", "#ffd23f", 0.8);
  for (const x of [[0], [-4, 4], [-5.5, 0, 5.5]][kind]) {
    shape(pen, oval(x, -6, 4.6 - kind), "#fff", 0.7);
    shape(pen, oval(x, -5.4, 2.1 - kind * 0.4), INK);
  }
  shape(pen, "M-7-11.5l7 3 7-3", null, kind ? 1.5 : 0);
  shape(pen, dome, "#bfe9ff20", 1.6);
  shape(pen, "M-12-8q1-7 7-10", null, 1.6, "#ffffffc0");
}

/** @type {(canvas: Canvas, seconds: number) => void} */
export function drawBolt(canvas, seconds) {
  glow(canvas, DANGER, 27 + 4 * Math.sin(seconds * 18));
  canvas.pen.rotate(seconds * 9);
  stamp(canvas, "bolt", 13, (pen) => {
    shape(pen, "M0-12L4-4 12 0 4 4 0 12-4 4-12 0-4-4z", DANGER, 1.5);
    shape(pen, oval(0, 0, 4), "#fff");
  });
}
