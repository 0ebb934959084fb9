// The five wizards from behind, in centimetres. A head is drawn around its middle, and the rest around the seat.

import { Picture } from "../picture.js";
import { GOLD, INK, oval, pair, star, WHITE } from "./paths.js";

/** @import { Shape } from "../picture.js" */

/** @type {(box: [number, number, number]) => (...shapes: Shape[]) => Picture} */
const partIn =
  (box) =>
  (...shapes) =>
    new Picture(box, shapes, { outline: 4 });
const body = partIn([58, -74, 42]);
const wear = partIn([90, -122, -34]);
const head = partIn([54, -30, 42]);
const hat = partIn([68, -103, 14]);
const pet = partIn([38, -50, 10]);

/** @type {(sleeve: string, trousers: string, boots: string) => Picture} */
const limbs = (sleeve, trousers, boots) =>
  body(
    [trousers, pair("M4-18Q36-30 44-12Q46 2 38 16L20 12 22 2 4 8Z")],
    [boots, pair("M20 6Q32 0 42 8Q47 26 39 36Q28 40 22 31Z")],
    ["#1a114066", pair(oval(32, 25, 6, 9)), 0],
    [sleeve, pair("M18-70Q44-68 54-44Q54-32 40-32L16-40Z")],
  );

/**
 * `hem` is how the cloak ends: in that many points, cut that deep. `wear` is worn over the cloak, and `lock` streams behind.
 * @type {{ cloak: string[], width: number, hem: number[], straw: string[], skin: string, hair: string, lock: string,
 *   limbs: Picture, wear?: Picture, head: Picture, hat: Picture, pet?: Picture }[]}
 */
