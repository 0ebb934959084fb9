// A wizard on its broom, seen from behind. Its parts lie at different depths, so it turns and pitches in perspective.

import { SPELL_ICONS } from "./art/icons.js";
import { COLOURS, GOLD, INK, oval, polygon, star, WHITE } from "./art/paths.js";
import { RIDERS } from "./art/riders.js";
import { CRUISING_HEIGHT, NEAR } from "./camera.js";
import { clamp, lerp, noise, range, smooth, TAU } from "./maths.js";
import { fade, glow, Picture } from "./picture.js";
import { SLIPSTREAM_LENGTH } from "./rules/flight.js";
import { AI, HALF_BLOOD, SORCERER, WARLOCK } from "./rules/spells.js";

/** @import { Flyer } from "./flyer.js" */
/** @import { Pen } from "./picture.js" */
/** @import { Frame } from "./scene.js" */
/** @typedef {{ x: number, y: number }} Axis How a metre towards the broom's nose shows, in centimetres. */

// A wizard is drawn a little larger than life.
const SIZE = 1.16 / 100;
const OUTLINE = 4;
const [WAKES_WITHIN, WAKE_LENGTH] = [45, 8];

const BUBBLE = new Picture(
  [150, -150, 150],
  [
    ["#8ff0ff38", oval(0, 0, 136), 0],
    ["#8ff0ff55", oval(0, 0, 128), 22],
    ["#ffffff55", star(0, 0, 128, 111, 3) + star(0, 0, 66, 57, 3), 3],
    ["#e8fdff", oval(0, 0, 138), 6],
    [WHITE, "M-106-44A115 115 0 0 1-44-106", 11],
  ],
);
const DIZZY_STAR = new Picture([20, -20, 20], [[GOLD, star(0, 0, 16, 8)]], { outline: 3 });
const STONE = new Picture(
  [26, -26, 26],
  [
    ["#8f89a8", polygon(range(6).map((n) => [(17 + 6 * noise(n)) * Math.cos(n * 1.05), 21 * Math.sin(n * 1.05)]))],
    ["#ffb13d", "M-8-8 2 0-2 10", 4],
  ],
  { outline: 4 },
);

/** @param {Frame} frame */
export function drawShadows(frame) {
  const { pen, camera } = frame;
  for (const flyer of frame.flyers) {
    const { x, y, z } = flyer;
    if (z < camera.z + NEAR) continue;
    if (z < camera.focusZ + WAKES_WITHIN) drawWake(frame, flyer);
    pen.fillStyle = "#0b0530";
    const spot = camera.project(x, 0, z);
    const across = spot.scale * (0.72 - 0.09 * y);
    pen.globalAlpha = 0.42 - 0.06 * y;
    pen.beginPath();
    pen.ellipse(spot.x, spot.y, across, (across * 1.5 * camera.y) / (z - camera.z), 0, 0, TAU);
    pen.fill();
  }
  pen.globalAlpha = 1;
}

/**
 * The two ripples that a broom's wind leaves on the ground.
 * @type {(frame: Frame, flyer: Flyer) => void}
 */
function drawWake({ pen, camera, theme }, flyer) {
  const points = [[flyer.x, 0, flyer.z], ...flyer.trail].filter(
    ([, , z]) => flyer.z - z < WAKE_LENGTH && z > camera.z + NEAR,
  );
  const spots = points.map(([x, , z]) => ({
    ...camera.project(x, 0, z),
    age: (flyer.z - z) / WAKE_LENGTH,
    ripple: Math.sin(2.3 * z),
  }));
  [pen.fillStyle, pen.globalAlpha] = [theme.lines, clamp(flyer.pace) * clamp(0.62 - 0.22 * flyer.y)];
  for (const side of [-1, 1]) {
    pen.beginPath();
    for (const { x, y, scale, age } of spots) pen.lineTo(x + side * scale * (0.45 + 0.8 * age), y);
    for (const { x, y, scale, age, ripple } of spots.toReversed()) {
      pen.lineTo(x + side * scale * (0.45 + 0.8 * age + (0.16 + 0.08 * ripple) * Math.sin(Math.PI * age)), y);
    }
    pen.fill();
  }
}

