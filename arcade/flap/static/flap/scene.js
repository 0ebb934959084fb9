// What a flight looks and sounds like.

import { between, Canvas, label, mix } from "../engine/js/action/canvas.js";
import { oval, shape } from "../engine/js/action/shapes.js";
import { drawCat, drawFish } from "./cat.js";
import { drawRoofs, drawSky } from "./city.js";
import { cog } from "./cog.js";
import { drawGate } from "./pipes.js";
import { CAT_X, ENTRANCE, FISH_FOR_A_BUBBLE, GROUND, heightOf, LAST_HOVER_TICK } from "./rules.js";
import { SOUNDS } from "./sounds.js";

/** @import { Flight } from "./rules.js" */

const [WIDTH, HEIGHT] = [400, 600];
const UNIT = 100;
const X = CAT_X / UNIT;
// A wide screen shows more of what is behind the cat, and the pipes as they slide into place.
const [MAX_BEHIND, SHARE_BEHIND] = [400, 0.5];
const SLIDE_UNITS = 45;
const [FADE_S, GLAD_S, FLAP_TICKS] = [1.2, 0.45, 9];

export class FlightScene {
  #tilt = 0;
  #gladS = 0;
  #sinceLevelS = FADE_S;
  #sinceCrashS = 0;

  /**
   * @param {HTMLElement} element
   * @param {Omit<Host, "send">} host
   */
  constructor(element, host) {
    this.host = host;
    this.canvas = new Canvas(element, WIDTH, HEIGHT, host.calm);
    this.words = this.canvas.element.dataset;
  }

  /** @type {Emit} */
  hear(name, details) {
    const { canvas, words } = this;
    const [x, y] = [(details.x ?? CAT_X) / UNIT, details.y / UNIT];
    const steam = { x, y, colour: "#ffffffcc", size: 6, growth: 2.4, life: 0.55, drag: 3 };
    const notice = { x: WIDTH / 2, y: 150, colour: "#ffd23f", size: 34, life: 1.6, vy: -15 };
    if (name in SOUNDS) this.host.sound(SOUNDS[name](details));
    if (name === "flap") canvas.burst(5, 60, { ...steam, x: x - 16, y: y + 16, vx: -190, vy: 120 });
    if (name === "gate")
      canvas.add({ x: x - 30, y: y - 34, text: "+10", colour: "#fff", size: 20, life: 0.6, vy: -50 });
    if (name === "miss")
      canvas.add({ x, y, colour: "#fff", size: 0.9, life: 0.5, vx: -200, paint: () => drawFish(canvas) });
    if (name === "level") {
      this.#sinceLevelS = 0;
      canvas.add({ ...notice, text: words.gates?.replace("{count}", details.passed) });
    }
    if (name === "fish") {
      this.#gladS = GLAD_S;
      canvas.burst(12, 170, { x, y, colour: "#b8f4ff", size: 4, life: 0.5, drag: 3 });
      canvas.add({ x: x + 14, y: y - 26, text: `+${details.points}`, colour: "#7df0ff", size: 24, life: 0.8, vy: -60 });
    }
    if (name === "bubble") canvas.add({ ...notice, y: 200, size: 28, colour: "#7df0ff", text: words.bubble });
    if (name === "pop") {
      canvas.shake(5);
      canvas.burst(24, 300, { x, y, colour: "#b8f4ff", size: 6, life: 0.6, drag: 3 });
    }
    if (name === "crash") {
      canvas.shake(11);
      canvas.burst(14, 170, { ...steam, size: 11, life: 0.9 });
      const paint = (
        /** @type {CanvasRenderingContext2D} */ pen,
        /** @type {number} */ size,
        /** @type {number} */ age,
      ) => {
        pen.rotate(age * size);
        cog(pen, size, "#ffd23f");
      };
      canvas.burst(9, 330, { x, y, vy: -170, gravity: 900, colour: "#ffd23f", size: 10, growth: 1, life: 1.2, paint });
    }
  }

  /**
   * @param {Moment<Flight>} moment
   * @param {number} nowMs
   */
  draw(moment, nowMs) {
    const { canvas } = this;
    const { world, next, share } = moment;
    const pen = canvas.begin(nowMs);
    const distance = mix(world.distance, next.distance, share) / UNIT;
    const seconds = this.host.calm() ? 0 : nowMs / 1000;
    const behind = Math.min(MAX_BEHIND, (canvas.width - WIDTH) * SHARE_BEHIND);
    this.#gladS -= canvas.passed;
    this.#sinceLevelS += canvas.passed;
    this.#sinceCrashS = world.ending ? this.#sinceCrashS + canvas.passed : 0;

    this.#drawSky(world.level, this.host.calm() ? 0 : distance);
    pen.save();
    pen.translate(behind, 0);
    this.#drawCourse(moment, distance - world.distance / UNIT, seconds);
    pen.restore();
    drawRoofs(canvas, distance);
    pen.save();
    pen.translate(behind, 0);
    canvas.drawParticles();
    this.#drawCat(moment, seconds);
    if (world.tick && !world.flapped && world.tick <= LAST_HOVER_TICK)
      label(pen, this.words.hint ?? "", WIDTH / 2, 370, 30);
    pen.restore();
    this.#drawStreak(world);
  }

