// What lies behind: a nebula, stars and a planet, which change every second wave. All dim, so as to hide nothing.

import { mix } from "../../engine/js/action/canvas.js";
import { at, dot, linear, oval, radial, scatter, shape, stamp, TURN } from "./paint.js";

/** @import { Canvas, Pen } from "../../engine/js/action/canvas.js" */

const SKIES = [
  { warm: [150, 50, 190], cool: [20, 110, 210], planet: ["#4f8fe0", "#27449c"], corner: [0.88, 0.93] },
  { warm: [20, 160, 140], cool: [50, 60, 200], planet: ["#4fc9a8", "#1b6577"], corner: [0.08, 0.94] },
  { warm: [200, 60, 70], cool: [120, 40, 170], planet: ["#e08a55", "#8f2f52"], corner: [0.93, 0.1] },
  { warm: [40, 140, 220], cool: [90, 50, 200], planet: ["#a58cf0", "#4936a3"], corner: [0.1, 0.9] },
  { warm: [200, 110, 30], cool: [170, 30, 110], planet: ["#e0608f", "#6b1f6b"], corner: [0.9, 0.9] },
];
const DARK = [8, 6, 30];
const [BORDER, NEBULA_PIXELS, PLANET_RADIUS] = [16, 200, 135];
const LATTICE = Array.from({ length: 1024 }, (_, n) => scatter(n));

/** @param {number} wave */
export const skyOf = (wave) => Math.floor((wave - 1) / 2) % SKIES.length;

/** @type {(canvas: Canvas, number: number) => void} */
export function drawSky(canvas, number) {
  const [width, height] = [canvas.width + 2 * BORDER, canvas.height + 2 * BORDER];
  canvas.sprite(`sky ${number}`, [-BORDER, -BORDER, width, height], (pen) => {
    const { planet, corner } = SKIES[number];
    const side = Math.max(width, height);
    at(pen, { x: width / 2, y: height / 2 }, () => {
      pen.rotate((number * TURN) / 4);
      pen.drawImage(nebula(number), -side / 2, -side / 2, side, side);
    });
    for (let n = 0; n < 260; n++) {
      const [x, y] = [scatter(n + number / 7) * width, scatter(n + 0.5) * height];
      dot(pen, x, y, 0.5 + scatter(n + 0.2) ** 4 * 1.1, ["#ffffffb0", "#bcd8ff90", "#ffe2c070"][n % 3]);
    }
    at(pen, { x: corner[0] * width, y: corner[1] * height }, () => paintPlanet(pen, planet, number));
  });
}

/** @type {(canvas: Canvas, seconds: number) => void} Near stars, which drift and twinkle. */
export function drawStars(canvas, seconds) {
  const { pen, width, height } = canvas;
  for (let n = 0; n < 16; n++) {
    const size = (0.35 + 0.5 * scatter(n + 0.7)) * (1 + 0.3 * Math.sin(seconds * 1.7 + n * 2));
    const x = (scatter(n + 0.31) * width + seconds * (1.5 + 4 * scatter(n + 0.7))) % width;
    at(pen, { x, y: scatter(n + 0.13) * height }, () => {
      pen.scale(size, size);
      stamp(canvas, "star", 9, (own) => shape(own, "M0-9Q0 0 9 0Q0 0 0 9Q0 0-9 0Q0 0 0-9", "#dfeaffc0"));
    });
  }
}

/** @type {(x: number, y: number) => number} Smooth hills of five sizes, from 0 to 1. */
function clouds(x, y) {
  let sum = 0;
  for (let size = 1; size <= 16; size *= 2) {
    const [column, row] = [Math.floor(x * size), Math.floor(y * size)];
    const [a, b] = [x * size - column, y * size - row];
    const [across, down, n] = [a * a * (3 - 2 * a), b * b * (3 - 2 * b), column + 37 * row + 91 * size];
    const upper = mix(LATTICE[n & 1023], LATTICE[(n + 1) & 1023], across);
    sum += mix(upper, mix(LATTICE[(n + 37) & 1023], LATTICE[(n + 38) & 1023], across), down) / size;
  }
  return sum / 1.94;
}

/** @type {number[][] | undefined} How thick the two gases are at each pixel. Too slow to work out during play. */
let gases;

/** @param {number} number */
function nebula(number) {
  const { warm, cool } = SKIES[number];
  const [width, height] = [NEBULA_PIXELS, NEBULA_PIXELS];
  gases ??= Array.from({ length: width * height }, (_, n) => {
    const [x, y] = [(n % width) / 62, Math.floor(n / width) / 62];
    const first = clouds(x, y);
    const second = clouds(x + 9 + first, y + 4 - first);
    return [2.4 * Math.max(0, first - 0.3) ** 2, 2.1 * Math.max(0, second - 0.28) ** 2];
  });
  const image = new ImageData(width, height);
  for (let n = 0; n < width * height; n++) {
    const [a, b] = gases[n];
    for (let part = 0; part < 3; part++) image.data[4 * n + part] = DARK[part] + a * warm[part] + b * cool[part];
    image.data[4 * n + 3] = 255;
  }
  const picture = Object.assign(document.createElement("canvas"), { width, height });
  picture.getContext("2d")?.putImageData(image, 0, 0);
  return picture;
}

/** @type {(pen: Pen, colours: string[], number: number) => void} */
function paintPlanet(pen, [light, dark], number) {
  const r = PLANET_RADIUS;
  /** @param {number} sweep 1 for the far half. */
  const rings = (sweep) => {
    for (const [size, line] of [
      [1.5, 9],
      [1.72, 4],
    ]) {
      const half = `M${-r * size} 0a${r * size} ${r * size * 0.24} 0 0 ${sweep} ${2 * r * size} 0`;
      if (number % 2 === 0) shape(pen, half, null, line, `${light}48`);
    }
  };
  pen.rotate(-0.35);
  shape(pen, oval(0, 0, r * 1.3), radial(pen, 0, 0, r * 1.3, [light, light, `${light}90`, `${light}38`, `${light}00`]));
  rings(1);
  pen.save();
  pen.clip(new Path2D(oval(0, 0, r)));
  shape(pen, oval(0, 0, r), linear(pen, [0, -r, 0, r], [light, dark, light, dark]));
  for (let n = 0; n < 14; n++) {
    const band = `M${-r} ${r * (n / 7 - 1.15)}q${r} ${30 + 20 * scatter(n)} ${2 * r} 0`;
    shape(pen, band, null, 3 + 11 * scatter(n + number), n % 2 ? `${dark}80` : "#ffffff18");
  }
  shape(pen, oval(0, 0, r + 1), radial(pen, -r * 0.35, -r * 0.75, r * 1.7, ["#08061e38", "#08061e98", "#08061ef8"]));
  pen.restore();
  rings(0);
}
