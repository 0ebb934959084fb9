// The rocks. Each spins under a light that stays where it is.

import { hasGem, KINDS } from "../rules/rocks.js";
import { UNIT } from "../view.js";
import { dot, glow, INK, oval, radial, scatter, shape, stamp, TURN } from "./paint.js";

/** @import { Canvas, Pen } from "../../engine/js/action/canvas.js" */

const STONE = { stuff: "stone", light: "#e3bd98", base: "#b98a6e", dark: "#77524e", spark: "#ffb765" };
const ICE = { stuff: "ice", light: "#f0fdff", base: "#8fdcf7", dark: "#4a9fdc", spark: "#8fe6ff" };
const IRON = { stuff: "iron", light: "#d5dff0", base: "#8593b3", dark: "#4b5578", spark: "#ffe58a" };
const MAGMA = { stuff: "magma", light: "#8a4646", base: "#54262f", dark: "#33141f", spark: "#ff6a2b" };
/** By kind. */
export const MATERIALS = [STONE, STONE, STONE, ICE, ICE, IRON, IRON, MAGMA];

/** @type {Map<string, { corners: number[][], outline: string, path: Path2D }>} */
const forms = new Map();

/** @type {(kind: number, look: number) => { corners: number[][], outline: string, path: Path2D }} */
function formOf(kind, look) {
  const known = forms.get(`${kind} ${look}`);
  if (known) return known;
  const [radius, { stuff }] = [KINDS[kind].radius / UNIT, MATERIALS[kind]];
  const isCut = stuff === "ice" || stuff === "iron";
  const count = (isCut ? 6 : 8) + Math.floor(radius / (isCut ? 14 : 9));
  const corners = Array.from({ length: count }, (_, n) => {
    const seed = kind * 131 + look * 17 + n;
    const [angle, reach] = [(TURN * (n + 0.5 * scatter(seed))) / count, radius * (0.9 + 0.27 * scatter(seed + 0.4))];
    return [reach * Math.cos(angle), reach * Math.sin(angle)];
  });
  const rounding = isCut ? 0.06 : 0.3;
  const bends = corners.map(([x, y], n) => {
    /** @param {number} step */
    const towards = (step) => {
      const [toX, toY] = corners[(n + step + count) % count];
      return `${x + (toX - x) * rounding} ${y + (toY - y) * rounding}`;
    };
    return `${towards(-1)}Q${x} ${y} ${towards(1)}`;
  });
  const outline = `M${bends.join("L")}z`;
  const form = { corners, outline, path: new Path2D(outline) };
  forms.set(`${kind} ${look}`, form);
  return form;
}

/** @type {(canvas: Canvas, rock: number[], seconds: number) => void} */
export function drawRock(canvas, [, , vx, , kind, look, damage], seconds) {
  const { pen } = canvas;
  const [radius, { stuff, spark }] = [KINDS[kind].radius / UNIT, MATERIALS[kind]];
  const spin = vx + seconds * (look % 2 ? 1 : -1) * (22 / radius) * (1 + look / 5);
  if (stuff === "magma") glow(canvas, spark, radius * (2.5 + 0.3 * Math.sin(seconds * 6)));
  if (stuff === "ice") glow(canvas, "#3a8fe0", radius * 1.7);
  pen.rotate(spin);
  stamp(canvas, `rock ${kind} ${look} ${damage}`, radius * 1.25, (own) => paintRock(own, kind, look, damage));
  if (stuff === "magma") return;
  const [x, y] = [0.6 * radius * Math.cos(-2.2 - spin), 0.6 * radius * Math.sin(-2.2 - spin)];
  const shadow = stuff === "ice" ? "#1b3fa878" : "#1c0f45e0";
  pen.fillStyle = radial(pen, x, y, radius * 1.7, ["#fff2d070", "#ffd9a014", "#1c0f4548", shadow]);
  pen.fill(formOf(kind, look).path);
}

