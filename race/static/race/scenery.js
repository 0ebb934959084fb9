// The sky, the ground and whatever stands beside the track.

import { FAR, NEAR } from "./camera.js";
import { clamp, lerp, noise, TAU } from "./maths.js";
import { fade, glow } from "./picture.js";

/** @import { Frame } from "./scene.js" */

const PATCH_EVERY = 2.3;

/** @param {Frame} frame */
export function drawSky({ pen, camera, theme }) {
  const { width, horizon, margin } = camera;
  const unit = Math.max(horizon, 0.2 * camera.height, width / 7) / 100;
  pen.fillStyle = fade(pen, 0, horizon, theme.sky);
  pen.fillRect(-margin, -margin, width + 2 * margin, horizon + margin + 1);
  for (const { picture, drift } of theme.backdrop) picture.draw(pen, sunX(camera, drift), horizon, unit);
}

/** @type {(camera: Frame["camera"], drift?: number) => number} */
const sunX = (camera, drift = 0.5) => camera.width / 2 - drift * camera.heading * camera.horizon * 0.55;

/** @param {Frame} frame */
export function drawGround({ pen, camera, theme }) {
  const { width, height, horizon, margin } = camera;
  const depth = height - horizon;
  const gradient = pen.createLinearGradient(0, horizon, 0, height);
  for (const [n, colour] of theme.ground.entries()) gradient.addColorStop([0, 0.11, 0.26, 0.55, 1][n], colour);
  pen.fillStyle = gradient;
  pen.fillRect(-margin, horizon, width + 2 * margin, depth + margin);

  const first = Math.ceil((camera.z + 6) / PATCH_EVERY);
  for (const [tone, colour] of theme.patches.entries()) {
    pen.fillStyle = colour;
    for (let n = first; n < first + 44; n++) {
      const [z, size] = [n * PATCH_EVERY, 1.4 + 2.8 * noise(n, tone + 2)];
      const spot = camera.project(48 * noise(n, tone) - 24, 0, z);
      if (!camera.sees(spot, size)) continue;
      const across = size * spot.scale;
      pen.globalAlpha = clamp((first + 44 - n) / 12);
      pen.beginPath();
      pen.ellipse(spot.x, spot.y, across, (0.7 * across * camera.y) / (z - camera.z), 0, 0, TAU);
      pen.fill();
    }
  }
  pen.globalAlpha = 1;
}

/**
 * The light that lies on the ground under the sun, the moon or the cave's mouth.
 * @param {Frame} frame
 */
export function drawGlitter({ pen, camera, theme, time }) {
  const { horizon, height } = camera;
  const [x, depth] = [sunX(camera), height - horizon];
  pen.globalAlpha = 0.75;
  glow(pen, theme.light, x, horizon, depth * 0.5, depth * 0.16);
  pen.fillStyle = theme.light;
  for (let n = 0; n < 22; n++) {
    const part = (n / 22 + time * 0.11) % 1;
    const half = depth * (0.012 + 0.05 * noise(n, 1)) * (0.6 + part);
    pen.globalAlpha = 0.55 * (1 - part) * (0.6 + 0.4 * Math.sin(time * 3 + n));
    pen.beginPath();
    pen.ellipse(
      x + (noise(n) - 0.5) * depth * (0.14 + 0.2 * part),
      horizon + 2 + depth * 0.3 * part ** 1.7,
      half,
      0.6 + 1.6 * part,
      0,
      0,
      TAU,
    );
    pen.fill();
  }
  pen.globalAlpha = 1;
}

/** @param {Frame} frame */
export function placeProps({ pen, camera, theme, place }) {
  theme.props.forEach(({ pictures, every, aside, size, reach = FAR, chance = 1 }, layer) => {
    const end = camera.focusZ + reach;
    for (const side of aside[1] ? [-1, 1] : [1]) {
      const salt = 20 * layer + 5 * side;
      for (let n = Math.floor(camera.z / every) - 1; n * every < end; n++) {
        const z = (n + (aside[0] === aside[1] ? 0.6 : noise(n, salt))) * every;
        if (z < camera.z + NEAR || z > end || noise(n, salt + 1) > chance) continue;
        const picture = pictures[Math.floor(noise(n, salt + 2) * pictures.length)];
        const metres = lerp(size[0], size[1], noise(n, salt + 3)) / 10;
        const spot = camera.project(side * lerp(aside[0], aside[1], noise(n, salt + 4)), 0, z);
        if (
          !camera.sees(spot, picture.half * metres) ||
          spot.y + picture.top * metres * spot.scale > camera.height + camera.margin
        )
          continue;
        // The lit side faces the track.
        const facing = aside[1] ? -side : n % 2 ? 1 : -1;
        place(z, () => {
          pen.globalAlpha = clamp((end - z) / (0.16 * reach));
          picture.draw(pen, spot.x, spot.y, facing * metres * spot.scale, camera.fogAt(z));
        });
      }
    }
  });
}
