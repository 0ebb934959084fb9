// The part of the picture that never moves: the ground, the walls and the empty rooms.

import { at, disc, glow, INK, noise, shape } from "./brush.js";
import { apexOf, bottomOf, HALF, hollowOf } from "./geometry.js";
import { FLOOR, floorOf, roomsOf } from "./tower.js";

/** @import { Pen } from "./brush.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Tower } from "./tower.js" */
/** @typedef {(typeof STONES)[number]} Stone */

const STONES = [
  { hue: 34, saturation: 46, lightness: 66, inside: "#3a2447", cloth: "#e2445c" },
  { hue: 222, saturation: 22, lightness: 64, inside: "#1f2450", cloth: "#ffb62e" },
  { hue: 10, saturation: 42, lightness: 63, inside: "#381b40", cloth: "#23b5b0" },
  { hue: 150, saturation: 17, lightness: 58, inside: "#16303f", cloth: "#f0679f" },
  { hue: 262, saturation: 28, lightness: 63, inside: "#241852", cloth: "#3fc56b" },
];
const FLAG_HEIGHT = 52;
const REACH = HALF + 11;

/**
 * @param {Pen} pen
 * @param {Tower} tower
 * @param {number} level
 * @param {Box} view All that the canvas shows.
 */
export function paintMasonry(pen, tower, level, view) {
  const stone = STONES[(level - 1) % STONES.length];
  const rooms = roomsOf([...tower.pins, ...tower.gaps]);
  paintGround(pen, view, level);
  paintWalls(pen, rooms, stone, view);
  for (const spot of solidSpots(rooms)) paintOrnament(pen, spot, stone, noise(spot, level));
  paintRooms(pen, hollowOf(tower), rooms, stone, view, level);
}

/**
 * @param {Stone} stone
 * @param {number} lighter
 */
const shade = ({ hue, saturation, lightness }, lighter) => `hsl(${hue} ${saturation}% ${lightness + lighter}%)`;

/**
 * @param {Pen} pen
 * @param {Box} view
 * @param {number} level
 */
function paintGround(pen, { x, y, width, height }, level) {
  for (let n = Math.floor(x / 46); n * 46 < x + width + 46; n++) {
    const luck = noise(n, level);
    if (luck > 0.62) at(pen, n * 46, 4, 0, () => paintTree(pen, 0.8 + noise(n, 2) * 0.7));
    else if (luck > 0.35) for (const dx of [-11, 11, 0]) disc(pen, n * 46 + dx, dx ? 2 : -3, 12, "#3aa65f", 1.4);
  }
  pen.fillStyle = "#5a3a3c";
  pen.fillRect(x, 4, width, y + height);
  for (let n = Math.floor(x / 14); n * 14 < x + width + 14; n++) {
    disc(pen, n * 14, 9, 7.5, "#4cc46c");
    disc(pen, n * 14 + 6, 22 + 50 * noise(n, 3), 1.5 + 2.5 * noise(n, 4), "#744e4b");
  }
  pen.fillStyle = "#6fe083";
  pen.fillRect(x, 1, width, 6);
}

/**
 * @param {Pen} pen
 * @param {number} size
 */
function paintTree(pen, size) {
  pen.scale(size, size);
  shape(pen, "M-3 0v-14h6v14z", "#7a4a35", 1.2);
  shape(pen, "M-22-12L-10-33h-7L-7-52h-5L0-74 12-52H7l10 19h-7l12 21z", "#24895c", 1.2);
  shape(pen, "M0-72L11-53H6l10 19H9l12 21H4z", "#1b6d52", 0);
}

/**
 * @param {Pen} pen
 * @param {number[]} rooms
 * @param {Stone} stone
 * @param {Box} view
 */
function paintWalls(pen, rooms, stone, view) {
  const walls = new Path2D();
  for (const room of rooms) {
    const [{ x }, top] = [bottomOf(room), apexOf(room) - 3];
    walls.rect(x - REACH, top, 2 * REACH, 18 - top);
    for (let n = -2; n <= 2; n++) walls.rect(x + 25 * n - (n === -2 ? 11 : 7.5), top - 11, n * n === 4 ? 18.5 : 15, 12);
  }
  const highest = rooms[rooms.length - 1];
  if (apexOf(highest) - FLAG_HEIGHT > view.y)
    at(pen, bottomOf(highest).x, apexOf(highest), 0, () => paintFlag(pen, stone));
  pen.strokeStyle = INK;
  pen.lineWidth = 4;
  pen.stroke(walls);
  pen.save();
  pen.clip(walls);
  pen.fillStyle = shade(stone, -20);
  pen.fill(walls);
  paintBricks(pen, view, (luck) => shade(stone, 11 * luck - 7));
  const shadow = pen.createLinearGradient(0, -300, 0, 20);
  shadow.addColorStop(0, `${INK}00`);
  shadow.addColorStop(1, `${INK}38`);
  pen.fillStyle = shadow;
  pen.fill(walls);
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Stone} stone
 */
