// What is drawn over wizards: names, the advantage over those in range, the sights, and the ring of an incoming spell.

import { spellIcon } from "./art/icons.js";
import { COLOURS, GOLD, GREEN, INK, RED, WHITE } from "./art/paths.js";
import { LANE_WIDTH } from "./camera.js";
import { clamp, TAU } from "./maths.js";
import { spellIn } from "./rules/actions.js";
import { SPELLS } from "./rules/spells.js";
import { advantageOf, rivalsInRange, signed, threatTo } from "./targets.js";
import { shortened, write } from "./writing.js";

/** @import { Flyer } from "./flyer.js" */
/** @import { Pen } from "./picture.js" */
/** @import { Frame } from "./scene.js" */

const NAMES_WITHIN = 60;
// Lower than this share of the screen are the buttons.
const LOWEST_MARK = 0.74;

/**
 * The middle of a wizard on the screen. One who is behind, and out of the picture, shows at its edge.
 * @type {(frame: Frame, flyer: Flyer) => import("./camera.js").Spot}
 */
function middleOf({ camera }, { x, y, z }) {
  const spot = camera.project(x, y + 0.6, Math.max(z, camera.focusZ - 4));
  return {
    x: clamp(spot.x, 40, camera.width - 40),
    y: Math.min(spot.y, LOWEST_MARK * camera.height),
    scale: spot.scale,
  };
}

/**
 * Returns where the rivals in range are.
 * @param {Frame} frame
 * @param {{ names: string[], isOwn: boolean, aim: number }} view
 */
export function drawMarkers(frame, { names, isOwn, aim }) {
  const { pen, camera, race, followed, words } = frame;
  const isRacing = race.tick >= race.start && !followed.state.timeMs;
  const inRange = isRacing && isOwn ? rivalsInRange(race, followed.seat) : [];
  const size = Math.round(clamp(Math.min(camera.width, camera.height) / 42, 12, 17));
  /** @type {{ x: number, y: number }[]} */
  const taken = [];
  for (const flyer of frame.flyers.toSorted((one, other) => one.z - other.z)) {
    const { seat, state } = flyer;
    const ahead = flyer.z - followed.z;
    const head = camera.project(flyer.x, flyer.y + 2.15, flyer.z);
    if (inRange.includes(seat)) {
      const middle = middleOf(frame, flyer);
      if (ahead < -4) [head.x, head.y] = [middle.x, middle.y - 1.2 * middle.scale];
      if (seat === aim) drawSights(frame, middle);
      // The figures of rivals who fly close together are stacked.
      for (const { x, y } of taken) if (Math.abs(x - head.x) < 5.5 * size) head.y = Math.min(head.y, y - 1.6 * size);
      taken.push({ ...head });
      drawAdvantages(frame, seat, clamp(head.x, 3 * size, camera.width - 3 * size), head.y - 0.5 * size, size);
      head.y -= 1.75 * size;
    } else if (ahead < -4 || ahead > NAMES_WITHIN) continue;
    const isYou = isOwn && flyer === followed;
    const isStandIn = Boolean(state.away || state.left);
    if (isYou && race.tick < race.start) {
      const foot = camera.project(flyer.x, 0, flyer.z);
      write(pen, words.you, foot.x, foot.y + 0.2 * size * Math.sin(frame.time * 6), size + 8, GOLD);
    }
    // In the wide shot of the start, names would lie on each other.
    if (race.tick < race.start && head.scale * LANE_WIDTH < 6 * size) continue;
    // Bots are named only in the lists, which keeps the track clear.
    if (isYou || (race.gear[seat].bot && flyer !== followed)) continue;
    pen.globalAlpha = clamp((NAMES_WITHIN - ahead) / 15);
    write(pen, shortened(names[seat]), head.x, head.y - 0.4 * size, size, flyer === followed ? GOLD : WHITE);
    if (isStandIn) write(pen, words.standIn, head.x, head.y - 1.5 * size, size - 1, "#8ff0ff");
    pen.globalAlpha = 1;
  }
  drawThreat(frame);
  return inRange.map((seat) => ({ seat, ...middleOf(frame, frame.flyers[seat]) }));
}

/** @type {(frame: Frame, target: number, x: number, y: number, size: number) => void} */
function drawAdvantages({ pen, race, followed }, target, x, y, size) {
  for (const slot of [0, 1]) {
    const edge = advantageOf(race, followed.seat, slot, target);
    const [left, width] = [x + (slot ? 1 : -2.7 * size - 1), 2.7 * size];
    pen.globalAlpha = (slot ? followed.state.spell2Wait : followed.state.spell1Wait) ? 0.4 : 1;
    pen.beginPath();
    pen.roundRect(left, y - 0.72 * size, width, 1.44 * size, size);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [edge > 0 ? GREEN : edge < 0 ? "#ff8f96" : "#e6dffa", INK, 2];
    pen.fill();
    pen.stroke();
    spellIcon(spellIn(race, followed.seat, slot)).draw(pen, left + 0.75 * size, y, size / 80);
    write(pen, signed(edge), left + 1.9 * size, y + 1, size, INK);
  }
  pen.globalAlpha = 1;
}

/** @type {(pen: Pen, colour: string, width: number) => void} */
function strokeOutlined(pen, colour, width) {
  [pen.lineCap, pen.lineJoin, pen.strokeStyle, pen.lineWidth] = ["round", "round", INK, width + 3];
  pen.stroke();
  [pen.strokeStyle, pen.lineWidth] = [colour, width];
  pen.stroke();
}

/** @type {(frame: Frame, middle: import("./camera.js").Spot) => void} */
function drawSights({ pen, followed: { state }, time }, { x, y, scale }) {
  if (state.spell1Wait && state.spell2Wait) return;
  const radius = Math.max(16, scale * (0.95 + 0.04 * Math.sin(time * 8)));
  pen.beginPath();
  for (const [across, down] of [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ]) {
    pen.moveTo(x + across * radius, y + down * radius * 0.7);
    pen.lineTo(x + across * radius, y + down * radius * 1.1);
    pen.lineTo(x + across * radius * 0.6, y + down * radius * 1.1);
  }
  strokeOutlined(pen, GOLD, 3);
}

/**
 * A ring closes on the followed wizard, and reaches it when the spell lands.
 * @param {Frame} frame
 */
function drawThreat({ pen, camera, race, followed, ticks, time }) {
  const threat = threatTo(race, followed.seat);
  if (!threat || threat.advice === "safe") return;
  const { x, y, scale } = camera.project(followed.x, followed.y + 0.6, followed.z);
  const radius = scale * (1.15 + 1.9 * clamp((threat.bolt.lands - ticks - 1) / SPELLS[threat.bolt.spell].flight));
  pen.beginPath();
  pen.arc(x, y, 1.15 * scale, 0, TAU);
  [pen.strokeStyle, pen.lineWidth] = [`${COLOURS[threat.bolt.affinity]}99`, 2];
  pen.stroke();
  pen.beginPath();
  for (let n = 0; n < 4; n++) {
    const from = time * 2 + (n * TAU) / 4;
    pen.moveTo(x + radius * Math.cos(from), y + radius * Math.sin(from));
    pen.arc(x, y, radius, from, from + 1.15);
  }
  strokeOutlined(pen, threat.advice === "now" ? "#8ff0ff" : RED, 0.11 * scale);
}
