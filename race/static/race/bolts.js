// Spells in flight. Each arcs from its caster to its target, in its own shape and its affinity's colour.

import { spellIcon } from "./art/icons.js";
import { COLOURS, WHITE } from "./art/paths.js";
import { NEAR } from "./camera.js";
import { clamp, lerp, TAU } from "./maths.js";
import { glow } from "./picture.js";
import { SPELLS } from "./rules/spells.js";

/** @import { Bolt } from "./rules/state.js" */
/** @import { Frame } from "./scene.js" */

const TAIL = 9;
// By spell: turns a second, how many of it there are, how far it weaves, and the width of its tail.
const STYLES = [
  { spin: 1.4, count: 1, weave: 0, tail: 0.3 },
  { spin: 2, count: 4, weave: 0.15, tail: 0.12 },
  { spin: 3.4, count: 1, weave: 0, tail: 0.16 },
  { spin: 0.6, count: 1, weave: 0, tail: 0.48 },
  { spin: -1.8, count: 1, weave: 0.55, tail: 0.3 },
  { spin: 0.8, count: 1, weave: 0, tail: 0.6 },
  { spin: 0, count: 1, weave: 0.8, tail: 0.4 },
];

/**
 * @param {Frame} frame
 * @param {Bolt} bolt
 * @param {number} part Of its flight.
 */
function pointOf({ flyers, camera }, bolt, part) {
  const [from, to] = [flyers[bolt.caster], flyers[bolt.target]];
  const arc = Math.sin(Math.PI * part);
  // One that comes from behind the camera starts in sight.
  const fromZ = to.z > camera.z ? Math.max(from.z, camera.focusZ - 7) : from.z;
  return {
    x: lerp(from.x, to.x, part ** 2) + STYLES[bolt.spell].weave * arc * Math.sin(part * 16),
    y: lerp(from.y, to.y, part) + 0.9 + 2.3 * arc,
    z: lerp(fromZ, to.z, part) + 2 * arc,
  };
}

/** @param {Frame} frame */
export function placeBolts(frame) {
  for (const bolt of frame.race.bolts) {
    const part = clamp(1 - (bolt.lands - frame.ticks - 1) / SPELLS[bolt.spell].flight);
    const { z } = pointOf(frame, bolt, part);
    if (z > frame.camera.z + 2 * NEAR) frame.place(z - 1.5, () => drawBolt(frame, bolt, part));
  }
}

/** @type {(frame: Frame, bolt: Bolt, part: number) => void} */
function drawBolt(frame, bolt, part) {
  const { pen, camera, time } = frame;
  const [style, colour] = [STYLES[bolt.spell], COLOURS[bolt.affinity]];
  /** @param {number} back */
  const spotAt = (back) => {
    const { x, y, z } = pointOf(frame, bolt, clamp(part - 0.035 * back));
    return camera.project(x, y, z - 0.25 * back);
  };
  const head = spotAt(0);
  const scale = Math.max(head.scale, 20) * (0.5 + 0.5 * clamp(part * 6));
  pen.lineCap = "round";
  for (let n = TAIL; n > 0; n--) {
    const [from, to] = [spotAt(n), spotAt(n - 1)];
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.globalAlpha = 0.9 - n / (TAIL + 3);
    [pen.strokeStyle, pen.lineWidth] = [colour, 2 * style.tail * scale * (1 - n / (TAIL + 2))];
    pen.stroke();
    [pen.strokeStyle, pen.lineWidth] = [WHITE, pen.lineWidth / 3];
    pen.stroke();
  }
  pen.globalAlpha = 1;
  glow(pen, colour, head.x, head.y, 1.6 * scale);
  for (let n = 0; n < style.count; n++) {
    const orbit = style.count > 1 ? 0.45 * scale : 0;
    pen.save();
    pen.translate(head.x, head.y);
    pen.rotate(TAU * (time * style.spin + n / style.count));
    spellIcon(bolt).draw(pen, orbit, 0, scale / (style.count > 1 ? 135 : 76));
    pen.restore();
  }
}
