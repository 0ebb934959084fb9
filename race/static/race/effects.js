// What each event looks like in the world.

import { POWER_UPS } from "./art/icons.js";
import { COLOURS, GOLD, GREEN, WHITE } from "./art/paths.js";
import { AMBER, AZURE } from "./art/signposts.js";
import { HALF_TRACK } from "./camera.js";
import { powerUpIn } from "./obstacles.js";
import { HIGH, LOW, RESET } from "./rules/course.js";

/** @import { Burst, Look, Particles } from "./particles.js" */
/** @import { Frame } from "./scene.js" */

/** @type {Look[]} By affinity. */
const LOOKS = ["shard", "shard", "star", "star", "spark"];
/** @type {Record<string, number>} */
const SHAKES = { crash: 1, struck: 0.9, rammed: 0.8, ram: 0.6, smash: 0.5, block: 0.35, boost: 0.3 };

/** @type {(colour: string, size?: number) => Burst} */
const wave = (colour, size = 2) => ({ look: "wave", colours: [colour], size, life: 0.4, keep: 1 });

/** @type {(event: import("./events.js").RaceEvent, own: string) => Burst[]} */
function burstsOf({ name, bolt, cell = 0 }, own) {
  const colour = bolt ? COLOURS[bolt.affinity] : GOLD;
  switch (name) {
    case "crash":
    case "smash":
      return [
        {
          look: "shard",
          colours: [cell === LOW ? AMBER : cell === HIGH ? AZURE : "#b0687a", "#6a4068", WHITE],
          count: 22,
          force: 12,
          size: 0.3,
          fall: 18,
          life: 0.8,
        },
        { look: "puff", colours: [WHITE], count: 5, force: 5, size: 0.7 },
        wave(WHITE),
      ];
    case "struck":
    case "rammed":
      return [
        { look: "puff", colours: [colour, WHITE], count: 4, force: 3, size: 1, life: 0.35 },
        {
          look: LOOKS[bolt?.affinity ?? 3],
          colours: [colour, colour, WHITE],
          count: 24,
          force: 12,
          size: 0.3,
          fall: 8,
          keep: 0.7,
        },
        wave(colour, 2.6),
      ];
    case "block":
      return [
        wave(WHITE, 3),
        wave("#8ff0ff"),
        { look: "star", colours: ["#8ff0ff", WHITE], count: 16, force: 11, size: 0.3, keep: 1 },
      ];
    case "ring":
      return [wave(GREEN), { look: "star", colours: [GREEN, WHITE], count: 10, force: 8, size: 0.24, life: 0.45 }];
    case "pickup": {
      const shine = cell >= RESET ? POWER_UPS[powerUpIn(cell)].colour : GOLD;
      return [wave(shine, 2.6), { look: "star", colours: [shine, WHITE], count: 20, force: 9, size: 0.3, keep: 0.95 }];
    }
    case "boost":
    case "ability":
      return [wave(own, 2.8), { look: "spark", colours: [own, WHITE], count: 14, force: 8, keep: 0.8 }];
    case "clear":
      return [{ look: "star", colours: [WHITE], count: 5, force: 6, life: 0.35 }];
    case "finish":
      return [{ look: "shard", colours: COLOURS, count: 40, force: 13, size: 0.2, fall: 5, life: 1.6, keep: 0.8 }];
    default:
      return [];
  }
}

/** @type {(frame: Frame, particles: Particles, event: import("./events.js").RaceEvent) => void} */
export function showEvent({ flyers, followed, camera }, particles, event) {
  const { name, seat, bolt } = event;
  const flyer = flyers[seat];
  if (name === "crash" || name === "struck" || name === "rammed") flyer.tumble = 1;
  if (name === "boost" || name === "finish") flyer.twirl = 1;
  if (name === "cast" && bolt) [flyer.casting, flyer.castSide] = [1, flyers[bolt.target].x < flyer.x ? -1 : 1];
  if (flyer === followed) camera.shake = Math.max(camera.shake, SHAKES[name] ?? 0);
  if (flyer.z < followed.z - 4 || flyer.z > followed.z + 90) return;
  const origin = { x: flyer.x, y: flyer.y + 0.6, z: flyer.z, speed: flyer.speed };
  if (flyer !== followed && (name === "ring" || name === "clear")) return;
  const share = flyer === followed ? 1 : 0.6;
  for (const { count = 1, size = 0.2, ...burst } of burstsOf(event, COLOURS[flyer.kind])) {
    particles.burst(origin, { ...burst, count: Math.ceil(share * count), size: Math.sqrt(share) * size });
  }
}

/**
 * What goes on all the time: sparks from brooms, spray under a dive, and fireworks over the last stretch.
 * @type {(frame: Frame, particles: Particles, seconds: number) => void}
 */
export function sprinkle({ flyers, followed, theme, climax }, particles, seconds) {
  /** @param {number} perSecond */
  const isDue = (perSecond) => Math.random() < perSecond * seconds;
  for (const { x, y, z, speed, kind, blaze, pace } of flyers) {
    if (z < followed.z - 4 || z > followed.z + 45) continue;
    if (isDue(4 + 10 * pace + 30 * blaze)) {
      const colours = [COLOURS[kind], WHITE];
      particles.burst(
        { x, y: y - 0.15, z: z - 1.8, speed },
        { look: LOOKS[kind], colours, force: 1.6 + 2 * blaze, size: 0.11, life: 0.5, keep: 0.68 },
      );
    }
    if (y < 0.8 && isDue(45)) {
      particles.burst(
        { x, y: 0.1, z: z - 0.8, speed },
        { look: "spark", colours: [theme.lines], count: 2, force: 6, size: 0.13, life: 0.4, fall: 16, keep: 0.7 },
      );
    }
  }
  if (!climax || !isDue(1.2 + 2.5 * climax)) return;
  const origin = {
    x: HALF_TRACK * (3 * Math.random() - 1.5),
    y: 11 + 8 * Math.random(),
    z: followed.z + 70,
    speed: followed.speed,
  };
  const colour = COLOURS[Math.floor(Math.random() * COLOURS.length)];
  particles.burst(origin, {
    look: "star",
    colours: [colour, colour, WHITE],
    count: 26,
    force: 15,
    size: 0.6,
    life: 1,
    fall: 4,
    keep: 0.8,
  });
}