  /**
   * @param {number} level
   * @param {number} distance
   */
  #drawSky(level, distance) {
    const { canvas } = this;
    if (level > 1 && this.#sinceLevelS < FADE_S) {
      drawSky(canvas, level - 1, distance);
      canvas.pen.globalAlpha = this.#sinceLevelS / FADE_S;
    }
    drawSky(canvas, level, distance);
    canvas.pen.globalAlpha = 1;
  }

  /**
   * @param {Moment<Flight>} moment
   * @param {number} shift How far all has moved since the tick.
   * @param {number} seconds
   */
  #drawCourse({ world, share }, shift, seconds) {
    const { canvas } = this;
    const isWide = canvas.width > WIDTH + SLIDE_UNITS;
    /** @param {number} x */
    const arrival = (x) => (isWide ? 1 - (1 - Math.min(1, (ENTRANCE / UNIT - x) / SLIDE_UNITS / 2)) ** 3 : 1);
    for (const gate of world.gates) {
      const x = gate.x / UNIT - shift;
      const y = heightOf(gate, world.tick - 1 + share) / UNIT;
      drawGate(canvas, { x, y, gap: mix(900, gate.gap / UNIT, arrival(x)), isMoving: gate.swing > 0, seconds });
    }
    for (const fish of world.fish) {
      const x = fish.x / UNIT - shift;
      canvas.pen.save();
      canvas.pen.translate(x, fish.y / UNIT + 3 * Math.sin(seconds * 5));
      canvas.pen.rotate(0.15 * Math.cos(seconds * 5));
      canvas.pen.scale(arrival(x), arrival(x));
      drawFish(canvas);
      canvas.pen.restore();
    }
  }

  /**
   * @param {Moment<Flight>} moment
   * @param {number} seconds
   */
  #drawCat({ world, next, share }, seconds) {
    const { canvas } = this;
    const { pen } = canvas;
    const hover = next.flapped || next.fall ? 0 : 4 * Math.sin(seconds * 4);
    const fallen = this.#sinceCrashS * (this.#sinceCrashS * 900 - 260);
    const y = Math.min(GROUND / UNIT - 15, mix(world.y, next.y, share) / UNIT + hover + fallen);
    const tilt = world.ending ? -2.9 : Math.min(0.85, Math.max(-0.35, next.fall / 1900));
    this.#tilt = mix(this.#tilt, tilt, 1 - 0.00001 ** canvas.passed);
    const beat = next.flapped
      ? Math.min(1, Math.max(0, world.tick + share - next.flapped) / FLAP_TICKS)
      : (seconds * 2.5) % 1;
    if (!world.ending && Math.random() < 14 * canvas.passed) {
      canvas.add({
        x: X - 24,
        y: y + 4,
        vx: -130,
        vy: between(-35, 5),
        colour: "#ffffff80",
        size: 3,
        growth: 3,
        life: 0.7,
      });
    }
    pen.save();
    pen.translate(X - 50 * Math.min(0.5, this.#sinceCrashS), y);
    if (world.bubble) {
      shape(pen, oval(0, -1, 39 + Math.sin(seconds * 6), 39 - Math.sin(seconds * 6)), "#9beeff48", 2.5, "#e2fbff");
      shape(pen, "M-27-14a31 31 0 0 1 15-15", null, 4, "#ffffffd0");
    }
    pen.globalAlpha = world.safe ? 0.55 + 0.2 * Math.sin(seconds * 14) : 1;
    pen.rotate(this.#tilt);
    drawCat(canvas, { beat, seconds, mood: world.ending ? "dazed" : this.#gladS > 0 ? "glad" : "keen" });
    pen.restore();
  }

  /**
   * The fish towards the next bubble.
   * @param {Flight} world
   */
  #drawStreak({ streak, bubble }) {
    const { canvas } = this;
    const filled = bubble ? FISH_FOR_A_BUBBLE : streak % FISH_FOR_A_BUBBLE;
    shape(canvas.pen, "M28 24h128", null, 32, "#1a114070");
    for (let n = 0; n < FISH_FOR_A_BUBBLE; n++) {
      canvas.pen.save();
      canvas.pen.translate(32 + 30 * n, 24);
      canvas.pen.scale(0.75, 0.75);
      canvas.pen.globalAlpha = n < filled ? 1 : 0.25;
      drawFish(canvas);
      canvas.pen.restore();
    }
  }
}
