// Draws the hero, with his feet at the origin.

import { at, disc, INK, shape } from "./brush.js";
import { drawSparkle } from "./matter.js";

/** @import { Pen } from "./brush.js" */
/** @typedef {"calm" | "worried" | "falling" | "running" | "cheering" | "burnt" | "dazed" | "sad"} Mood */

const FRESH = { skin: "#ffcf9f", tunic: "#3d8bff", steel: "#dfe6f5", red: "#ff4d61", leather: "#8a5236" };
const SINGED = { skin: "#7a666b", tunic: "#57506e", steel: "#938da0", red: "#4a3d55", leather: "#3d3348" };
/** How far the arms are raised, in radians. */
const ARMS = { calm: 0.35, worried: 2.9, falling: 2.3, running: 1.2, cheering: 2.4, burnt: 1.3, dazed: 0.8, sad: 0.1 };

/**
 * @param {Pen} pen
 * @param {{ mood: Mood, gaze: { x: number, y: number }, hasSack: boolean }} hero
 * @param {number} timeS
 */
export function drawHero(pen, { mood, gaze, hasSack }, timeS) {
  const colours = mood === "burnt" ? SINGED : FRESH;
  const isLively = ["falling", "running", "cheering"].includes(mood);
  const swing = isLively ? Math.sin(timeS * 18) : 0;
  if (mood === "cheering") pen.translate(0, -14 * Math.abs(Math.sin(timeS * 7)));
  if (mood === "worried") pen.translate(0.5 * Math.sin(timeS * 40), 0);
  if (mood === "dazed") pen.rotate(0.16 * Math.sin(timeS * 6));
  pen.scale(1, mood === "dazed" ? 0.86 : 1 + 0.02 * Math.sin(timeS * 3));
  shape(pen, "M-8-24Q-16-12-14-4H14Q16-12 8-24z", colours.red);
  if (hasSack) at(pen, -17, -10, -0.2, () => drawSack(pen));
  for (const side of [-1, 1]) {
    at(pen, 4.5 * side, -9, 0.5 * side * swing, () => shape(pen, "M-3 0v5q-2 4 1 4h4q3 0 1-4V0z", colours.leather));
  }
  shape(pen, "M-8-25h16l2 17q-10 3-20 0z", colours.tunic);
  shape(pen, "M-9-14h18v3.5H-9z", colours.leather, 0);
  disc(pen, 0, -12.2, 2.2, "#ffd23f", 0.8);
  at(pen, 0, mood === "sad" ? -33 : -35, mood === "sad" ? 0.14 : 0.08 * gaze.x, () => {
    drawHead(pen, colours, timeS);
    drawFace(pen, mood, gaze, timeS);
  });
  for (const side of [-1, 1]) {
    at(pen, 9 * side, -21, -side * (ARMS[mood] + 0.3 * swing), () => {
      shape(pen, "M-2.4 0a2.4 2.4 0 0 1 4.8 0v8h-4.8z", colours.tunic, 1.3);
      disc(pen, 0, 9.5, 3, colours.skin, 1.3);
    });
  }
  if (mood !== "dazed") return;
  for (const n of [0, 2.1, 4.2])
    drawSparkle(pen, 17 * Math.cos(timeS * 6 + n), -56 + 4 * Math.sin(timeS * 6 + n), 6, "#ffe14d");
}

/** @param {Pen} pen */
function drawSack(pen) {
  shape(pen, "M-4-9l-3-6h14l-3 6q9 6 7 14q-1 4-11 4t-11-4q-2-8 7-14z", "#d9a566");
  disc(pen, -2, 1, 4, "#ffd23f", 1);
}

/**
 * @param {Pen} pen
 * @param {typeof FRESH} colours
 * @param {number} timeS
 */
function drawHead(pen, colours, timeS) {
  at(pen, 0, -15, 0.12 * Math.sin(timeS * 4), () => shape(pen, "M-2 1Q-4-10 6-10q8 1 9 9Q8-6 3 1z", colours.red, 1.4));
  shape(pen, "M-13-3q-1 15 13 15t13-15q-2-9-13-9t-13 9z", colours.skin);
  shape(pen, "M-14.5 3Q-17-16 0-16t14.5 19l-3-1-1-8h-21l-1 8z", colours.steel);
  shape(pen, "M-9-10q3-3 7-3", "", 1.6, "#ffffffb0");
}

/**
 * @param {Pen} pen
 * @param {Mood} mood
 * @param {{ x: number, y: number }} gaze
 * @param {number} timeS
 */
function drawFace(pen, mood, gaze, timeS) {
  const isAlarmed = ["worried", "falling", "burnt"].includes(mood);
  for (const side of [-1, 1]) {
    if (mood !== "burnt") disc(pen, 8.3 * side, 5.5, 2.1, "#ff8f8f99");
    at(pen, 4.8 * side, 0, 0, () => {
      if (mood === "cheering") shape(pen, "M-2.6 1q2.6-4.5 5.2 0", "");
      else if (mood === "dazed") shape(pen, "M-2-2l4 4M2-2l-4 4", "");
      else if (mood === "sad" || timeS % 3.4 > 3.26) shape(pen, "M-2.6 0q2.6 2.5 5.2 0", "");
      else {
        disc(pen, 0, 0, isAlarmed ? 3.9 : 3.3, "#ffffff", isAlarmed ? 0.6 : 0);
        disc(pen, 1.3 * gaze.x, 1.3 * gaze.y, isAlarmed ? 1.4 : 2.3, INK);
      }
    });
  }
  if (mood === "cheering" || mood === "running") shape(pen, "M-4.5 4.5h9q0 6-4.5 6t-4.5-6z", "#b3263e", 1.1);
  else if (mood === "calm") shape(pen, "M-3 6.5q3 2.6 6 0", "", 1.4);
  else if (mood === "falling" || mood === "burnt") disc(pen, 0, 7.6, 2.4, "#5c1426", 1);
  else shape(pen, "M-3.5 8.5q3.5-3.4 7 0", "", 1.4);
  if (mood !== "worried" && mood !== "sad") return;
  const [x, y] = mood === "sad" ? [-6, 4] : [16, -6];
  at(pen, x, y + 7 * ((timeS * 1.2) % 1), 0, () => shape(pen, "M0-4q4 6 0 6t0-6z", "#9fe4ff", 0.7));
}
