// Spells, abilities and power-ups, each 100 units across.

import { mix, Picture } from "../picture.js";
import { COLOURS, GOLD, INK, oval, pair, star, WHITE } from "./paths.js";

/** @type {(...shapes: import("../picture.js").Shape[]) => Picture} */
const icon = (...shapes) => new Picture([50, -50, 50], shapes, { outline: 5 });

const skull = icon(
  ["#f3e2ff", "M-34-6C-34-48 34-48 34-6Q34 12 20 18V36H-20V18Q-34 12-34-6Z"],
  ["#7a1fd6", pair("M6-2 26-14Q28 8 14 8Q6 8 6-2Z")],
  [INK, "M-7 25V35M7 25V35M0 12V15", 5],
);

/** By kind of spell. The first five are also the signs of the affinities. */
export const SPELL_ICONS = [
  icon(
    ["#e0803a", "M-39 12-31-22-6-39 26-31 40-2 31 28 2 39-26 32Z"],
    ["#ffc98a", "M-27-20-5-35 22-28 11-8-14-4Z", 0],
    ["#a34a24", "M11-8 25-27 37-2 29 26 3 36 7 16Z", 0],
    [INK, "M-14-4-20 14M11-8 7 16-4 22", 3],
  ),
  icon(
    [WHITE, "M-33-33 8-41 29-24 36 32-23 41Z"],
    ["#7df0a8", "M8-41 11-21 29-24Z"],
    ["#2fae72", "M-18-14 0-17M-16 2 18-3M-14 18 20 13", 5],
  ),
  icon(
    ["#b9ecff", "M30-44Q32-20 4 10L-12 20-14 8Z"],
    [WHITE, "M-30-44Q-32-20-4 10L12 20 14 8Z"],
    ["#1c8dff", pair(oval(21, 27, 16))],
    [INK, pair(oval(21, 27, 7)), 0],
    [INK, oval(0, -2, 4), 0],
  ),
  icon(["#ffab2e", star(0, 0, 46, 27, 10)], ["#fff6a8", oval(0, 0, 22)], [WHITE, oval(-6, -7, 8), 0]),
  icon(
    ["#5b21b6", "M8-40A41 41 0 1 0 40 12A30 30 0 0 1 8-40Z"],
    ["#d9adff", "M-12-28A31 31 0 0 0 6 31A40 40 0 0 1-12-28Z", 0],
    [WHITE, star(24, -16, 19, 7, 4)],
  ),
  icon(
    ["#ff5fa2", "M-30-4 16-44 12-26 44-44 26-10 44-14 6 30Z"],
    [GOLD, star(-12, 13, 33, 17)],
    [WHITE, star(-12, 13, 15, 8), 0],
  ),
  skull,
];

/** @type {Map<string, Picture>} */
const dyed = new Map();

/**
 * The shape of its kind in the colour of its affinity. The Comet and the Curse keep their own colours.
 * @param {{ spell: number, affinity: number }} spell
 */
export function spellIcon({ spell, affinity }) {
  if (spell === affinity || spell >= COLOURS.length) return SPELL_ICONS[spell];
  const key = `${spell} ${affinity}`;
  const picture = dyed.get(key) ?? icon(...SPELL_ICONS[spell].shapes.map((shape) => dye(shape, COLOURS[affinity])));
  dyed.set(key, picture);
  return picture;
}

/**
 * Keeps light parts light and dark parts dark.
 * @type {(shape: import("../picture.js").Shape, colour: string) => import("../picture.js").Shape}
 */
function dye([own, path, width], colour) {
  const lightness = [1, 3, 5].reduce((sum, at) => sum + Number.parseInt(own.slice(at, at + 2), 16), 0) / 765;
  const shade = lightness > 0.7 ? mix(colour, WHITE, lightness - 0.7) : mix(colour, INK, 0.7 - lightness);
  return [own === INK ? INK : shade, path, width];
}

/** @type {(path: string, colour: string) => import("../picture.js").Shape[]} */
const outlined = (path, colour) => [
  [INK, path, 19],
  [colour, path, 10],
];

/** By kind of wizard. */
export const ABILITY_ICONS = [
  icon(
    ["#b9b3c9", "M0-43 37-22V22L0 43-37 22V-22Z"],
    [COLOURS[0], "M0-22 19-11V11L0 22-19 11V-11Z"],
    [INK, "M0-43V-22M37 22 19 11M-37 22-19 11", 4],
  ),
  icon(...outlined("M-38-10H10A13 13 0 1 0-2-28M-30 8H26A12 12 0 1 1 16 28M-38 27H-10", "#d6ffe6")),
  icon(...outlined("M-19-22A31 31 0 1 0 19-22M0-38V0", "#b9ecff")),
  icon(["#fff6a8", star(10, 0, 38, 12, 4)], [WHITE, "M-44-20H-18M-46 0H-38M-44 20H-18", 6]),
  skull,
];

export const REFLECT_ICON = icon(
  ["#e8fbff", "M0-43Q18-31 37-31Q40 22 0 44Q-40 22-37-31Q-18-31 0-43Z"],
  ["#6fd6ff", "M0-37Q16-27 32-26Q33 19 0 39Z", 0],
  [INK, "M-16-14 2 4-16 20M-18 6V21H-3", 6],
);
export const BOOST_ICON = icon(["#ff8a3d", "M0-6 36 22V43L0 17-36 43V22Z"], [GOLD, "M0-43 36-15V6L0-20-36 6V-15Z"]);

/** Reset, burst and the legendary spell. */
export const POWER_UPS = [
  { colour: "#3ee0d0", icon: icon(...outlined("M29 10A30 30 0 1 1 17-25", WHITE), [WHITE, "M34-42 40-6 4-12Z"]) },
  { colour: "#ff9a2e", icon: icon(["#fff27a", "M14-45-30 8H-5L-14 45 30-12H5Z"]) },
  { colour: "#ff5fa2", icon: SPELL_ICONS[5] },
];
