// Draws the ogre and the imp with their feet at the origin, and the spiked ball around it.

import { at, disc, glow, INK, shape, TURN } from "./brush.js";

/** @import { Pen } from "./brush.js" */
/** @typedef {{ gaze: { x: number, y: number }, isExcited: boolean, isHurt?: boolean }} Temper */

/**
 * @param {Pen} pen
 * @param {Temper} temper
 * @param {number} timeS
 */
export function drawOgre(pen, temper, timeS) {
  const { gaze, isExcited } = temper;
  const [skin, beat] = ["#6fcf4f", Math.sin(timeS * (isExcited ? 16 : 2.6))];
  pen.scale(gaze.x < 0 ? -1 : 1, 1 + 0.03 * beat);
  if (isExcited) pen.translate(0, -3 * Math.abs(beat));
  at(pen, 19, -19, isExcited ? 0.5 + 0.7 * beat : 0.2 + 0.1 * beat, () => {
    shape(pen, "M-2 6L-5-20q5-9 11 0L2 6z", "#a8683c");
    shape(pen, "M-1-19v3M2-12v3", "", 1.2);
  });
  shape(pen, "M-13-8v5q-3 3 1 3h8v-8zM13-8v5q3 3-1 3H4v-8z", "#4fa93f");
  shape(pen, "M-12-43q-9-2-8-12q4 5 13 6zM12-43q9-2 8-12q-4 5-13 6z", "#fff3cf", 1.4);
  shape(pen, "M-16-38l-8-3q0 8 7 10zM16-38l8-3q0 8-7 10z", skin, 1.4);
  shape(pen, "M0-51q16 0 18 19q5 27-18 27t-18-27q2-19 18-19z", skin);
  shape(pen, "M-10-13q10-11 20 0z", "#b4ea84", 0);
  shape(pen, "M-17.5-14q17.5 4 35 0l-3 9-5-2-4 4-5.5-3-5.5 3-4-4-5 2z", "#8e4bb8", 1.4);
  for (const side of [-1, 1]) disc(pen, 19 * side, -19, 4.6, skin, 1.5);
  at(pen, 0, -38, 0, () => drawEyes(pen, temper, "#fff8c9"));
  at(pen, 1, -29, 0, () => {
    pen.scale(1, isExcited || temper.isHurt ? 1.35 : 0.9 + 0.12 * beat);
    shape(pen, "M-11 0q11-3 22 0q-1 8-11 8t-11-8z", "#5c1426", 1.3);
    shape(pen, "M-9 5l1-9 4 11zM9 5L8-4 4 7z", "#ffffff", 1);
  });
}

/**
 * @param {Pen} pen
 * @param {Temper} temper
 * @param {number} timeS
 */
export function drawImp(pen, temper, timeS) {
  const beat = Math.sin(timeS * (temper.isExcited ? 18 : 6));
  glow(pen, 0, -24, 42, "#ff7a2e66");
  pen.scale(temper.gaze.x < 0 ? -1 : 1, 1);
  pen.translate(0, -2 - 2 * beat);
  shape(pen, "M-10-8q-14 2-13-10", "", 2.4, "#ff5a4d");
  shape(pen, "M-27-17l4-8 4 8z", "#ffd23f", 1);
  shape(pen, "M-9-6v6h6v-6zM9-6v6H3v-6z", "#b81f3c", 1.4);
  at(pen, 0, -30, 0.1 * Math.sin(timeS * 9), () => {
    pen.scale(1, 1 + 0.12 * Math.sin(timeS * 13));
    shape(pen, "M-14 2q-6-12 1-20q1 6 5 7q-1-11 9-17q-1 10 6 15q3-2 4-7q9 10 3 22z", "#ff9a24", 1.3);
    shape(pen, "M-8 0q-1-6 3-7q1-5 5-9q1 7 8 10v6z", "#ffe669", 0);
  });
  shape(pen, "M0-36q11 0 15 8l8-5-6 13q0 16-17 16t-17-16l-6-13 8 5q4-8 15-8z", "#f2404a");
  at(pen, 0, -23, 0, () => drawEyes(pen, temper, "#ffe669"));
  shape(pen, "M-9-16q9 4 19-1q-2 9-10 9t-9-8z", "#5c1426", 1.2);
  shape(pen, "M-6-15l2 4 2-3zM7-15.5L5-11l-2-3z", "#ffffff", 0);
}

/**
 * @param {Pen} pen
 * @param {Temper} temper
 * @param {string} white
 */
function drawEyes(pen, { gaze, isHurt }, white) {
  if (isHurt) return shape(pen, "M-9-3l6 6m0-6l-6 6M9-3L3 3m0-6l6 6", "", 2);
  for (const side of [-1, 1]) {
    disc(pen, 6 * side, 0, 4.3, white, 1);
    disc(pen, 6 * side + 1.7 * Math.abs(gaze.x), 1.5 * gaze.y, 1.9, INK);
  }
  shape(pen, "M-11-6l9 3.5M11-6L2-2.5", "", 2.6);
}

/** @param {Pen} pen */
export function drawBall(pen) {
  glow(pen, 0, 0, 36, "#ff4d6159");
  pen.scale(1.12, 1.12);
  for (let n = 0; n < 10; n++) at(pen, 0, 0, (n * TURN) / 10, () => shape(pen, "M-4-13L0-23 4-13z", "#e9edf7", 1.2));
  disc(pen, 0, 0, 15, "#8590b3", 1.6);
  shape(pen, "M-10-4a11 11 0 0 1 8-7", "", 2.4, "#c3cbe0");
  for (const [x, y] of [
    [0, 0],
    [8, 4],
    [-3, 9],
    [5, -8],
  ])
    disc(pen, x, y, x ? 1.9 : 3.4, x ? "#e9edf7" : "#ff4d61", 0.9);
}
