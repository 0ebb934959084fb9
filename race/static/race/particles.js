// Sparks, shards, confetti and shock waves, in the world's own space.

import { NEAR } from "./camera.js";
import { clamp, noise, TAU } from "./maths.js";
import { glow } from "./picture.js";

/** @import { Frame } from "./scene.js" */
/** @typedef {"spark" | "shard" | "star" | "puff" | "wave"} Look */
/** @typedef {{ x: number, y: number, z: number, speed?: number }} Origin */
/** @typedef {{ look: Look, colours: string[], count?: number, force?: number, size?: number, life?: number, fall?: number, keep?: number }} Burst `keep` is the share of its origin's speed that it keeps. */

const MAX_PARTICLES = 260;
const [MOTES, MOTE_EVERY] = [26, 2.6];
const SPEED_LINES = 22;
// In seconds.
const HEAD_START = 0.06;

export class Particles {
  /** @type {{ look: Look, colour: string, x: number, y: number, z: number, vx: number, vy: number, vz: number, size: number, age: number, life: number, fall: number, turn: number }[]} */
  all = [];
  isCalm = false;

  /** @type {(origin: Origin, burst: Burst) => void} */
  burst(
    { x, y, z, speed = 0 },
    { look, colours, count = 1, force = 0, size = 0.2, life = 0.6, fall = 0, keep = 0.85 },
  ) {
    const wanted = Math.min(MAX_PARTICLES - this.all.length, this.isCalm ? Math.floor(count / 4) : count);
    for (let n = 0; n < wanted; n++) {
      const [turn, push] = [TAU * Math.random(), force * (0.35 + 0.65 * Math.random())];
      const [vx, vy, vz] = [
        push * Math.cos(turn),
        push * Math.sin(turn) + fall / 5,
        speed * keep + force * (Math.random() - 0.5),
      ];
      const colour = colours[Math.floor(Math.random() * colours.length)];
      // It starts a little way out, so that a burst does not hide its wizard.
      this.all.push({
        look,
        colour,
        x: x + vx * HEAD_START,
        y: y + vy * HEAD_START,
        z,
        vx,
        vy,
        vz,
        size: size * (0.7 + 0.6 * Math.random()),
        age: 0,
        life,
        fall,
        turn,
      });
    }
  }

  /** @param {number} seconds */
  update(seconds) {
    const drag = Math.exp(-2.2 * seconds);
    for (const each of this.all) {
      each.age += seconds / each.life;
      each.vx *= drag;
      each.vy = each.vy * drag - each.fall * seconds;
      each.x += each.vx * seconds;
      each.y += each.vy * seconds;
      each.z += each.vz * seconds;
    }
    this.all = this.all.filter(({ age }) => age < 1);
  }

  /** @param {Frame} frame */
  draw({ pen, camera }) {
    for (const { look, colour, x, y, z, size, age, turn } of this.all) {
      if (z < camera.z + 2 * NEAR) continue;
      const spot = camera.project(x, y, z);
      const radius = size * spot.scale;
      pen.globalAlpha = clamp(2.5 * (1 - age));
      if (look === "spark" || look === "puff") {
        if (look === "puff") pen.globalAlpha = 0.55 * (1 - age);
        glow(pen, colour, spot.x, spot.y, radius * (look === "puff" ? 1 + 2 * age : 2 - age));
        continue;
      }
      pen.beginPath();
      if (look === "wave") {
        [pen.strokeStyle, pen.lineWidth, pen.globalAlpha] = [colour, 0.11 * radius * (1 - age), 0.85 * (1 - age)];
        pen.arc(spot.x, spot.y, radius * (0.45 + 0.55 * Math.sqrt(age)), 0, TAU);
        pen.stroke();
        continue;
      }
      const corners = look === "star" ? 8 : 4;
      for (let n = 0; n < corners; n++) {
        const angle = turn + 5 * age + (TAU * n) / corners;
        const reach = radius * (n % 2 ? (look === "star" ? 0.34 : Math.cos(turn + 11 * age)) : 1) * (1 - age / 3);
        pen.lineTo(spot.x + reach * Math.cos(angle), spot.y + reach * Math.sin(angle));
      }
      pen.fillStyle = colour;
      pen.fill();
    }
    pen.globalAlpha = 1;
  }
}

/**
 * Spray, fireflies or dust that hangs in the air, and streaks past.
 * @param {Frame} frame
 */
export function drawMotes({ pen, camera, theme, followed, time }) {
  const first = Math.ceil((camera.z + 5) / MOTE_EVERY);
  [pen.strokeStyle, pen.lineCap] = [theme.motes, "round"];
  for (let n = first; n < first + MOTES; n++) {
    const [x, y, z] = [30 * noise(n, 7) - 15, 0.6 + 9 * noise(n, 8) + 0.3 * Math.sin(time + n), n * MOTE_EVERY];
    const [from, to] = [camera.project(x, y, z), camera.project(x, y, z + 0.01 + 1.1 * followed.pace ** 2)];
    [pen.globalAlpha, pen.lineWidth] = [0.7 * clamp((first + MOTES - n) / 8), Math.min(3.5, 0.09 * from.scale)];
    pen.beginPath();
    pen.moveTo(from.x, from.y);
    pen.lineTo(to.x, to.y);
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/** @param {Frame} frame */
export function drawSpeedLines({ pen, camera, time }) {
  const strength = clamp(1.3 * (camera.rush - 0.2));
  if (!strength) return;
  const [x, y] = [camera.width / 2, camera.height * 0.45];
  pen.fillStyle = "#ffffff";
  for (let n = 0; n < SPEED_LINES; n++) {
    const life = time * 3.4 + noise(n);
    const angle = TAU * noise(n, Math.floor(life));
    /** @type {(reach: number, aside: number) => void} */
    const to = (reach, aside) =>
      pen.lineTo(
        x + reach * camera.width * Math.cos(angle + aside),
        y + reach * camera.height * Math.sin(angle + aside),
      );
    pen.globalAlpha = 0.5 * strength * Math.sin(Math.PI * (life % 1));
    pen.beginPath();
    to(0.3 + 0.25 * (life % 1), 0);
    to(0.8, 0.009);
    to(0.8, -0.009);
    pen.fill();
  }
  pen.globalAlpha = 1;
}
