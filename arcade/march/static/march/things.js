// Gates, enemies and crates, with the figures that a player decides by.

import { label } from "../engine/js/action/canvas.js";
import { box, shape } from "../engine/js/action/shapes.js";
import { crowd, drawFigure } from "./figures.js";
import { ADD, BRUTE, CRATE, GATES, KING, MOB, SAW, TIMES } from "./road.js";
import { soldiersIn } from "./rules.js";

/** @import { Canvas, Pen } from "../engine/js/action/canvas.js" */
/** @import { Thing } from "./road.js" */

const MAX_DRAWN = 20;
/** @type {Record<number, [string, number]>} */
const FIGURES = { [BRUTE]: ["brute", 2.5], [KING]: ["king", 4.6], [CRATE]: ["crate", 1.8], [SAW]: ["saw", 1.6] };

/**
 * Standing on 0, 0.
 * @param {Canvas} canvas
 * @param {Thing} thing
 * @param {{ seconds: number, jolt: number, isChosen: boolean }} looks `jolt` is 1 just after a hit.
 */
export function drawThing(canvas, thing, { seconds, jolt, isChosen }) {
  const { pen } = canvas;
  if (GATES.includes(thing.kind)) return drawGate(pen, thing, jolt, isChosen);
  pen.scale(1 + 0.1 * jolt, 1 - 0.08 * jolt);
  if (thing.kind === MOB) {
    const count = Math.min(MAX_DRAWN, soldiersIn(thing));
    for (const [x, y, n] of crowd(count)) drawFigure(canvas, "gremlin", 1.15, seconds * 7 + n / 3, 13 * x, 11 * y);
    return label(pen, String(soldiersIn(thing)), 0, -66 - 10 * Math.sqrt(count), 38, "#f3c9ff");
  }
  const [name, size] = FIGURES[thing.kind];
  drawFigure(canvas, name, size, thing.kind === CRATE ? 0 : seconds * (thing.kind === SAW ? 20 : 3.5));
  if (thing.kind === SAW) return;
  const [width, top] = [40 + 26 * size, -46 * size - 18];
  shape(pen, box(-width / 2, top, width, 15, 6), "#33203c", 4);
  shape(
    pen,
    box(-width / 2, top, Math.max(12, (width * thing.left) / thing.full), 15, 6),
    thing.kind === CRATE ? "#ffd23f" : "#ff6b72",
    0,
  );
}

/** @type {(pen: Pen, gate: Thing, jolt: number, isChosen: boolean) => void} */
function drawGate(pen, { kind, left }, jolt, isChosen) {
  const isGood = kind === TIMES || (kind === ADD && left >= 0);
  const [glass, post] =
    kind === TIMES ? ["#ffc51f", "#c98a00"] : isGood ? ["#2f9bff", "#1659c4"] : ["#ff4558", "#b3122d"];
  shape(pen, box(-86, -96, 172, 94), `${glass}${isChosen ? "c0" : "80"}`, 0);
  shape(pen, box(-90, -106, 180, 14, 5), isChosen ? "#fff" : post, 2);
  for (const x of [-92, 80]) shape(pen, box(x, -112, 12, 112, 5), post, 2);
  const text = kind === ADD ? `${left < 0 ? "−" : "+"}${Math.abs(left)}` : isGood ? "×2" : "÷2";
  label(pen, text, 0, -46, 64 + 14 * jolt);
}