function paintFlag(pen, stone) {
  shape(pen, "M-1.5 0v-51h3V0z", "#d9d2ee", 1);
  shape(pen, "M0-49c9-5 15 5 30 1l-7 8 7 7c-15 4-21-6-30-1z", stone.cloth);
}

/**
 * @param {Pen} pen
 * @param {Box} view
 * @param {(luck: number) => string} colourOf
 */
function paintBricks(pen, view, colourOf) {
  for (let row = 1; row * 15 > view.y - 15; row--) {
    for (let column = -2; column < 15; column++) {
      pen.fillStyle = colourOf(noise(row, column));
      pen.beginPath();
      pen.roundRect(column * 28 + (row % 2) * 14, row * 15 - 11, 26.6, 13.6, 2.5);
      pen.fill();
    }
  }
}

/**
 * The places of rooms that this tower does not have, and that its walls cover.
 * @param {number[]} rooms
 */
function solidSpots(rooms) {
  /** @type {(x: number, spot: number) => boolean} */
  const isCovered = (x, spot) =>
    rooms.some((room) => floorOf(room) >= floorOf(spot) && [x, x + 1].includes(room % FLOOR));
  const parity = (rooms[0] + floorOf(rooms[0])) % 2;
  return [...Array(rooms[rooms.length - 1]).keys()].filter(
    (spot) =>
      (spot + floorOf(spot)) % 2 === parity &&
      !rooms.includes(spot) &&
      isCovered(spot % FLOOR, spot) &&
      isCovered((spot % FLOOR) - 1, spot),
  );
}

/**
 * @param {Pen} pen
 * @param {number} spot
 * @param {Stone} stone
 * @param {number} luck
 */
function paintOrnament(pen, spot, stone, luck) {
  const { x, y } = bottomOf(spot);
  at(pen, x, y - 55, 0, () => {
    if (spot < FLOOR && luck < 0.45) {
      shape(pen, "M-21 48V12a21 21 0 0 1 42 0v36z", shade(stone, 12));
      shape(pen, "M-16 48V12a16 16 0 0 1 32 0v36z", "#8a5236");
      shape(pen, "M-6 48V-2M5 48V-3M-16 14h32M-16 36h32", "", 1.1, "#4d2a26");
    } else if (luck < 0.5) {
      shape(pen, "M-13-20h26v40L0 11l-13 9z", stone.cloth);
      shape(pen, "M-18-20h36", "", 3);
      shape(pen, "M0-12l6 8-6 8-6-8z", "#fff3cf", 0);
    } else {
      shape(pen, "M-13 18V-6a13 13 0 0 1 26 0v24z", shade(stone, 14));
      shape(pen, "M-8 14V-6a8 8 0 0 1 16 0v20z", "#8fd0f0", 1.2);
      shape(pen, "M0-14v28M-8 1h16", "", 1.2);
    }
  });
}

/**
 * @param {Pen} pen
 * @param {Path2D} hollow
 * @param {number[]} rooms
 * @param {Stone} stone
 * @param {Box} view
 * @param {number} level
 */
function paintRooms(pen, hollow, rooms, stone, view, level) {
  for (const [width, colour] of /** @type {const} */ ([
    [13, shade(stone, -26)],
    [10.5, shade(stone, 16)],
    [3, INK],
  ])) {
    pen.lineWidth = width;
    pen.strokeStyle = colour;
    pen.stroke(hollow);
  }
  pen.save();
  pen.clip(hollow);
  pen.fillStyle = stone.inside;
  pen.fill(hollow);
  paintBricks(pen, view, (luck) => `rgb(255 255 255 / ${0.02 + 0.05 * luck})`);
  for (const room of rooms) {
    const [{ x }, top, luck] = [bottomOf(room), apexOf(room), noise(room, level + 0.5)];
    glow(pen, x, top + 55, 60, "#ffc98a26");
    if (luck > 0.7) at(pen, x - 45, top + 24, 0, () => paintCobweb(pen));
    else if (luck > 0.45) at(pen, x + 31, top + 18, 0, () => paintChain(pen));
  }
  pen.restore();
}

/** @param {Pen} pen */
function paintCobweb(pen) {
  shape(
    pen,
    "M0 0l20 6M0 0l12 18M0 20q5-6 10-5q0-7 7-10q-2-6 0-12M0 10q3-3 5-2q0-4 4-5q-1-4 0-7",
    "",
    0.7,
    "#ffffff38",
  );
}

/** @param {Pen} pen */
function paintChain(pen) {
  shape(pen, "M0 0v5m0 0a2 3.5 0 1 0 .1 0M0 11v5m0 0a2 3.5 0 1 0 .1 0M0 22v4a3 3 0 1 1-3 3", "", 1.3, "#ffffff2e");
}
