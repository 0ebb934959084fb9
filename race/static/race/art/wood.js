// Whispering Wood: giant trees, mushrooms and lanterns under the moon.

import { noise, range } from "../maths.js";
import { Picture } from "../picture.js";
import { puffs, skyline } from "./nature.js";
import { oval, pair, star } from "./paths.js";
import { AMBER, AZURE, DIVE_SIGN, JUMP_SIGN, WALL_SIGN } from "./signposts.js";

/** @import { Shape } from "../picture.js" */

const fog = "#5fc4b4";
const [BARK, LIT_BARK] = ["#1c2450>#33305c", "#3f7f8a"];
/** @type {(box: [number, number, number], ...shapes: Shape[]) => Picture} */
const prop = (box, ...shapes) => new Picture(box, shapes, { fog });
/** @type {(top: number, ...shapes: Shape[]) => Picture} */
const obstacle = (top, ...shapes) => new Picture([125, top, 30], shapes, { fog, outline: 7 });

/** @type {(x: number, y: number, drop: number) => Shape[]} */
const lantern = (x, y, drop) => [
  ["#141a40", `M${x} ${y}v${drop}`, 0.9],
  ["#ffd76a38", oval(x, y + drop + 4, 10)],
  ["#ffdf7a", oval(x, y + drop + 4, 3.6, 4.8)],
];

/** @type {(seed: number, x: number, y: number, half: number) => Shape[]} */
const crown = (seed, x, y, half) => [
  ["#0d3a4c", puffs(seed, x, y, half, half * 0.42)],
  ["#16665e", puffs(seed + 2, x + half * 0.1, y - half * 0.2, half * 0.8, half * 0.33)],
  ["#3fa070", puffs(seed + 4, x + half * 0.25, y - half * 0.38, half * 0.5, half * 0.18, 5)],
];

/** @type {(seed: number, bow: number) => Picture} */
const tree = (seed, bow) =>
  prop(
    [125, -245, 10],
    [
      BARK,
      `M-38 2Q-16-8-15-40Q${bow - 18}-100-14-180H14Q${bow + 8}-150 ${bow + 12}-128Q50-134 70-166L78-160Q60-120 ${bow + 12}-108Q12-70 16-40Q18-10 40 2L14-2 2 5-12-2Z`,
    ],
    [LIT_BARK, `M40 2Q18-10 16-40Q12-70 ${bow + 12}-108L${bow + 5}-104Q4-60 9-34Q12-8 40 2Z`],
    ["#141a40", `M-6-20Q-2-50-7-80M${bow / 2}-104V-140`, 1.6],
    ["#141a40", oval(bow / 3 - 3, -66, 5, 8)],
    ["#ffdf7a", oval(bow / 3 - 5, -67, 1.1, 1.5) + oval(bow / 3 - 1, -67, 1.1, 1.5)],
    ["#2f9a70", "M-15-30Q2-34 13-52M-13-88Q0-92 12-104", 1.4],
    [
      "#46b078",
      [
        [-10, -33],
        [-1, -35],
        [4, -44],
        [11, -47],
        [-6, -92],
        [4, -96],
      ]
        .map(([x, y]) => oval(x, y, 2.8, 1.7))
        .join(""),
    ],
    ["#ff9a6e", "M13-28q10-5 13 2q-6 3-13 1zM14-21q7-3 9 2q-4 2-9 0z"],
    ...lantern(52, -128, 20 + 20 * noise(seed)),
    ...crown(seed, 0, -180, 80),
    ...crown(seed + 7, 68, -160, 34),
    ["#12504f", puffs(seed, -22, -2, 20, 10, 5)],
  );

/** @type {(cap: string) => Picture} */
const mushrooms = (cap) =>
  prop(
    [28, -44, 4],
    [`${cap}30`, oval(0, -22, 26, 21)],
    ["#e6f5e0", "M-4 0Q-1-12-3-22H3Q3-10 5 0ZM12 0 13-9H16L16 0Z"],
    [cap, "M-17-20Q-14-36 0-36T17-20Q0-16-17-20ZM7-8Q9-16 15-16T22-8Z"],
    ["#ffffffdd", oval(-7, -27, 2.6, 2) + oval(3, -31, 2.2, 1.6) + oval(9, -24, 2.4, 1.8) + oval(15, -12, 1.5, 1)],
    ["#1f8060", "M-16 1-20-9-12-2-11-12-7-1-2-6 0 1Z"],
  );

const bough = prop(
  [230, -235, 8],
  [
    BARK,
    pair("M168 3Q146-14 146-60Q148-130 90-150Q40-168 0-158V-144Q50-150 84-130Q122-108 118-56Q118-14 102 3L132-2Z"),
  ],
  [LIT_BARK, pair("M0-144Q50-150 84-130Q122-108 118-56Q118-14 102 3Q126-12 125-56Q128-112 86-135Q50-154 0-148Z")],
  ["#2f9a70", "M-92-130q-4 18 1 34M-50-146q4 14-1 26M18-146q-3 12 1 22M84-132q4 20-1 38", 2],
  ...[-70, -24, 38, 66].flatMap((x, n) => lantern(x, -144, 14 + 14 * noise(n))),
  ...crown(3, -120, -160, 68),
  ...crown(5, 120, -160, 68),
  ...crown(9, 0, -178, 66),
);

