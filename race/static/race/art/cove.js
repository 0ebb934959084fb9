// The Secret Cove: sea and cliffs at sunset.

import { noise, range } from "../maths.js";
import { Picture } from "../picture.js";
import { crag, puffs, skyline } from "./nature.js";
import { oval, pair, RED, WHITE } from "./paths.js";
import { AMBER, AZURE, DIVE_SIGN, JUMP_SIGN, WALL_SIGN } from "./signposts.js";

/** @import { Shape } from "../picture.js" */

const fog = "#ffb48c";
const ROCK = ["#8a4478>#43286e", "#ff9d62>#c85a66", "#35205c88"];
/** @type {(box: [number, number, number], ...shapes: Shape[]) => Picture} */
const prop = (box, ...shapes) => new Picture(box, shapes, { fog });
/** @type {(top: number, ...shapes: Shape[]) => Picture} */
const obstacle = (top, ...shapes) => new Picture([125, top, 30], shapes, { fog, outline: 7 });
/** @type {(x: number, half: number) => Shape} */
const foam = (x, half) => ["#e8fffaaa", oval(x, 0, half * 1.22, half * 0.13), 0];

/** @type {(half: number) => Shape} */
const reflection = (half) => [
  "#35205c44",
  range(5)
    .map((n) => oval((n % 2 ? 0.1 : -0.1) * half, half * (0.16 + 0.16 * n), half * (1 - 0.16 * n), half * 0.06))
    .join(""),
];

/** @type {(seed: number, x: number, y: number, half: number) => Shape[]} */
const turf = (seed, x, y, half) => [
  ["#1f6f62", puffs(seed, x, y + 3, half, half * 0.36)],
  ["#6cc060", puffs(seed + 5, x + half * 0.12, y - 1, half * 0.8, half * 0.27)],
];

/** @type {(x: number, y: number, lean: number) => Shape[]} */
const palm = (x, y, lean) => [
  ["#5a3050", `M${x} ${y}q${lean * 0.2} -26 ${lean} -46`, 3.6],
  ["#1f7f62", `M${x + lean} ${y - 46}q-18-12-32 8q16-8 32-8q-22 2-22 22q8-14 22-22q20 4 20 24q-6-14-20-24z`],
  ["#58b85c", `M${x + lean} ${y - 46}q18-14 33 7q-16-7-33-7q4-20 24-17q-14 5-24 17q-6-20-25-15q15 4 25 15z`],
];

/** @type {(seed: number, half: number, height: number) => Picture} */
const stack = (seed, half, height) =>
  prop(
    [half * 1.5 + 14, -height - 70, half * 0.9],
    reflection(half),
    foam(0, half),
    ...crag(seed, 0, half, height, ROCK),
    ...crag(seed + 9, half * 0.8, half * 0.4, height * 0.25, ROCK),
    ...palm(0, -height, 14),
    ...turf(seed, 0, -height, half * 0.55),
  );

const lighthouse = prop(
  [70, -215, 10],
  foam(0, 52),
  ...crag(40, 0, 52, 60, ROCK),
  ["#fff0b055", oval(0, -174, 38)],
  ["#fff1e0", "M-19-60-12-160H12L19-60Z"],
  [
    "#e8445a",
    "M-17.600-80-16.200-100H16.200L17.600-80ZM-14.800-120-13.400-140H13.400L14.800-120ZM-15-184 0-202 15-184Z",
  ],
  ["#43286e44", "M-19-60-12-160H-3L-5-60Z"],
  ["#fff7a8", "M-10-184H10V-164H-10Z"],
  ["#43286e", "M-17-165H17V-158H-17Z"],
  ...turf(3, 0, -58, 30),
);

const ship = prop(
  [85, -150, 10],
  foam(0, 56),
  ["#43286e", "M-14-20V-142M28-20V-108M50-30 80-46", 3],
  [
    "#ffe6c4",
    "M-44-122H16Q26-100 16-84H-44Q-34-102-44-122ZM-50-78H20Q30-56 20-38H-50Q-40-58-50-78ZM32-104Q62-74 72-46L32-40Z",
  ],
  ["#e8445a", "M-14-144-42-137-14-130ZM-22-78H-8Q2-58-8-38H-22Q-12-58-22-78Z"],
  ["#5a3050", "M-66-42H-40L-36-28H60Q54-6 38 1H-48Q-62-12-66-42Z"],
  ["#ffc45e", "M-54-20H48", 2.5],
);

const arch = prop(
  [250, -285, 14],
  foam(-170, 52),
  foam(170, 52),
  [
    ROCK[0],
    "M-228 0-214-70-222-110-190-176-130-208-50-222 40-216 120-210 186-172 216-112 210-60 228 0H122L130-56 116-104 78-136 20-150-40-146-88-130-120-96-132-50-120 0Z",
  ],
  [
    ROCK[1],
    "M-120 0-132-50-120-96-88-130-40-146 20-150 78-136 116-104 130-56 122 0H144L152-62 130-122 92-150 16-170-52-160-98-152-140-104-148-44-146 0Z",
  ],
  [
    ROCK[2],
    "M-214-70-160-78-205-58ZM-190-176-120-170-192-160ZM216-112 156-116 210-96ZM186-172 110-178 180-158ZM-40-196 50-192 0-184Z",
  ],
  ["#1f6f62", "M-70-204q-6 40 2 84M-56-204q4 30-2 58M60-204q6 40-2 80M96-200q-4 24 2 44", 3.5],
  ...palm(-90, -212, -12),
  ["#1f6f62", puffs(4, 0, -208, 140, 18, 15)],
  ["#6cc060", puffs(8, 4, -215, 120, 12, 15)],
);

