// Gems, and gifts in their capsules.

import { GEM } from "../rules/world.js";
import { glow, oval, radial, ring, shape, stamp } from "./paint.js";

/** @import { Canvas } from "../../engine/js/action/canvas.js" */

/** By kind. `word` names the text that the page gives for it. */
export const PICKUPS = [
  { word: "", colour: "#3df09a", sign: "" },
  { word: "spread", colour: "#ffb02e", sign: "M0 9V-10M-3 9L-9-6M3 9L9-6" },
  { word: "rapid", colour: "#ff6ad5", sign: "M-7-2l7-7 7 7M-7 8l7-7 7 7" },
  { word: "shield", colour: "#4fd2ff", sign: "M0-9l8 3q0 11-8 16q-8-5-8-16z" },
  { word: "nova", colour: "#ffe14a", sign: "M0-11V11M-11 0H11M-6-6L6 6M6-6L-6 6" },
  { word: "life", colour: "#ff5a6e", sign: "M0 9C-16-2-6-13 0-4C6-13 16-2 0 9z" },
];

/** @type {(canvas: Canvas, kind: number, seconds: number) => void} */
export function drawPickup(canvas, kind, seconds) {
  const { pen } = canvas;
  glow(canvas, PICKUPS[kind].colour, (kind === GEM ? 26 : 48) * (1 + 0.12 * Math.sin(seconds * 5)));
  if (kind === GEM) {
    pen.scale(0.8 + 0.2 * Math.cos(seconds * 5), 1);
    stamp(canvas, "gem", 15, (own) => {
      shape(own, "M-7-10h14l6 7-13 15-13-15z", "#2fdc8a", 2);
      shape(own, "M-7-9l3 6h-7zM0-9l4 6h-8z", "#d5ffe9");
      shape(own, "M-4-3h8l-4 13z", "#7dffc0");
      shape(own, "M4-3h8L0 11z", "#14a56e");
    });
    return;
  }
  drawCapsule(canvas, kind);
  pen.rotate(seconds * 2);
  for (let n = 0; n < 3; n++) {
    pen.rotate((2 * Math.PI) / 3);
    ring(pen, 25, 2, PICKUPS[kind].colour, 0.18);
  }
}

/** @type {(canvas: Canvas, kind: number) => void} */
export function drawCapsule(canvas, kind) {
  const { colour, sign } = PICKUPS[kind];
  stamp(canvas, `capsule ${kind}`, 21, (pen) => {
    shape(pen, oval(0, 0, 18), radial(pen, -6, -8, 30, ["#ffffff", colour, colour]), 2.5, "#fff");
    shape(pen, sign, null, 3.4);
  });
}
