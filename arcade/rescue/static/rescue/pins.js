// Draws a pin, and the hand that points at one.

import { at, disc, glow, INK, shape } from "./brush.js";

/** @import { Pen } from "./brush.js" */
/** @import { placeOf } from "./geometry.js" */

const SLIDE_S = 0.24;

/**
 * @param {Pen} pen
 * @param {ReturnType<typeof placeOf>} place
 * @param {{ letter: string, isLit: boolean, outS: number | null }} look `outS` is the time since it was pulled.
 */
export function drawPin(pen, { tip, ring, tail }, { letter, isLit, outS }) {
  // It begins with a jump, so that the very first frame shows the pull.
  const out = outS === null ? 0 : 0.15 + outS / SLIDE_S;
  if (out >= 1) return;
  const angle = Math.atan2(ring.y - tip.y, ring.x - tip.x);
  const [toRing, toTail] = [ring, tail].map(({ x, y }) => Math.hypot(x - tip.x, y - tip.y));
  const metal = isLit ? "#fff3a8" : "#ffc933";
  at(pen, tip.x, tip.y, angle, () => {
    pen.globalAlpha = Math.min(1, 2.5 * (1 - out));
    pen.translate(out * 62, 0);
    if (isLit) glow(pen, toRing, 0, 28, "#fff3a8cc");
    const shaft = new Path2D(`M0 0l7-4.2H${toTail}v8.4H7z`);
    pen.fillStyle = metal;
    pen.fill(shaft);
    pen.fillStyle = "#c97f0a";
    pen.fillRect(7, Math.cos(angle) < 0 ? -4 : 1.4, toTail - 7, 2.6);
    pen.lineWidth = 2.2;
    pen.strokeStyle = INK;
    pen.stroke(shaft);
    at(pen, toRing, 0, -angle, () => {
      disc(pen, 0, 0, 12, isLit ? "#ffc2dc" : "#ff6fa8", 2.2);
      shape(pen, "M-9.3-2.5a9.6 9.6 0 0 1 7-6.8", "", 1.6, "#ffffff");
      disc(pen, 0, 0, letter ? 7.6 : 6.2, INK);
      pen.fillStyle = "#ffffff";
      pen.font = "600 11.5px Fredoka, sans-serif";
      pen.textAlign = "center";
      pen.fillText(letter, 0, 4);
    });
  });
}

/**
 * @param {Pen} pen
 * @param {{ x: number, y: number }} ring
 * @param {number} timeS
 */
export function drawHand(pen, { x, y }, timeS) {
  const beat = (timeS * 0.9) % 1;
  pen.globalAlpha = 1 - beat;
  disc(pen, x, y, 13 + 14 * beat, "#ffffff55");
  pen.globalAlpha = 1;
  at(pen, x + 5, y + 9 + 5 * Math.sin(beat * Math.PI), -0.4, () => {
    shape(pen, "M-3.5 3a3.5 3.5 0 0 1 7 0v9q4-2 6 1q4-1 5 2q5 0 5 5q0 14-11 14q-8 0-11-5l-7-9q1-5 6 0z", "#ffffff");
  });
}