/** @param {Frame} frame */
export function placeWizards(frame) {
  const { pen, camera, followed } = frame;
  for (const flyer of frame.flyers) {
    const behind = followed.z - flyer.z;
    // One who is between the camera and the followed wizard must not hide it.
    const isInTheWay = clamp(2 - Math.abs(flyer.x - camera.x) / 1.1) * clamp(behind - 0.5);
    const alpha = clamp((9.5 - behind) / 2) * (1 - 0.74 * isInTheWay) * (1 - camera.fogAt(flyer.z) ** 2);
    if (alpha <= 0 || !camera.sees(camera.project(flyer.x, 0, flyer.z), 4)) continue;
    frame.place(flyer.z, () => {
      drawTrail(frame, flyer, alpha);
      pen.globalAlpha = alpha;
      drawWizard(frame, flyer);
      if (flyer === followed && !frame.isCalm) drawSlipstream(frame);
    });
  }
}

/** @type {(frame: Frame, flyer: Flyer, alpha: number) => void} */
function drawTrail({ pen, camera }, flyer, alpha) {
  const length = 5 + 5 * flyer.blaze;
  const points = [[flyer.x, flyer.y, flyer.z], ...flyer.trail].filter(
    ([, , z]) => flyer.z - z < length && z - 2.2 > camera.z + NEAR,
  );
  if (points.length < 2) return;
  const spots = points.map(([x, y, z]) => ({
    ...camera.project(x, y - 0.1, z - 2.2),
    taper: 1 - (flyer.z - z) / length,
  }));
  pen.globalCompositeOperation = "lighter";
  for (const [colour, half, strength] of /** @type {const} */ ([
    [COLOURS[flyer.kind], 0.27, 0.55],
    [WHITE, 0.07, 0.45],
  ])) {
    const width = half * (1 + 0.7 * flyer.blaze);
    [pen.fillStyle, pen.globalAlpha] = [colour, alpha * strength * clamp(flyer.pace)];
    pen.beginPath();
    for (const { x, y, scale, taper } of spots) pen.lineTo(x - width * taper * scale, y);
    for (const { x, y, scale, taper } of spots.toReversed()) pen.lineTo(x + width * taper * scale, y);
    pen.fill();
  }
  pen.globalCompositeOperation = "source-over";
}

/**
 * Air streams round the followed wizard while it flies in another's trail.
 * @param {Frame} frame
 */
function drawSlipstream({ pen, camera, flyers, followed, time }) {
  const { x, y, z, state, pace } = followed;
  const isBehind = flyers.some(
    (other) =>
      other.state.lane === state.lane && other.z > z && other.z - z < SLIPSTREAM_LENGTH / 1000 && !other.state.timeMs,
  );
  if (!isBehind || pace < 0.9) return;
  [pen.strokeStyle, pen.lineCap] = [WHITE, "round"];
  for (const n of range(8)) {
    const [angle, part] = [(TAU * (n + 0.5)) / 8, (time * 2.6 + noise(n)) % 1];
    pen.beginPath();
    for (const along of [part, part + 0.12, part + 0.24]) {
      const radius = 0.35 + 0.95 * Math.sqrt(along);
      const spot = camera.project(
        x + radius * Math.cos(angle),
        y + 0.7 + radius * Math.sin(angle),
        z + 2.5 - 5 * along,
      );
      pen.lineTo(spot.x, spot.y);
      pen.lineWidth = 0.05 * spot.scale;
    }
    pen.globalAlpha = 0.7 * Math.sin(Math.PI * part);
    pen.stroke();
  }
}

