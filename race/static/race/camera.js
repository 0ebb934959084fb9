// The chase camera and its projection. The world is in metres: x across, y up and z along the track.

import { clamp, ease, lerp, smooth } from "./maths.js";
import { LANES } from "./rules/course.js";

export const LANE_WIDTH = 2.2;
export const HALF_TRACK = (LANES * LANE_WIDTH) / 2;
export const CRUISING_HEIGHT = 1.5;
export const [NEAR, FAR] = [3, 250];
const BEHIND = 15;
// The track only looks bent: what is this far ahead moves sideways by the square of it.
const MAX_BEND = 0.0013;

/** @type {(lane: number) => number} */
export const laneX = (lane) => (lane - (LANES - 1) / 2) * LANE_WIDTH;

/** @typedef {{ x: number, y: number, scale: number }} Spot On the screen, with the pixels for a metre there. */

export class Camera {
  width = 1;
  height = 1;
  x = 0;
  y = 0;
  z = 0;
  /** Where the followed wizard is. */
  focusZ = 0;
  focal = 1;
  horizon = 0;
  bend = 0;
  heading = 0;
  roll = 0;
  shake = 0;
  /** From −1 when slowed to 1 at full boost. */
  rush = 0;
  #followX = 0;
  #lift = 0;

  /**
   * @param {import("./flyer.js").Flyer} flyer
   * @param {{ seconds: number, arrival: number, climax: number, isCalm: boolean }} shot
   *   `arrival` goes from 0 to 1 before the start, and `climax` along the last stretch.
   */
  follow(flyer, { seconds, arrival, climax, isCalm }) {
    const wide = isCalm ? 0 : 1 - smooth(arrival);
    const scale = Math.min(this.width / 8, this.height / 12);
    const rush = isCalm || !flyer.pace ? 0 : clamp((flyer.pace - 1) * 2, -0.5, 1) + 0.3 * climax;
    this.rush = ease(this.rush, rush, 4, seconds);
    this.#followX = ease(this.#followX, flyer.x, 7, seconds);
    this.#lift = ease(this.#lift, flyer.y - CRUISING_HEIGHT, 5, seconds);
    this.shake = isCalm ? 0 : ease(this.shake, 0, 7, seconds);

    // Moving closer with a wider lens makes the world rush, and keeps the wizard's size.
    const behind = BEHIND - 3.2 * this.rush;
    const drop = clamp((0.37 * this.height) / scale, 4.4, 6.2);
    const lineUp = Math.max(1.25, (2.3 * HALF_TRACK * scale) / this.width);
    this.focal = scale * behind * (1 - 0.07 * this.rush);
    this.focusZ = flyer.z;
    // A wide screen stays nearer the middle, and shows more of the track.
    this.x = lerp(this.#followX * (this.width > this.height ? 0.78 : 0.93), 0, wide);
    this.y = CRUISING_HEIGHT + drop * lerp(1, lineUp, wide) + 0.3 * this.#lift;
    this.z = flyer.z - behind * lerp(1, lineUp, wide);
    this.horizon = 0.68 * this.height - drop * scale;

    const turn = smooth(flyer.z / 250);
    this.bend = MAX_BEND * turn * (0.7 * Math.sin(flyer.z / 130) + 0.3 * Math.sin(flyer.z / 57));
    this.heading = turn * (-0.7 * Math.cos(flyer.z / 130) - 0.13 * Math.cos(flyer.z / 57));
    this.roll = isCalm ? 0 : ease(this.roll, -34 * this.bend - 0.0035 * flyer.sideways, 6, seconds);
  }

  /** @type {(x: number, y: number, z: number) => Spot} */
  project(x, y, z) {
    const scale = this.focal / Math.max(z - this.z, 1);
    const bent = this.bend * Math.max(0, z - this.focusZ) ** 2;
    return { x: this.width / 2 + (x - this.x + bent) * scale, y: this.horizon + (this.y - y) * scale, scale };
  }

  /**
   * From 0 nearby to 1 at the end of sight.
   * @param {number} z
   */
  fogAt(z) {
    return clamp((z - this.focusZ - 25) / (FAR - 25)) ** 0.9;
  }

  /** How far beyond the screen's edges a banked picture has to reach. */
  get margin() {
    return 14 + Math.abs(this.roll) * Math.max(this.width, this.height) * 0.7;
  }

  /** @type {(spot: Spot, half: number) => boolean} */
  sees({ x, scale }, half) {
    return Math.abs(x - this.width / 2) < this.width / 2 + this.margin + half * scale;
  }

  /**
   * Banks and shakes whatever the pen draws next, around the followed wizard.
   * @type {(pen: CanvasRenderingContext2D, time: number) => void}
   */
  tilt(pen, time) {
    const [x, y] = [this.width / 2, this.height * 0.6];
    pen.translate(x + 9 * this.shake * Math.sin(time * 71), y + 7 * this.shake * Math.sin(time * 93));
    pen.rotate(this.roll);
    pen.translate(-x, -y);
  }
}
