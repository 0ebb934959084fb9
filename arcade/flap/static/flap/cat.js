// The cat, and the fish that it is after. Both are drawn around 0, 0.

import { box, gradient, INK, oval, shape } from "../engine/js/action/shapes.js";
import { cog } from "./cog.js";

/** @import { Canvas, Pen } from "../engine/js/action/canvas.js" */

const [FUR, CREAM, BRASS, STEEL] = ["#ff9d3c", "#fff0d4", "#ffd23f", "#c9d6e6"];

/**
 * @param {Canvas} canvas
 * @param {{ beat: number, seconds: number, mood: "keen" | "glad" | "dazed" }} pose `beat` goes from 0 to 1 in a flap.
 */
export function drawCat(canvas, { beat, seconds, mood }) {
  const { pen } = canvas;
  const tail = `M-17 6q-14 ${6 + 3 * Math.sin(seconds * 9)} -17 -4t-6 ${-7 + 5 * Math.sin(seconds * 9 - 1)}`;
  shape(pen, tail, null, 8);
  shape(pen, tail, null, 4.5, FUR);

  pen.save();
  pen.translate(-11, -14);
  pen.rotate(-0.45);
  shape(pen, box(-1.5, -9, 3, 10), STEEL, 1.5);
  pen.scale(0.15 + 0.85 * Math.abs(Math.cos(mood === "dazed" ? 0 : seconds * 7)), 1);
  shape(pen, oval(-5.5, -12, 5.5) + oval(5.5, -12, 5.5), BRASS, 1.8);
  shape(pen, oval(-5.5, -12, 1.8) + oval(5.5, -12, 1.8), INK, 0);
  pen.restore();

  canvas.sprite(`cat ${mood}`, [-32, -32, 68, 60], (own) => {
    own.translate(32, 32);
    paintBody(own);
    paintHead(own, mood);
  });

  pen.save();
  pen.translate(-7, 1);
  pen.rotate(0.45 - 1.5 * Math.sin(Math.PI * Math.min(1, 0.2 + beat * 0.8)) + 0.08 * Math.sin(seconds * 14));
  shape(pen, "M0 0q-8-13-25-12q4 4 2 8q5 1 5 6q5-1 7 3q7 0 11-5z", "#4fe3d2", 1.8);
  shape(pen, "M0 0l-22-5M0 0l-17 2", null, 1.2, "#16857f");
  cog(pen, 5.5, BRASS);
  pen.restore();
}

/** @param {Pen} pen */
function paintBody(pen) {
  shape(pen, box(-18, 10, 9, 11, 4) + box(1, 10, 9, 11, 4), CREAM);
  shape(pen, oval(-5, 3, 18, 14), gradient(pen, [0, -11, 0, 17], ["#ffb765", FUR, "#e0701f"]));
  shape(pen, "M-14-8q-4 11 0 22", null, 1.3, "#a8500f");
  shape(pen, oval(-18, 0, 0.9) + oval(-18, 6, 0.9), "#a8500f", 0);
}

/**
 * @param {Pen} pen
 * @param {string} mood
 */
function paintHead(pen, mood) {
  shape(pen, "M-2-11l0-15 11 8zM15-18l10-7 1 15z", FUR);
  shape(pen, "M1-16v-5l4 3zM19-17l4-3v5z", "#ff7aae", 0);
  shape(pen, oval(12, -4, 17, 15), gradient(pen, [0, -19, 0, 11], ["#ffc078", FUR]));
  shape(pen, oval(16, 4, 9, 5.5), CREAM, 0);
  shape(pen, "M-4-7h33", null, 4, "#6b3a24");
  for (const x of [8.5, 22]) {
    shape(pen, oval(x, -7, 7), BRASS, 1.6);
    shape(pen, oval(x, -7, 4.9), "#e4fbff", 1);
    if (mood === "dazed") shape(pen, `M${x - 2.3}-9.3l4.6 4.6m0-4.6l-4.6 4.6`, null, 1.7);
    else if (mood === "glad") shape(pen, `M${x - 2.8}-6q2.8-4.5 5.6 0`, null, 1.8);
    else {
      shape(pen, oval(x + 1.2, -7, 2.5, 3.2), INK, 0);
      shape(pen, oval(x + 2, -8.4, 0.9), "#fff", 0);
    }
  }
  shape(pen, "M14 0.5h4.5l-2.2 2.6z", "#f0508c", 0.8);
  if (mood === "keen") shape(pen, "M11.5 4.5q2.5 3 4.7-0.5q2.2 3.5 4.7 0.5", null, 1.3);
  else shape(pen, oval(16.3, 6.5, 2.6, 2.4), "#b3244f", 1.2);
  shape(pen, "M25 2l9-1M25 5l8 2M6 3l-7 0M6 6l-6 2.5", null, 1);
}

/** @param {Canvas} canvas */
export function drawFish(canvas) {
  canvas.sprite("fish", [-26, -26, 52, 52], (pen) => {
    pen.translate(26, 26);
    const glow = pen.createRadialGradient(0, 0, 6, 0, 0, 26);
    glow.addColorStop(0, "#ffffffb0");
    glow.addColorStop(1, "#ffffff00");
    shape(pen, oval(0, 0, 26), glow, 0);
    shape(pen, "M8 0l9-8q-2 8 0 16zM-5-7q5-7 9 1z", "#ff7aae", 1.7);
    shape(pen, "M-16 0q11-16 27 0q-16 16-27 0z", gradient(pen, [0, -8, 0, 8], ["#3ec3ff", "#e9fbff"]), 1.7);
    shape(pen, "M-5-4q3 4 0 8M0-3q2 3 0 6", null, 1.1, "#2a7fc0");
    shape(pen, oval(-10, -1, 1.5), INK, 0);
  });
}