/** @type {(frame: Frame, flyer: Flyer) => void} */
function drawWizard({ pen, camera, time: clock, isCalm }, flyer) {
  const { x, y, z, kind, state } = flyer;
  const [rider, time] = [RIDERS[kind], clock + flyer.seat * 1.7];
  const [spot, nose] = [camera.project(x, y, z), camera.project(x, y, z + 1)];
  const size = spot.scale * SIZE;
  const duck = clamp((CRUISING_HEIGHT - y) / 1.1);
  const crouch = Math.max(duck, 0.4 * flyer.blaze);
  const axis = {
    x: (100 * (nose.x - spot.x)) / spot.scale + clamp(1.8 * flyer.sideways, -24, 24),
    y: (100 * (nose.y - spot.y)) / spot.scale - clamp(2 * flyer.upwards, -20, 24),
  };
  const wobble = (state.slow ? 0.14 : 0.025) * Math.sin(time * (state.slow ? 13 : 2.1));
  const spin = isCalm ? 0 : TAU * (smooth(flyer.twirl) - smooth(flyer.tumble));
  const bank = clamp(0.03 * flyer.sideways, -0.45, 0.45) + 90 * camera.bend * clamp(flyer.pace) + wobble;

  pen.save();
  pen.transform(size, 0, 0, size, spot.x, spot.y + 0.05 * spot.scale * Math.sin(time * 3.3));
  if (state.ability || state.hasLegend)
    glow(pen, state.ability ? COLOURS[kind] : "#ff5fa2", 0, -50, state.ability ? 170 : 115);
  pen.save();
  if (state.ability && kind === SORCERER) pen.globalAlpha *= 0.5;
  pen.translate(0, -40);
  pen.rotate(bank + spin);
  pen.translate(0, 40);
  [pen.lineJoin, pen.lineCap] = ["round", "round"];
  drawStick(pen, 2.1 * axis.x, 2.1 * axis.y, -axis.x, -axis.y, 10, "#c9803f");
  drawRider(pen, flyer, axis, crouch, time, size);
  drawBristles(pen, flyer, axis, time);
  if (rider.pet) at(pen, -0.95 * axis.x + 2, -0.95 * axis.y + 2, 0.1 * Math.sin(time * 5) - bank / 2, rider.pet, size);
  pen.restore();
  drawCharms(pen, flyer, time);
  pen.restore();
}

/** @type {(pen: Pen, x: number, y: number, angle: number, picture: Picture, size?: number) => void} */
function at(pen, x, y, angle, picture, size = 0.6) {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  picture.stamp(pen, size);
  pen.restore();
}

/** @type {(pen: Pen, x: number, y: number, toX: number, toY: number, width: number, colour: string) => void} */
function drawStick(pen, x, y, toX, toY, width, colour) {
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(toX, toY);
  [pen.strokeStyle, pen.lineWidth] = [INK, width + 2 * OUTLINE];
  pen.stroke();
  [pen.strokeStyle, pen.lineWidth] = [colour, width];
  pen.stroke();
}

/** @type {(pen: Pen, style: string | CanvasGradient) => void} */
function fillOutlined(pen, style) {
  pen.closePath();
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [style, INK, OUTLINE];
  pen.fill();
  pen.stroke();
}