/** @type {(seed: number) => Picture} */
const thicket = (seed) =>
  prop(
    [72, -50, 16],
    ["#0d3f48", puffs(seed, 0, -12, 48, 22)],
    ["#1a6a58", puffs(seed + 3, 6, -17, 36, 14)],
    ["#2f9468", puffs(seed + 6, 12, -24, 20, 7, 5)],
    [
      "#ffe98a",
      range(7)
        .map((n) => oval(90 * noise(seed, n) - 45, -4 - 26 * noise(seed + 1, n), 1.1))
        .join(""),
    ],
  );

const moonbeam = prop(
  [70, -200, 6],
  ["#e0fff000>#e0fff038", "M-66-200H-44L22 0H-6ZM-34-200H-26L40 0H30Z"],
  ["#e0fff030", oval(14, 0, 30, 4)],
);

/** @type {(petal: string) => Picture} */
const tuft = (petal) =>
  prop(
    [6, -7, 1],
    ["#46b078", "M-4 0-5-3.500-2-1-1.500-5 .4-1 3-4.400 2.600-1 5-2 4 0Z"],
    [petal, oval(-1.5, -5, 1.1) + oval(3, -4.4, 0.9)],
  );

/** @type {import("./nature.js").Theme} */
export const WOOD = {
  fog,
  sky: ["#0d1445", "#16306e", "#1f6088", "#3f9fa4", "#8fe6c8"],
  ground: ["#6fd0b8", "#237a6a", "#17604f", "#114a46", "#0c343e"],
  patches: ["#c8ffa02c", "#04202e38"],
  road: "#4f9a5a48",
  lines: "#c8ffb8",
  light: "#d6fff0",
  motes: "#f0ff8a",
  backdrop: [
    {
      picture: prop(
        [300, -110, 0],
        [
          "#e8fff8",
          range(60)
            .map((n) => star(600 * noise(n, 1) - 300, -30 - 76 * noise(n, 2), 0.6 + noise(n, 3), 0.3, 4))
            .join(""),
        ],
        ["#d6fff022", oval(0, -44, 32)],
        ["#f4ffe8", oval(0, -44, 22)],
        ["#cfeedd", oval(-8, -50, 5) + oval(7, -37, 6, 5) + oval(9, -54, 2.6) + oval(-10, -35, 2.2)],
      ),
      drift: 0.5,
    },
    {
      picture: prop(
        [420, -70, 1],
        ["#55b4ae", skyline(2, 420, 220, (x) => Math.min(48, 14 + Math.abs(x) * 0.25))],
        ["#47a4a2", skyline(5, 420, 170, (x) => Math.min(34, 4 + Math.abs(x) * 0.2))],
      ),
      drift: 1,
    },
  ],
  props: [
    { pictures: [tree(1, 10), tree(14, -8), tree(25, 2)], every: 21, aside: [14.5, 20], size: [0.8, 1.1] },
    { pictures: [tree(31, 6), tree(44, -6)], every: 33, aside: [27, 52], size: [1.1, 1.5] },
    { pictures: [thicket(2), thicket(17)], every: 19, aside: [19, 40], size: [0.8, 1.4], reach: 200 },
    { pictures: [moonbeam], every: 60, aside: [3, 14], size: [0.9, 1.1], reach: 170, chance: 0.6 },
    { pictures: [bough], every: 140, aside: [0, 0], size: [1, 1] },
    {
      pictures: ["#ff6fae", "#b98aff", "#ff8a5e"].map(mushrooms),
      every: 11,
      aside: [11.2, 13],
      size: [0.5, 1.05],
      reach: 150,
    },
    { pictures: ["#ffd7f0", "#fff3a0", "#9ff0ff"].map(tuft), every: 2.7, aside: [0.2, 16], size: [0.6, 1], reach: 70 },
  ],
  obstacles: [
    obstacle(
      -200,
      ["#8a5230", "M-104 4Q-122-36-104-78H104Q122-36 104 4Z"],
      ["#5a3020", "M-96-22H-50M40-16H96M60-54H100", 5],
      [AMBER, "M-92-58Q-84-130 0-186Q84-130 92-58Q0-20-92-58Z"],
      ["#fff0b8", pair(oval(66, -78, 10, 8)), 0],
      ...JUMP_SIGN,
    ),
    obstacle(
      -440,
      ["#33305c", pair("M110 0Q100-200 110-396"), 10],
      [AZURE, "M-100-386H100L94-270 66-282 50-238 28-244 0-204-28-244-50-238-66-282-94-270Z"],
      ["#8a5230", "M-118-404Q0-420 118-404V-378Q0-392-118-378Z"],
      ["#46b078", puffs(3, 0, -406, 90, 22), 0],
      ...DIVE_SIGN,
    ),
    obstacle(
      -640,
      [
        "#6a4038",
        "M-116 10Q-76-20-74-120L-70-420-110-500-84-516-58-470-60-590-26-560 0-620 26-566 62-596 64-440 96-478 116-456 72-390 74-120Q76-20 116 10L50 0 10 20-40 0Z",
      ],
      ["#a86c48", "M36-560 58-584 60-440 68-390 70-120Q72-30 98 2L52-6Q34-200 36-560Z", 0],
      ["#3f2430", "M-40-30V-160M-36-350V-480M6-360V-520M2-40V-130", 6],
      ["#46b078", puffs(2, -30, -4, 54, 26, 5), 0],
      ...WALL_SIGN,
    ),
  ],
};
