// The rows of the course: obstacles, speed rings and power-ups.

import { POWER_UPS } from "./art/icons.js";
import { GREEN, INK, oval, RED, WHITE } from "./art/paths.js";
import { AMBER, AZURE } from "./art/signposts.js";
import { FAR, LANE_WIDTH, laneX, NEAR } from "./camera.js";
import { clamp, TAU } from "./maths.js";
import { glow, Picture } from "./picture.js";
import { HIGH, LEGEND, LOW, RESET, RING, SUNK, WALL } from "./rules/course.js";
import { strip } from "./track.js";

/** @import { Frame } from "./scene.js" */

const REACH = 0.8 * FAR;
const [RING_HEIGHT, FLOATING, HANGING] = [2, 4.4, 0.85];
const CUE_LENGTH = 15;
const [THICKNESS, THICK_WITHIN] = [0.7, 55];

const HOOP = new Picture(
  [125, -160, 160],
  [
    [`${GREEN}2a`, oval(0, 0, 96, 130), 0],
    [`${GREEN}44`, oval(0, 0, 96, 130), 50],
    ["#0b7a4a", oval(0, 0, 96, 130), 26],
    ["#7dffa8", oval(0, 0, 96, 130), 16],
    [WHITE, "M-84-62A96 130 0 0 1-20-127M84 62A96 130 0 0 1 44 115", 8],
  ],
);
const ORBS = POWER_UPS.map(
  ({ colour, icon }) =>
    new Picture([70, -70, 70], [[WHITE, oval(0, 0, 66)], [colour, oval(0, 0, 57), 0], ...icon.shapes], { outline: 5 }),
);
const ARROWS = [AMBER, AZURE].map(
  (colour, n) =>
    new Picture([50, -40, 40], [[colour, n ? "M0 32 42-4V-32L0 4-42-32V-4Z" : "M0-32 42 4V32L0-4-42 32V4Z"]], {
      outline: 7,
    }),
);

/** @type {(cell: number) => number} Which of the three power-ups. */
export const powerUpIn = (cell) => (cell > LEGEND ? cell - SUNK : cell) - RESET;

/** @type {(cell: number) => string} */
const colourOf = (cell) =>
  cell === WALL ? RED : cell === RING ? GREEN : cell === HIGH || cell > LEGEND ? AZURE : AMBER;

/** @param {Frame} frame */
const rowsInSight = ({ race, camera }) =>
  race.course.rows.filter(({ z }) => z / 1000 > camera.z + NEAR && z / 1000 < camera.focusZ + REACH);

/**
 * Shadows, and a runway in the followed wizard's lane in the colour of what comes next.
 * @param {Frame} frame
 */
export function drawCues(frame) {
  const { pen, camera, followed, race, time } = frame;
  for (const row of rowsInSight(frame)) {
    const z = row.z / 1000;
    const presence = clamp((camera.focusZ + 110 - z) / 40) * clamp((z - camera.focusZ + 7) / 6);
    if (!presence) continue;
    [pen.fillStyle, pen.globalAlpha] = [INK, 0.26 * presence];
    pen.beginPath();
    row.cells.forEach((cell, lane) => {
      if (cell) strip(frame, laneX(lane), cell > WALL ? 0.55 : 1, z - (cell === WALL ? 4 : cell > WALL ? 0.8 : 2), z);
    });
    pen.fill();
    const isNext = row === race.course.rows[followed.state.row];
    row.cells.forEach((cell, lane) => {
      if (cell !== RING && !(cell && isNext && lane === followed.state.lane)) return;
      pen.fillStyle = colourOf(cell);
      for (let n = 0; n < 4; n++) {
        pen.globalAlpha = presence * (0.62 - 0.1 * n + 0.18 * Math.sin(time * 9 + n));
        drawChevron(frame, laneX(lane), z - 1.5 - (n * CUE_LENGTH) / 4);
      }
    });
  }
  pen.globalAlpha = 1;
}

/** @type {(frame: Frame, x: number, z: number) => void} */
function drawChevron({ pen, camera }, x, z) {
  if (z < camera.z + 2 * NEAR) return;
  const half = 0.38 * LANE_WIDTH;
  pen.beginPath();
  for (const [across, back] of [
    [0, 0],
    [half, 1.6],
    [half, 3],
    [0, 1.4],
    [-half, 3],
    [-half, 1.6],
  ]) {
    const spot = camera.project(x + across, 0, z - back);
    pen.lineTo(spot.x, spot.y);
  }
  pen.fill();
}

/** @param {Frame} frame */
export function placeRows(frame) {
  const { camera, place } = frame;
  for (const row of rowsInSight(frame)) {
    const z = row.z / 1000;
    // What has been passed would hide the wizard.
    const alpha = clamp((camera.focusZ + REACH - z) / 30) * clamp((z - camera.focusZ + 4.5) / 4.5) ** 2;
    if (alpha) place(z, () => drawRow(frame, row.cells, z, alpha));
  }
}

/** @type {(frame: Frame, cells: number[], z: number, alpha: number) => void} */
function drawRow(frame, cells, z, alpha) {
  const { pen, camera, theme, time } = frame;
  const fog = 0.8 * camera.fogAt(z - 25);
  pen.globalAlpha = alpha;
  for (const [lane, cell] of cells.entries()) {
    const spot = camera.project(laneX(lane), 0, z);
    if (!cell || !camera.sees(spot, 1.5)) continue;
    const { x, y, scale } = spot;
    if (cell <= WALL && alpha === 1 && z < camera.focusZ + THICK_WITHIN) {
      const back = camera.project(laneX(lane), 0, z + THICKNESS);
      theme.obstacles[cell - LOW].shaded.draw(pen, back.x, back.y, back.scale / 100, fog);
    }
    if (cell <= WALL) theme.obstacles[cell - LOW].draw(pen, x, y, scale / 100, fog);
    else if (cell === RING) HOOP.draw(pen, x, y - RING_HEIGHT * scale, scale / (100 + 4 * Math.sin(time * 7 + lane)));
    else drawPowerUp(frame, cell, spot);
  }
}

/** @type {(frame: Frame, cell: number, foot: import("./camera.js").Spot) => void} */
function drawPowerUp({ pen, time }, cell, { x, y, scale }) {
  const [kind, isSunk] = [powerUpIn(cell), cell > LEGEND];
  const middle = y - ((isSunk ? HANGING : FLOATING) + 0.1 * Math.sin(time * 4 + cell)) * scale;
  glow(pen, POWER_UPS[kind].colour, x, middle, 2 * scale);
  ORBS[kind].draw(pen, x, middle, scale / 80);
  const nod = 1.45 + 0.15 * Math.sin(time * TAU * 1.5);
  ARROWS[Number(isSunk)].draw(pen, x, middle + (isSunk ? -nod : nod) * scale, scale / 90);
}