/** @type {(pen: Pen, flyer: Flyer, axis: Axis, crouch: number, time: number, size: number) => void} */
function drawRider(pen, flyer, axis, crouch, time, size) {
  const rider = RIDERS[flyer.kind];
  pen.save();
  // It leans along the broom, and lies flat on it in a dive.
  pen.transform(1 + 0.14 * crouch, 0, -axis.x / 190, 1 - 0.42 * crouch, 0, 0);
  const cheer = flyer.state.timeMs ? 0.9 + 0.1 * Math.sin(time * 9) : 0;
  const reach = Math.max(cheer, Math.sin(Math.PI * flyer.casting ** 1.5));
  if (reach > 0.05) {
    const [x, y] = [flyer.castSide * lerp(44, 72, reach), lerp(-50, -112, reach)];
    drawStick(pen, x, y, x + flyer.castSide * 12, y - 32, 4, WHITE);
    drawStick(pen, flyer.castSide * 28, -58, x, y, 15, rider.cloak[0]);
    glow(pen, COLOURS[flyer.kind], x + flyer.castSide * 12, y - 34, 50 * reach);
  }
  rider.limbs.stamp(pen, size);
  drawCloak(pen, flyer, axis, time, size);
  const flap = flyer.kind === HALF_BLOOD || flyer.kind === AI ? 0.07 * Math.sin(time * (7 + 8 * flyer.blaze)) : 0;
  pen.save();
  pen.transform(1 + flap, 0, 0, 1 - flap, 0, -55 * flap);
  rider.wear?.stamp(pen, size);
  pen.restore();
  pen.translate(0, -88 + 1.5 * Math.sin(time * 3.3 - 1));
  pen.scale(1, 1 / (1 - 0.25 * crouch));
  const tilt = clamp(-0.012 * flyer.sideways, -0.25, 0.25);
  at(pen, 0, 0, tilt, rider.head, size);
  if (rider.lock) drawLock(pen, rider.lock, -1.3 * flyer.sideways, time);
  at(pen, 0, clamp(0.7 * flyer.upwards, -8, 2), tilt + 0.03 * flyer.pace * Math.sin(time * 11), rider.hat, size);
  pen.restore();
}

/** @type {(pen: Pen, colour: string, drift: number, time: number) => void} */
function drawLock(pen, colour, drift, time) {
  const [bend, tip] = [10 * Math.sin(time * 10), drift + 18 * Math.sin(time * 10 - 1.4)];
  pen.beginPath();
  pen.moveTo(-5, 4);
  pen.quadraticCurveTo(bend - 22, 28, tip, 54);
  pen.quadraticCurveTo(bend + 22, 26, 5, 4);
  fillOutlined(pen, colour);
}

/** @type {(pen: Pen, flyer: Flyer, axis: Axis, time: number, size: number) => void} */
function drawCloak(pen, flyer, axis, time, size) {
  const { cloak, width, hem } = RIDERS[flyer.kind];
  const [points, cut] = hem;
  const wind = 0.25 + 0.75 * clamp(flyer.pace, 0, 1.5);
  const [drift, lift] = [-0.7 * axis.x - 0.6 * flyer.sideways, clamp(1.4 * flyer.upwards, -18, 10) - 6 * wind];
  const tips = range(points + 1).map((n) => {
    const across = (2 * n) / points - 1;
    const wave = wind * Math.sin(time * 15 + n * 1.9) + 0.5 * wind * Math.sin(time * 23 - n * 2.7);
    return [across * (width + 5 * wind) + drift + 3 * wave, 6 + lift - 12 * across ** 2 + 5.5 * wave];
  });
  pen.beginPath();
  pen.moveTo(-22, -72);
  pen.quadraticCurveTo(-36 + drift / 4, -62, tips[0][0], tips[0][1]);
  for (let n = 1; n <= points; n++) {
    pen.quadraticCurveTo(
      (tips[n - 1][0] + tips[n][0]) / 2,
      (tips[n - 1][1] + tips[n][1]) / 2 - 1.4 * cut,
      tips[n][0],
      tips[n][1],
    );
  }
  pen.quadraticCurveTo(36 + drift / 4, -62, 22, -72);
  fillOutlined(pen, fade(pen, -60, 16, cloak));
  pen.beginPath();
  for (let n = 1; n < points; n++) {
    pen.moveTo(tips[n][0] * 0.55, -36);
    pen.lineTo(tips[n][0] - 5, tips[n][1] - 8);
    pen.lineTo(tips[n][0] + 3, tips[n][1] - 5);
  }
  pen.fillStyle = "#1a114033";
  pen.fill();
  pen.save();
  pen.transform(0.33, 0, drift / 250, 0.3, drift * 0.42, -38 + lift * 0.4);
  SPELL_ICONS[flyer.kind].stamp(pen, size / 3);
  pen.restore();
}

