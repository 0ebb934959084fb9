// The ship, its pilot and its shots. All point to the right.

import { at, dot, glow, INK, linear, oval, radial, ring, shape, stamp } from "./paint.js";

/** @import { Canvas, Pen } from "../../engine/js/action/canvas.js" */

/** By weapon. */
export const SHOT_COLOURS = ["#4fe3ff", "#ffb02e", "#ff6ad5"];
const SIZE = 1.12;
const FLAMES = [
  { share: 1, colour: "#ff5a2b" },
  { share: 0.7, colour: "#ffc23f" },
  { share: 0.4, colour: "#fff" },
];

/**
 * @param {Canvas} canvas
 * @param {{ angle: number, bank: number, flame: number, flash: number, weapon: number, seconds: number }} pose
 */
export function drawShip(canvas, { angle, bank, flame, flash, weapon, seconds }) {
  const { pen } = canvas;
  glow(canvas, "#2f6fd0", 52);
  pen.scale(SIZE, SIZE);
  pen.save();
  pen.rotate(angle);
  const length = 7 + flame * 36 * (1 + 0.18 * Math.sin(seconds * 55));
  at(pen, { x: -20 - length / 4, y: 0 }, () => glow(canvas, "#ff7a2b", 14 + 26 * flame));
  for (const { share, colour } of FLAMES) {
    const [long, wide] = [length * share, (5 + 4 * flame) * share];
    shape(
      pen,
      `M-17 ${-wide}q${-long / 2} ${-wide / 3} ${-long - 3} ${wide}q${long / 2} ${wide * 1.3} ${long + 3} ${wide}z`,
      colour,
    );
  }
  if (flash > 0) at(pen, { x: 29, y: 0 }, () => glow(canvas, SHOT_COLOURS[weapon], 30 * flash));
  pen.translate(-2.5 * flash, 0);
  pen.scale(1, 1 - 0.22 * Math.abs(bank));
  drawHull(canvas, weapon);
  pen.restore();
  drawPilot(canvas, angle);
}

/** @type {(canvas: Canvas, weapon: number) => void} */
export function drawHull(canvas, weapon) {
  stamp(canvas, `hull ${weapon}`, 32, (pen) => {
    for (const side of [1, -1]) {
      pen.save();
      pen.scale(1, side);
      shape(pen, "M-13 17h19v4h-19z", weapon ? SHOT_COLOURS[weapon] : "#c9d6e6", 1.6);
      shape(pen, "M8 8L-9 22l-12 2 5-11-1-7z", linear(pen, [0, 6, 0, 24], ["#d6283c", "#ff6b6b"]), 2);
      shape(pen, "M-8 17l-7 3", null, 2, "#ffd23f");
      pen.restore();
    }
    shape(pen, "M-20-7l7 1v12l-7 1z", "#6b7699", 2);
    const hull = "M27 0Q16-13-2-13Q-12-12-16-7v14Q-12 12-2 13Q16 13 27 0z";
    shape(pen, hull, linear(pen, [0, -13, 0, 13], ["#b4c4ea", "#fff", "#fff", "#9aaad8"]), 2);
    shape(pen, "M27 0Q22-6 15-9q3 9 0 18Q22 6 27 0z", "#ff4d5e", 1.6);
  });
}

/** @type {(canvas: Canvas, angle: number) => void} The pilot stays upright, and looks where the ship points. */
function drawPilot(canvas, angle) {
  const { pen } = canvas;
  stamp(canvas, "cabin", 12, (own) => {
    shape(own, oval(0, 0, 10), radial(own, -3, -4, 15, ["#5fc8ff", "#1b3f9c"]), 1.8);
    shape(own, oval(0, 1.2, 7.2, 6.4), "#ffd23f", 1);
    shape(own, oval(-2.9, 0, 2.9) + oval(2.9, 0, 2.9), "#fff", 0.7);
    shape(own, "M-2 4.6q2 1.6 4 0", null, 0.9);
    shape(own, "M-7.5-3a8 8 0 0 1 5-5", null, 1.4, "#ffffffd0");
  });
  const [x, y] = [1.1 * Math.cos(angle), 1.1 * Math.sin(angle)];
  for (const eye of [-2.9, 2.9]) dot(pen, x + eye, y, 1.5, INK);
}

/** @type {(canvas: Canvas, seconds: number) => void} */
export function drawShield(canvas, seconds) {
  const { pen } = canvas;
  stamp(canvas, "shield", 37, (own) => {
    shape(
      own,
      oval(0, 0, 35),
      radial(own, 0, 0, 35, ["#7df0ff00", "#7df0ff00", "#7df0ff10", "#7df0ff60"]),
      1.2,
      "#b8f4ff",
    );
  });
  for (const turn of [seconds * 2.5, Math.PI]) {
    pen.rotate(turn);
    ring(pen, 35, 3, "#e2fbff", 0.1);
  }
}

/** @type {(pen: Pen) => void} Dots that show where a shot would go. */
export function drawSight(pen) {
  for (let n = 0; n < 6; n++) dot(pen, 62 + 24 * n, 0, 2.2, `rgb(190 240 255 / ${0.7 - 0.1 * n})`);
}

/** @type {(canvas: Canvas, weapon: number) => void} */
export function drawShot(canvas, weapon) {
  const colour = SHOT_COLOURS[weapon];
  stamp(canvas, `shot ${weapon}`, 34, (pen) => {
    shape(pen, oval(2, 0, 15), radial(pen, 2, 0, 15, [`${colour}b0`, `${colour}30`, `${colour}00`]));
    shape(pen, "M4-4.5a4.5 4.5 0 0 1 0 9L-33 0z", linear(pen, [-33, 0, 0, 0], [`${colour}00`, colour]));
    shape(pen, oval(0, 0, 7, 2.3), "#fff");
  });
}