const buoy = prop(
  [9, -27, 3],
  foam(0, 5),
  ["#fff0b066", oval(0, -18, 8)],
  [RED, "M-4 0-2-15H2L4 0Z"],
  [WHITE, "M-3.300-5-2.700-10H2.700L3.300-5Z"],
  ["#fff7a8", oval(0, -18, 3)],
);

const crests = [
  "M-12 0Q-6-1-2-3Q1-1 5-1.500Q8-.4 12 0Q4 .8-2-.8Q-6 .6-12 0Z",
  "M-10 0Q-4-2 0-.8Q5-2.600 11 0Q5-.8 0 .5Q-5-.6-10 0Z",
];

/** @type {(seed: number, x: number, y: number, half: number) => Shape[]} */
const cloud = (seed, x, y, half) => [
  ["#ffc490", puffs(seed, x, y + 1.6, half, half * 0.17, 9) + oval(x, y + 3, half * 1.4, 1.6)],
  ["#d9629a", puffs(seed, x - 1, y, half, half * 0.17, 9)],
];

/** @type {import("./nature.js").Theme} */
export const COVE = {
  fog,
  sky: ["#3b2a8f", "#9a3fa0", "#f5648a", "#ff9d6e", "#ffdc94"],
  ground: ["#ffc896", "#4fa8b8", "#1690b0", "#0f74a0", "#0d5590"],
  patches: ["#7ff0e026", "#08357a26"],
  road: "#062a6a38",
  lines: "#c8fff4",
  light: "#ffe9a8",
  motes: "#fff3d6",
  backdrop: [
    {
      picture: prop(
        [40, -56, 1],
        ["#fff0b040", "M-36 0A38 38 0 1 1 36 0Z"],
        ["#fffbe0>#ffd76a", "M-22 0A26 26 0 1 1 22 0Z"],
      ),
      drift: 0.5,
    },
    {
      picture: prop(
        [420, -100, 0],
        ...range(9).flatMap((n) => cloud(n, n * 84 - 370, -38 - 44 * noise(n, 3), 20 + 16 * noise(n, 4))),
      ),
      drift: 0.7,
    },
    {
      picture: prop(
        [420, -66, 1],
        ["#e0789a", skyline(2, 420, 70, (x) => Math.min(34, Math.max(0, Math.abs(x) - 26) * 0.4))],
        ["#b85c94", skyline(5, 420, 56, (x) => Math.min(20, Math.max(0, Math.abs(x) - 60) * 0.3))],
        ["#5a2a70", "M-44-52q4-4 7 0q3-4 7-1M-28-60q3-3 5 0q2-3 5-1M40-46q3-3 5 0q2-3 5-1", 0.8],
      ),
      drift: 1,
    },
  ],
  props: [
    {
      pictures: [stack(1, 34, 90), stack(12, 44, 130), stack(23, 40, 56)],
      every: 27,
      aside: [17, 27],
      size: [0.8, 1.25],
      chance: 0.8,
    },
    {
      pictures: [stack(31, 90, 150), stack(47, 70, 190), lighthouse, ship],
      every: 48,
      aside: [34, 62],
      size: [0.95, 1.3],
    },
    { pictures: [arch], every: 330, aside: [0, 0], size: [1, 1] },
    { pictures: [buoy], every: 14, aside: [10.6, 10.6], size: [1, 1], reach: 150 },
    {
      pictures: crests.map((path) => prop([13, -4, 2], ["#e8fffacc", path])),
      every: 3.1,
      aside: [0.2, 17],
      size: [0.5, 1.1],
      reach: 80,
    },
  ],
  obstacles: [
    obstacle(
      -200,
      ["#e8fffaaa", oval(0, 4, 120, 20), 0],
      ["#8a4e2e", pair("M62 6Q50-50 62-110H102Q114-50 102 6Z")],
      ["#43286e", pair("M57-26H107M57-80H107"), 7],
      [AMBER, "M-92-14V-112L0-186 92-112V-14Z"],
      ["#e07a12", "M-88-18V-40H88V-18Z", 0],
      ...JUMP_SIGN,
    ),
    obstacle(
      -420,
      ["#5a3050", pair("M108 0V-400"), 9],
      [AZURE, "M-100-386H100V-280L0-208-100-280Z"],
      ["#127fd6", "M-96-382H96V-362H-96Z", 0],
      ["#b8703a", "M-116-402H116V-382H-116Z"],
      ...DIVE_SIGN,
    ),
    obstacle(
      -590,
      ["#e8fffaaa", oval(0, 4, 122, 22), 0],
      ...crag(7, 0, 100, 530, ["#6a3a78", "#d9746a", "#35205c88"]),
      ["#58b85c", "M-64-520Q-60-566-20-556Q6-584 30-556Q66-560 64-520Q30-500 10-518Q-24-496-64-520Z"],
      ...WALL_SIGN,
    ),
  ],
};
