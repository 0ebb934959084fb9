// Where rooms and pins are drawn. A room is 100 wide, the ground is at y = 0, and up is negative.

import { DOOR, FLOOR, floorOf, roomOf, roomsOf } from "./tower.js";

/** @import { Tower } from "./tower.js" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {Point & { width: number, height: number }} Box */

export const HALF = 50;
export const STOREY = 90;
export const WALL = 5; // half its thickness
export const SLOPE = 0.44;
const DROP = HALF * SLOPE;
const DOOR_HEIGHT = 68;

/**
 * The lowest point of a room's floor, in the middle of the masonry.
 * @param {number} room
 */
export const bottomOf = (room) => ({ x: HALF * (room % FLOOR), y: 8 - STOREY * floorOf(room) });
/** @param {number} room */
export const apexOf = (room) => bottomOf(room).y - STOREY - DROP;
/**
 * -1 for the left half of a floor, and 1 for the right.
 * @param {number} pin
 */
export const leanOf = (pin) => 2 * (pin % 3) - 1;

/**
 * All that is hollow: the rooms, and the openings between them.
 * @param {Tower} tower
 */
export function hollowOf({ pins, gaps }) {
  const [path, ways] = [new Path2D(), [...pins, ...gaps]];
  for (const corners of [...roomsOf(ways).map(cornersOfRoom), ...ways.map(cornersOfOpening)]) {
    for (const [n, [x, y]] of corners.entries()) path[n ? "lineTo" : "moveTo"](x, y);
    path.closePath();
  }
  return path;
}

/** @param {number} room */
function cornersOfRoom(room) {
  const { x, y } = bottomOf(room);
  const [left, right, apex] = [x - HALF + WALL, x + HALF - WALL, apexOf(room) + WALL];
  const [rise, lowest] = [(HALF - WALL) * SLOPE, room < FLOOR ? 0 : y - WALL];
  const foot = room < FLOOR ? 0 : lowest - rise;
  return [
    [left, apex + rise],
    [x, apex],
    [right, apex + rise],
    [right, foot],
    [x, lowest],
    [left, foot],
  ];
}

/** @param {number} way */
function cornersOfOpening(way) {
  const { x, y } = bottomOf(roomOf(way));
  if (way % 3 === DOOR) {
    const [left, right] = [x + HALF - WALL - 1, x + HALF + WALL + 1];
    return [
      [left, -DOOR_HEIGHT],
      [right, -DOOR_HEIGHT],
      [right, 0],
      [left, 0],
    ];
  }
  const [left, right] = [WALL, HALF - WALL].map((far) => x + leanOf(way) * far).sort((a, b) => a - b);
  const [yLeft, yRight] = [left, right].map((each) => y - SLOPE * Math.abs(each - x));
  return [
    [left, yLeft - 7],
    [right, yRight - 7],
    [right, yRight + 7],
    [left, yLeft + 7],
  ];
}

/**
 * A pin's point, its ring, the end of its shaft, and the area that takes a press. No two areas overlap.
 * @param {number} pin
 * @param {number[]} pins All that the level began with.
 * @returns {{ tip: Point, ring: Point, tail: Point, target: Box }}
 */
export function placeOf(pin, pins) {
  const { x, y } = bottomOf(roomOf(pin));
  if (pin % 3 === DOOR) {
    const ring = { x: x + HALF, y: 11 };
    const target = { x: ring.x - 35, y: -52, width: 70, height: 80 };
    return { tip: { x: ring.x, y: -DOOR_HEIGHT - 5 }, ring, tail: ring, target };
  }
  const lean = leanOf(pin);
  // Where two pins meet, each ring sits further in, so that a finger cannot take the wrong one.
  const isCrowded = pins.includes(pin + 5 * lean);
  /** @param {number} far */
  const along = (far) => ({ x: x + lean * far, y: y - SLOPE * far });
  const width = isCrowded ? HALF : 74;
  const target = { x: lean < 0 ? x - width : x, y: y - 52, width, height: 80 };
  return { tip: along(0), ring: along(isCrowded ? 32 : 50), tail: along(HALF - 1), target };
}

/**
 * The part of the picture that has to be in view.
 * @param {Tower} tower
 * @returns {Box}
 */
export function frameOf({ pins, gaps }) {
  const rooms = roomsOf([...pins, ...gaps]);
  const middles = rooms.map((room) => bottomOf(room).x);
  const [left, right] = [Math.min(...middles) - HALF - 14, Math.max(...middles) + HALF + 14];
  const top = Math.min(...rooms.map(apexOf)) - 16;
  return { x: left, y: top, width: right - left, height: 28 - top };
}