/** @type {(pen: Pen, flyer: Flyer, axis: Axis, time: number) => void} */
function drawBristles(pen, flyer, axis, time) {
  const { straw } = RIDERS[flyer.kind];
  const [x, y] = [-0.9 * axis.x, -0.9 * axis.y - 4];
  const [toX, toY] = [-2 * axis.x, Math.max(y + 26, -2 * axis.y + 14)];
  const flame = (0.3 * clamp(flyer.pace) + flyer.blaze) * (1 + 0.12 * Math.sin(time * 37));
  glow(pen, COLOURS[flyer.kind], toX, toY + 6, 36 + 62 * flame);
  if (flyer.blaze > 0.05 || flyer.kind === AI) {
    for (const [colour, half] of /** @type {const} */ ([
      [COLOURS[flyer.kind], 27],
      [WHITE, 14],
    ])) {
      const length = flame * half * 4.2;
      pen.beginPath();
      pen.moveTo(toX - half, toY - 8);
      pen.quadraticCurveTo(toX - half * 1.2, toY + length / 3, toX - (axis.x * length) / 60, toY + length);
      pen.quadraticCurveTo(toX + half * 1.2, toY + length / 3, toX + half, toY - 8);
      pen.fillStyle = colour;
      pen.fill();
    }
  }
  pen.beginPath();
  pen.moveTo(x - 9, y);
  pen.quadraticCurveTo(lerp(x, toX, 0.4) - 36, lerp(y, toY, 0.3), toX - 29, toY - 6);
  for (let n = 1; n < 8; n++) {
    const shag = flyer.kind === AI ? 0 : (n % 2 ? -9 : 3) + 2.5 * flyer.pace * Math.sin(time * 27 + n * 2);
    pen.lineTo(toX - 29 + 7.25 * n, toY - 6 + 12 * Math.sin((Math.PI * n) / 8) + shag);
  }
  pen.lineTo(toX + 29, toY - 6);
  pen.quadraticCurveTo(lerp(x, toX, 0.4) + 36, lerp(y, toY, 0.3), x + 9, y);
  fillOutlined(pen, fade(pen, y, toY, straw));
  pen.beginPath();
  for (const across of [-1, 0, 1]) {
    pen.moveTo(lerp(x, toX, 0.3) + 8 * across, lerp(y, toY, 0.3));
    pen.lineTo(toX + 15 * across, toY - 8);
  }
  [pen.strokeStyle, pen.lineWidth] = ["#1a114055", 2.5];
  pen.stroke();
  drawStick(pen, x - 10, y + 2, x + 10, y + 2, 5, COLOURS[flyer.kind]);
}

/**
 * What is around a wizard: the stones of Stone skin, the wind of Tailwind, stars when slowed, and Reflect's bubble.
 * @type {(pen: Pen, flyer: Flyer, time: number) => void}
 */
function drawCharms(pen, { state, kind, shield }, time) {
  if (state.ability && kind === WARLOCK) {
    for (const n of range(6))
      at(pen, 92 * Math.cos(time * 5 + n * 1.05), -40 + 40 * Math.sin(time * 5 + n * 1.05), time * 3 + n, STONE);
  }
  if (state.ability && kind !== WARLOCK) {
    [pen.strokeStyle, pen.lineWidth, pen.lineCap] = [kind === HALF_BLOOD ? WHITE : COLOURS[kind], 5, "round"];
    for (const n of range(3)) {
      pen.beginPath();
      pen.ellipse(0, 10 - 48 * n, 96 - 10 * n, 28, 0, time * 11 + n * 2, time * 11 + n * 2 + 2.4);
      pen.stroke();
    }
  }
  if (state.slow) {
    for (const n of range(3))
      at(pen, 52 * Math.cos(time * 7 + n * 2.1), -132 + 13 * Math.sin(time * 7 + n * 2.1), time * 4, DIZZY_STAR);
  }
  if (shield < 0.03) return;
  const size = (0.4 + 0.52 * shield) * (1 + 0.025 * Math.sin(time * 18));
  pen.globalAlpha *= shield * clamp(0.35 + state.shield / 8);
  pen.transform(size, 0, 0, size, 0, -52);
  BUBBLE.paint(pen);
}