export const RIDERS = [
  {
    cloak: ["#f0672a", "#a8301c"],
    width: 54,
    hem: [4, 12],
    straw: ["#8a5a34", "#d9a05a"],
    skin: "#e9a06f",
    hair: "#7a2d1c",
    lock: "",
    limbs: limbs("#7a2d1c", "#4a3358", "#6f6a8a"),
    wear: wear(
      ["#8f89a8", pair("M18-72 32-90 56-86 68-64 58-46 30-50Z")],
      ["#cfcae0", pair("M22-72 33-86 54-83 46-69Z"), 0],
      ["#ffb13d", pair("M46-69 42-60 50-54"), 3],
    ),
    head: head(["#7a2d1c", "M-26-4H26L28 18 16 16 10 26 0 19-10 26-16 16-28 18Z"]),
    hat: hat(
      ["#fff1d0", pair("M20-4Q60-2 62-32Q62-48 50-60Q52-26 18-24Z")],
      [INK, pair("M37-26 41-6M49-34 59-22"), 2.5],
      ["#8f89a8", "M-28 4Q-30-36 0-36T28 4Q0 10-28 4Z"],
      ["#cfcae0", "M-22-8Q-21-29-5-31L-8-6Z", 0],
      ["#ffb13d", "M-4-38H4V6H-4Z"],
    ),
  },
  {
    cloak: ["#2fcf84", "#12805c"],
    width: 40,
    hem: [3, 16],
    straw: ["#cfeedd", WHITE],
    skin: "#ffd2ae",
    hair: "#f26a3a",
    lock: "#f26a3a",
    limbs: limbs("#f4fff6", "#7a4a2a", "#b8703a"),
    wear: wear(
      [WHITE, pair("M16-58 84-108 72-76 86-74 64-52 72-44 34-38Z")],
      ["#bfeed6", pair("M22-56 70-75 81-72 62-54Z"), 0],
      ["#58c496", pair("M22-56 71-76M26-48 63-52"), 2],
    ),
    head: head(["#ffd2ae", pair("M18-6 50-18Q44 8 18 12Z")], ["#f26a3a", oval(0, 0, 24, 23)]),
    hat: hat(
      [WHITE, "M8-26Q16-62 44-66Q42-36 16-18Z"],
      ["#2fcf84", "M-29-8-6-52 29-8Z"],
      ["#12805c", "M-5-46 23-11H2Z", 0],
      ["#f4fff6", "M-34-2-28-17Q0-12 28-17L34-2Q0 4-34-2Z"],
    ),
  },
  {
    cloak: ["#2f7bff", "#1b3aa8"],
    width: 42,
    hem: [2, 22],
    straw: ["#56608f", "#c5d4f0"],
    skin: "#e4eefc",
    hair: "#1c8dff",
    lock: "",
    limbs: limbs("#c5d4f0", "#56608f", "#e4eefc"),
    wear: wear(
      ["#eaf8ff", pair("M20-56Q40-100 72-118Q70-76 36-46Z")],
      ["#22b8ff", pair("M33-60 61-100"), 3.5],
      ["#1c8dff", pair(oval(28, -56, 11))],
      ["#7dfcff", pair(oval(28, -56, 4)), 0],
    ),
    head: head(
      ["#1c8dff", pair("M24-12H35V12H24Z")],
      ["#e4eefc", "M-27-8Q-27-26-8-26H8Q27-26 27-8V6Q27 22 8 22H-8Q-27 22-27 6Z"],
      ["#aebfe3", "M16-22Q25-18 25-6V6Q25 20 6 20Q20 12 16-22Z", 0],
      ["#161a4d", "M-15-8H15V9H-15Z"],
      ["#7dfcff", "M-8-2V3M0-2V3M8-2V3", 3.5],
    ),
    hat: hat([INK, "M0-26V-48", 5], ["#ff5fa2", oval(0, -52, 8)], ["#aebfe3", "M-11-25Q0-38 11-25Z"]),
  },
  {
    cloak: ["#fffaf0", "#f0cf8a"],
    width: 48,
    hem: [5, -8],
    straw: ["#f0a21e", "#ffe98a"],
    skin: "#a8683f",
    hair: WHITE,
    lock: "",
    limbs: limbs("#ffc42e", "#fffaf0", "#d98a1e"),
    wear: wear(["#ffc42e", "M-42-84Q-20-70 0-72Q20-70 42-84L32-58Q0-46-32-58Z"]),
    head: head([WHITE, "M-24-8H24Q32 14 20 24L12 19 6 27 0 21-6 27-12 19-20 24Q-32 14-24-8Z"]),
    hat: hat(
      ["#fff27a", oval(0, -42, 40, 11), 6],
      ["#fffaf0", "M-25-10Q-10-44 0-84Q10-44 25-10Z"],
      ["#f2d69a", "M1-72Q10-42 22-12H8Z", 0],
      ["#ffc42e", "M-30-2Q-31-16-23-17Q0-12 23-17Q31-16 30-2Q0 6-30-2Z"],
      ["#fff27a", "M-40-42A40 11 0 0 0 40-42", 6],
      [GOLD, star(0, -86, 13, 6)],
    ),
  },
  {
    cloak: ["#b565ff", "#6a2fd6"],
    width: 48,
    hem: [5, 15],
    straw: ["#c98a3a", "#ffd98a"],
    skin: "#c9f0b4",
    hair: "#ff5fa2",
    lock: "",
    limbs: limbs("#7a42e6", "#ff5fa2", "#5530b8"),
    head: head(
      ["#ff5fa2", "M-24-8H24Q38 16 34 34L20 26 12 38 0 28-12 38-20 26-34 34Q-38 16-24-8Z"],
      ["#d12f80", "M-12 10-14 24M12 10 14 24", 3],
    ),
    hat: hat(
      ["#5530b8", "M-64-2Q-44-30 0-30T64-10Q44 12 0 10Q-36 10-64-2Z"],
      ["#c9a3ff", "M-54-3Q-30 6 0 5Q36 6 55-9", 2.5],
      ["#7a42e6", "M-25-14Q-18-46-4-66Q18-80 44-56Q26-60 17-52Q20-32 25-16Q0-4-25-14Z"],
      ["#d79bff", "M-25-14-21-28Q0-20 22-29L25-16Q0-4-25-14Z"],
      [GOLD, star(46, -48, 9, 4)],
    ),
    pet: pet(
      ["#241650", "M8 0Q34 2 28-22", 7],
      ["#241650", "M-13 4Q-17-12-9-20L-15-28-14-46-5-39H5L14-46 15-28 9-20Q17-12 13 4Z"],
      ["#ffe14d", pair(oval(6, -30, 3.2, 4)), 0],
    ),
  },
];