/** @type {(pen: Pen, kind: number, look: number, damage: number) => void} */
function paintRock(pen, kind, look, damage) {
  const [radius, material, { corners, outline, path }] = [
    KINDS[kind].radius / UNIT,
    MATERIALS[kind],
    formOf(kind, look),
  ];
  const { stuff, base, light } = material;
  shape(pen, outline, base, 5, stuff === "magma" ? "#ffb347" : INK);
  pen.save();
  pen.clip(path);
  shape(pen, outline, base);
  paintFacets(pen, corners, material, stuff === "stone" ? 0.3 : 0.8);
  if (stuff !== "ice") paintCraters(pen, radius, material, kind * 7 + look);
  if (stuff === "magma") paintCracks(pen, corners, corners.length, 2);
  else paintCracks(pen, corners, damage * 3, 3);
  shape(pen, outline, null, 2.5, `${light}b0`);
  pen.restore();
  if (!hasGem(kind, look)) return;
  shape(pen, "M-7-1l4-7 5 1 2 7-6 6zM4 3l5-3 3 4-4 5z", "#5dffb0", 1.4);
  shape(pen, "M-5-1l3-5 2 0.5-1 6z", "#e2fff0");
}

/** @type {(pen: Pen, corners: number[][], material: typeof STONE, strength: number) => void} */
function paintFacets(pen, corners, { light, dark, base }, strength) {
  const inner = corners.map(([x, y], n) => [x, y].map((each) => each * (0.45 + 0.25 * scatter(n + x))));
  pen.globalAlpha = strength;
  for (const [n, corner] of corners.entries()) {
    const next = (n + 1) % corners.length;
    shape(pen, `M${corner}L${corners[next]}L${inner[next]}L${inner[n]}z`, [dark, light, base][n % 3], 0.8, light);
  }
  pen.globalAlpha = 1;
}

/** @type {(pen: Pen, radius: number, material: typeof STONE, seed: number) => void} */
function paintCraters(pen, radius, { stuff, light, dark }, seed) {
  for (let n = 0; n < radius * 1.2; n++) {
    const [x, y] = [seed + n + 0.1, seed + n + 0.6].map((each) => (2 * scatter(each) - 1) * radius);
    dot(pen, x, y, 0.5 + scatter(n), n % 2 ? `${dark}90` : `${light}90`);
  }
  const count = stuff === "stone" ? Math.floor(1 + radius / 9) : 2;
  for (let n = 0; n < count; n++) {
    const [angle, away] = [seed + n * 2.4, radius * (0.3 + (0.55 * n) / count)];
    const [x, y] = [away * Math.cos(angle), away * Math.sin(angle)];
    const size = radius * (stuff === "stone" ? 0.27 - (0.16 * n) / count : 0.13);
    shape(pen, oval(x, y, size * 1.22, size * 1.1), light);
    shape(pen, oval(x, y, size, size * 0.88), dark);
    shape(pen, oval(x + size * 0.16, y + size * 0.16, size * 0.74, size * 0.62), `${light}58`);
  }
}

/** @type {(pen: Pen, corners: number[][], count: number, step: number) => void} Glowing, from the middle out. */
function paintCracks(pen, corners, count, step) {
  const cracks = corners
    .slice(0, count)
    .filter((_, n) => n % step === 0 || step > 2)
    .map(
      ([x, y]) =>
        `M0 0L${0.35 * x - 0.14 * y} ${0.35 * y + 0.14 * x}L${0.6 * x + 0.1 * y} ${0.6 * y - 0.1 * x}L${x} ${y}`,
    );
  if (!cracks.length) return;
  shape(pen, cracks.join(""), null, 7, "#ff4a1c60");
  shape(pen, cracks.join(""), null, 3.6, "#ff7a2b");
  shape(pen, cracks.join(""), null, 1.4, "#fff0a0");
}
