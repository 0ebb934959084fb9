// Crystal Caves: a tunnel of rock, lit by what grows in it.

import { noise, range } from "../maths.js";
import { Picture } from "../picture.js";
import { crag, crystal } from "./nature.js";
import { oval, pair, polygon, star } from "./paths.js";
import { DIVE_SIGN, JUMP_SIGN, WALL_SIGN } from "./signposts.js";

/** @import { Shape } from "../picture.js" */

const fog = "#a85ce0";
const PINK = ["#d12f9a", "#ff7ac8", "#ffd6f0"];
const TEAL = ["#129aa8", "#4ff0d8", "#d6fff8"];
const VIOLET = ["#6a3ae0", "#a888ff", "#e6dcff"];
const AMBERS = ["#f59a12", "#ffc83d", "#fff0b0"];
const AZURES = ["#149ff0", "#4fd4ff", "#c8f4ff"];
/** @type {(box: [number, number, number], ...shapes: Shape[]) => Picture} */
const prop = (box, ...shapes) => new Picture(box, shapes, { fog });
/** @type {(top: number, ...shapes: Shape[]) => Picture} */
const obstacle = (top, ...shapes) => new Picture([125, top, 30], shapes, { fog, outline: 7 });

/** @type {(colours: string[]) => Picture} */
const cluster = (colours) =>
  prop(
    [44, -66, 8],
    [`${colours[1]}38`, oval(0, 0, 40, 7)],
    ...crystal(-10, 0, 6, 36, -0.45, colours),
    ...crystal(11, 0, 7, 42, 0.4, colours),
    ...crystal(0, 0, 9, 62, 0.05, colours),
    ["#241458", "M-20 2-13-6-3-3 6-7 20 2Z"],
    ["#ffffff", star(6, -46, 7, 1.2, 4)],
  );

/**
 * A ring of the tunnel, with stalactites and crystals.
 * @type {(seed: number, colours: string[]) => Picture}
 */
function rib(seed, colours) {
  /** @type {(grow: number) => number[][]} */
  const mouth = (grow) =>
    range(37).map((n) => {
      const angle = (Math.PI * n) / 36;
      const drip = n % 2 && n > 7 && n < 29 ? 8 + 34 * noise(seed, n) : 0;
      const radius = grow * (1 + 0.09 * noise(seed + 1, n));
      return [-150 * radius * Math.cos(angle), -146 * radius * Math.sin(angle) ** 0.7 + (drip || 0) / grow ** 4].map(
        (each) => each || 0,
      );
    });
  const [outer, middle] = [
    [
      [480, 0],
      [480, -270],
      [-480, -270],
      [-480, 0],
    ],
    mouth(1.07),
  ];
  return prop(
    [480, -270, 4],
    [`#5a32b0>${colours[0]}`, polygon([...mouth(1), ...mouth(1.1).toReversed()])],
    ["#120a38>#2a1668", polygon([...middle, ...outer])],
    ...[-104, -52, 30, 92].flatMap((x, n) =>
      crystal(x + 20 * noise(seed, n), -166 + x ** 2 / 420, 5, -22 - 18 * noise(seed + 3, n), -x / 400, colours),
    ),
    [
      colours[1],
      range(16)
        .map((n) => star(-200 * Math.cos(n / 5) * (1 + 0.3 * noise(seed, n)), -8 - 190 * Math.sin(n / 5), 3.2, 1, 4))
        .join(""),
    ],
  );
}

/** @type {(seed: number, colours: string[]) => Picture} */
const stalagmites = (seed, colours) =>
  prop(
    [56, -112, 6],
    ...crag(seed, -6, 20, 78, ["#4a2fa8>#221670", "#8a62e8>#3a3aa8", "#12083866"]),
    ...crag(seed + 4, 24, 18, 36, ["#4a2fa8>#221670", "#8a62e8>#3a3aa8", "#12083866"]),
    ...crystal(-6, -76, 9, 32, 0, colours),
    ...crystal(26, -34, 6, 22, 0.3, colours),
    ...crystal(-28, 2, 6, 26, -0.4, colours),
  );

/** @type {import("./nature.js").Theme} */
export const CAVES = {
  fog,
  sky: ["#4a2a9a", "#7a40c8", "#a85ce0", "#d88af0", "#ffd6ff"],
  ground: ["#e8a8ff", "#5a48c0", "#1f4a9c", "#12397c", "#0c2158"],
  patches: ["#4ff0e830", "#08042a30"],
  road: "#0a063a38",
  lines: "#7dfcf0",
  light: "#ffd6ff",
  motes: "#b8f8ff",
  backdrop: [],
  props: [
    { pictures: [rib(1, TEAL), rib(12, PINK), rib(23, VIOLET)], every: 30, aside: [0, 0], size: [1, 1] },
    { pictures: [stalagmites(3, TEAL), stalagmites(9, PINK)], every: 17, aside: [18, 28], size: [0.8, 1.4], reach: 90 },
    { pictures: [PINK, TEAL, VIOLET].map(cluster), every: 13, aside: [12, 14.5], size: [0.5, 1.25], reach: 190 },
    {
      pictures: [PINK, TEAL].map(([, lit]) =>
        prop([6, -3, 2], [`${lit}40`, oval(0, 0, 5.5, 1.6)], [lit, "M-2 0-1.200-2 0-.6 1-2.800 2 0Z"]),
      ),
      every: 2.9,
      aside: [0.2, 13],
      size: [0.6, 1.1],
      reach: 75,
    },
  ],
  obstacles: [
    obstacle(
      -200,
      ...crystal(-70, 0, 32, 112, -0.1, AMBERS),
      ...crystal(70, 0, 32, 112, 0.1, AMBERS),
      ...crystal(0, 6, 66, 196, 0, [AMBERS[0], AMBERS[1], AMBERS[1]]),
      ...JUMP_SIGN,
    ),
    obstacle(
      -430,
      ["#6a4ac0", pair("M110 0V-396"), 9],
      ...crystal(-70, -390, 32, -112, -0.1, AZURES),
      ...crystal(70, -390, 32, -112, 0.1, AZURES),
      ...crystal(0, -390, 66, -186, 0, [AZURES[0], AZURES[1], AZURES[1]]),
      ["#6a4ac0", "M-118-380V-408L-60-420 10-410 70-422 118-408V-380L50-372-30-380Z"],
      ...DIVE_SIGN,
    ),
    obstacle(
      -640,
      ...crystal(0, -440, 44, 190, 0, PINK),
      ...crag(4, 0, 102, 490, ["#4a3494", "#8a6ae0", "#1a114066"]),
      ...WALL_SIGN,
    ),
  ],
};
