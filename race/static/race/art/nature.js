// Rocks, leaves and crystals, each grown from a seed.

import { lerp, noise, range } from "../maths.js";
import { oval, polygon } from "./paths.js";

/** @import { Picture, Shape } from "../picture.js" */

/**
 * @typedef {object} Props Scenery of one kind. Its pictures are in decimetres.
 * @property {Picture[]} pictures
 * @property {number} every Metres from one to the next.
 * @property {number[]} aside The least and most metres from the middle, on both sides. 0 for one across the track.
 * @property {number[]} size The smallest and largest scale.
 * @property {number} [reach] How far away it shows, if less than the rest.
 * @property {number} [chance]
 *
 * @typedef {object} Theme How a map looks.
 * @property {string} fog
 * @property {string[]} sky From the top down.
 * @property {string[]} ground From the horizon down.
 * @property {string[]} patches On the ground.
 * @property {string} road
 * @property {string} lines
 * @property {string} light Of the sun, the moon or the cave's mouth.
 * @property {string} motes In the air.
 * @property {{ picture: Picture, drift: number }[]} backdrop 100 units are the sky's height. It drifts in a bend.
 * @property {Props[]} props
 * @property {Picture[]} obstacles Low, high and wall, in centimetres.
 */

/**
 * A faceted rock, lit from the right. Its top is 0.55 as wide as its foot.
 * @type {(seed: number, x: number, half: number, height: number, colours: string[]) => Shape[]}
 */
export function crag(seed, x, half, height, [body, lit, crack]) {
  const steps = 6;
  /** @type {(side: number) => number[][]} */
  const edge = (side) =>
    range(steps + 1).map((n) => {
      const rough = n % steps ? noise(seed + side, n) - 0.5 : 0;
      return [x + side * half * (1 - (0.45 * n) / steps + 0.3 * rough), (-height * (n + 0.6 * rough)) / steps];
    });
  const [left, right] = [edge(-1), edge(1)];
  const ridge = left.map(([from, y], n) => [lerp(from, right[n][0], 0.55 + 0.3 * noise(seed, n)), y]);
  const ledges = range(steps - 1).map((n) =>
    polygon([left[n + 1], ridge[n + 1], [left[n + 1][0] + half * 0.1, left[n + 1][1] + height * 0.05]]),
  );
  return [
    [body, polygon([...left, ...right.toReversed()])],
    [lit, polygon([...ridge, ...right.toReversed()]), 0],
    [crack, ledges.join(""), 0],
  ];
}

/**
 * A heap of round puffs: leaves, or a cloud.
 * @type {(seed: number, x: number, y: number, half: number, puff: number, count?: number) => string}
 */
export const puffs = (seed, x, y, half, puff, count = 7) =>
  range(count)
    .map((n) => {
      const along = (2 * n) / (count - 1) - 1;
      const radius = puff * (1.1 - 0.5 * along ** 2) * (0.75 + 0.4 * noise(seed, n));
      return oval(x + along * half, y - radius * 0.5 * noise(seed + 1, n), radius, radius * 0.75);
    })
    .join("");

/**
 * One crystal. With a height below 0 it hangs.
 * @type {(x: number, y: number, half: number, height: number, lean: number, colours: string[]) => Shape[]}
 */
export function crystal(x, y, half, height, lean, [body, lit, tip]) {
  /** @type {(...points: number[][]) => string} */
  const face = (...points) =>
    polygon(points.map(([across, up]) => [x + across * half + lean * up * Math.abs(height), y - up * height]));
  return [
    [body, face([-0.7, 0], [-1, 0.72], [0, 1], [1, 0.72], [0.7, 0])],
    [lit, face([0, 0], [0.1, 0.68], [0.92, 0.72], [0.62, 0]), 0],
    [tip, face([-0.9, 0.72], [0, 0.98], [0.9, 0.72], [0.1, 0.66]), 0],
  ];
}

/**
 * A line of hills, from −half to half.
 * @type {(seed: number, half: number, count: number, heightAt: (x: number) => number) => string}
 */
export function skyline(seed, half, count, heightAt) {
  const tops = range(count + 1).map((n) => {
    const x = half * ((2 * n) / count - 1);
    return [x, -heightAt(x) * (0.55 + 0.45 * noise(seed, n))];
  });
  return polygon([[-half, 1], ...tops, [half, 1]]);
}
