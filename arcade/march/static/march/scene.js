// What a march looks and sounds like.

import { between, Canvas, label, mix } from "../engine/js/action/canvas.js";
import { box, INK, oval, shape } from "../engine/js/action/shapes.js";
import { crowd, drawFigure } from "./figures.js";
import { drawLand } from "./land.js";
import { ADD, CRATE, ENEMIES, HORIZON, KING, MOB, ROW_TICKS, SPEEDS, STAGE, WIDTH } from "./road.js";
import { BOMB_REACH, BOMB_TICKS, FIRST_SQUAD, MAX_SQUAD, RANGE, SHOT_SPEED, spreadOf, touches } from "./rules.js";
import { SOUNDS } from "./sounds.js";
import { drawThing } from "./things.js";
import { HEIGHT, NARROWEST, project, ROAD_UNITS, standing } from "./view.js";

/** @import { March } from "./rules.js" */

const MAX_DRAWN = 70;
const [FADE_S, JOLT_S, HINT_TICKS] = [1.2, 0.12, 110];
const UNITS = ROAD_UNITS / WIDTH;
const SHOTS = ["#ffe03a", "#ff8a1f", "#19c8e6", "#35d97a", "#ff4fa3", "#9d5cff"];

export class MarchScene {
  #shownSquad = FIRST_SQUAD;
  #sinceStageS = FADE_S;
  #struck = { x: 0, z: 0, sinceS: JOLT_S };
  #thrownFrom = { x: 0, z: RANGE };

  /**
   * @param {HTMLElement} element
   * @param {Omit<Host, "send">} host
   */
  constructor(element, host) {
    this.host = host;
    this.canvas = new Canvas(element, NARROWEST, HEIGHT, host.calm);
    this.words = this.canvas.element.dataset;
  }

  /** @type {Emit} */
  hear(name, details) {
    const { canvas, words } = this;
    const spot = project(details.x ?? WIDTH / 2, details.z ?? 0);
    const dust = { x: spot.x, y: spot.y - 35 * spot.scale, size: 8 * spot.scale, life: 0.45, drag: 3, colour: "#fff" };
    /** @type {(text: string | undefined, colour: string) => void} */
    const announce = (text, colour) => canvas.add({ x: 0, y: 100, vy: -20, size: 34, life: 1.5, text, colour });
    if (name in SOUNDS) this.host.sound(SOUNDS[name](details));
    if (name === "raised" || name === "hit") {
      this.#struck = { x: details.x, z: details.z, sinceS: 0 };
      canvas.burst(4, 220 * spot.scale, { ...dust, colour: details.kind === MOB ? "#c05cf0" : "#fff3b0" });
    }
    if (name === "beaten" || name === "armed" || name === "won") {
      canvas.burst(18, 330 * spot.scale, {
        ...dust,
        size: 18 * spot.scale,
        colour: details.kind === CRATE ? "#d9924a" : "#d79bff",
      });
    }
    if (name === "gain" || name === "loss") this.#showChange(spot, details);
    if (name === "armed") announce(words.armed, "#ffe95c");
    if (name === "king") announce(words.king, "#ff9ca1");
    if (name === "thrown") this.#thrownFrom = { x: details.x, z: details.z };
    if (name === "blast") {
      canvas.shake(7);
      canvas.burst(22, 260, { ...dust, size: 20, life: 0.6, colour: "#ff9d3c" });
    }
    if (name === "won") {
      canvas.shake(10);
      for (const colour of SHOTS)
        canvas.burst(12, 420, { ...dust, size: 6, vy: -150, gravity: 400, life: 1.5, drag: 1.5, colour });
      canvas.add({ x: 0, y: spot.y, vy: -25, size: 44, life: 1.5, text: `+${details.points}`, colour: "#ffd23f" });
    }
    if (name === "stage") {
      this.#sinceStageS = 0;
      announce(words.stage?.replace("{number}", details.level), "#fff");
    }
  }

  /**
   * @param {{ x: number, y: number }} spot
   * @param {{ change: number, from?: import("./road.js").Thing }} details
   */
  #showChange({ x, y }, { change, from }) {
    const { canvas } = this;
    const [text, colour] = change > 0 ? [`+${change}`, "#8fe0ff"] : [`−${-change}`, "#ff6b72"];
    canvas.add({ x, y: y - 125, vy: -70, size: 40, life: 0.9, text, colour });
    if (change > 0) return canvas.burst(20, 240, { x, y: y - 20, size: 6, life: 0.5, drag: 3, colour });
    canvas.shake(Math.min(9, 3 - change / 4));
    /** @type {(name: string) => (pen: CanvasRenderingContext2D, size: number, age: number) => void} */
    const tumbling = (name) => (pen, size, age) => {
      pen.rotate(age * size);
      drawFigure(canvas, name, 0.9, 0, 0, 18);
    };
    const flying = { x, y: y - 20, vy: -260, gravity: 900, size: 9, growth: 1, life: 0.9, colour };
    canvas.burst(Math.min(12, -change), 260, { ...flying, paint: tumbling("soldier") });
    if (from && ENEMIES.includes(from.kind)) {
      canvas.burst(Math.min(8, -change), 260, { ...flying, x: project(from.x, 0).x, paint: tumbling("gremlin") });
    }
  }

  /**
   * @param {Moment<March>} moment
   * @param {number} nowMs
   */
  draw(moment, nowMs) {
    const { canvas } = this;
    const { world, share } = moment;
    const pen = canvas.begin(nowMs);
    const [seconds, marched] = this.host.calm() ? [0, 0] : [nowMs / 1000, (world.tick + share) * SPEEDS[ADD]];
    this.#sinceStageS += canvas.passed;
    this.#struck.sinceS += canvas.passed;
    pen.translate(canvas.width / 2, 0);
    drawLand(canvas, world.level - Number(world.level > 1 && this.#sinceStageS < FADE_S / 4), marched);
    this.#drawFlash();
    this.#drawVolleys(moment);
    this.#drawThings(moment, seconds);
    this.#drawBombs(moment, false);
    this.#drawSquad(moment, seconds);
    this.#drawBombs(moment, true);
    canvas.drawParticles();
    this.#drawProgress(moment);
    if (world.tick && world.tick < HINT_TICKS) label(pen, this.words.hint ?? "", 0, 572, 22);
  }

  /** The land changes behind a haze. */
  #drawFlash() {
    const { pen, width } = this.canvas;
    const share = this.#sinceStageS / FADE_S;
    if (share >= 1 || this.host.calm()) return;
    pen.globalAlpha = 0.85 * Math.min(4 * share, ((1 - share) * 4) / 3);
    shape(pen, box(-width / 2 - 12, -12, width + 24, HEIGHT + 24), "#fff", 0);
    pen.globalAlpha = 1;
  }

  /** @param {Moment<March>} moment */
  #drawVolleys({ world, share }) {
    const count = Math.min(7, Math.ceil(Math.sqrt(world.squad) / 2));
    const colour = SHOTS[Math.floor((world.power - 2) / 2) % SHOTS.length];
    for (const volley of world.volleys) {
      const lines = Array.from({ length: count }, (_, n) => {
        const across = count > 1 ? (2 * n) / (count - 1) - 1 : 0;
        const [x, z] = [
          volley.x + across * spreadOf(world.squad) * 0.8,
          volley.z + share * SHOT_SPEED + 500 - 250 * across ** 2,
        ];
        const [from, to] = [project(x, z), project(x, z + 260)];
        return `M${from.x} ${from.y - 18 * from.scale}L${to.x} ${to.y - 18 * to.scale}`;
      });
      const width = Math.min(11, 5 + world.power / 2) * project(0, volley.z).scale;
      shape(this.canvas.pen, lines.join(""), null, width * 1.35);
      shape(this.canvas.pen, lines.join(""), null, width, colour);
    }
  }

  /**
   * @param {Moment<March>} moment
   * @param {number} seconds
   */
  #drawThings({ world, share }, seconds) {
    const { canvas } = this;
    const struck = this.#struck;
    for (const thing of world.things.toSorted((one, other) => other.z - one.z)) {
      const z = thing.z - share * SPEEDS[thing.kind];
      const isStruck = Math.abs(thing.x - struck.x) < 200 && Math.abs(thing.z - struck.z) < 600 && !this.host.calm();
      const jolt = isStruck ? Math.max(0, 1 - struck.sinceS / JOLT_S) : 0;
      // An enemy that is nearly there leaps at the squad.
      const leap = ENEMIES.includes(thing.kind) ? Math.max(0, 1 - z / (10 * SPEEDS[thing.kind])) : 0;
      standing(canvas.pen, mix(thing.x, world.x, leap), z, () => {
        canvas.pen.globalAlpha = Math.min(1, (HORIZON - z) / (8 * SPEEDS[thing.kind]));
        drawThing(canvas, thing, { seconds, jolt, isChosen: touches(thing, world.x, 0) });
      });
    }
  }

  /**
   * @param {Moment<March>} moment
   * @param {boolean} inTheAir If not, the marks where they will land.
   */
  #drawBombs({ world, share }, inTheAir) {
    const { pen } = this.canvas;
    for (const bomb of world.bombs) {
      const flown = 1 - (bomb.z - share) / BOMB_TICKS;
      const [x, z] = inTheAir
        ? [mix(this.#thrownFrom.x, bomb.x, flown), mix(this.#thrownFrom.z, 0, flown)]
        : [bomb.x, 0];
      standing(pen, x, z, () => {
        const reach = BOMB_REACH * UNITS;
        if (inTheAir) {
          pen.translate(0, -150 * (1 - flown) - 900 * flown * (1 - flown));
          shape(pen, oval(0, 0, 20), "#453a5e");
          shape(pen, oval(-7, -7, 5), "#ffffff70", 0);
          shape(pen, oval(9, -25, between(5, 9)), "#ffd23f", 2, "#ff6b2f");
        } else {
          shape(pen, oval(0, -8, reach, reach * 0.75), "#ff455850", 4, "#e01b36");
          shape(pen, oval(0, -8, reach * flown, reach * 0.75 * flown), "#ff455880", 0);
        }
      });
    }
  }

  /**
   * @param {Moment<March>} moment
   * @param {number} seconds
   */
  #drawSquad({ world, next, share }, seconds) {
    const { canvas } = this;
    if (!world.squad) return;
    // In a replay that jumps, no time has passed.
    this.#shownSquad = mix(this.#shownSquad, world.squad, canvas.passed ? 1 - 0.0001 ** canvas.passed : 1);
    const count = Math.max(1, Math.min(MAX_DRAWN, Math.round(this.#shownSquad)));
    const radius = (220 + 28 * Math.sqrt(this.#shownSquad)) * UNITS;
    const gap = Math.max(radius / Math.sqrt(count), 13 - count / 10);
    standing(canvas.pen, mix(world.x, next.x, share), 0, () => {
      const lean = Math.sign(next.x - world.x) * 0.5;
      for (const [x, y, n] of crowd(count))
        drawFigure(canvas, "soldier", 0.9, seconds * 6 + n / 3, gap * (x - (lean * y) / 4), gap * y * 0.8);
      const top = -64 - gap * 0.25 * Math.sqrt(count);
      shape(canvas.pen, box(-29, top - 15, 58, 30, 13), world.squad === MAX_SQUAD ? "#c98a00" : "#1659c4", 2.5, "#fff");
      label(canvas.pen, String(world.squad), 0, top + 1, 23);
    });
  }

  /**
   * The way to this stage's king.
   * @param {Moment<March>} moment
   */
  #drawProgress({ world, share }) {
    const { canvas } = this;
    const rows = (world.tick + share) / ROW_TICKS - (world.level - 1) * STAGE.length;
    const done = Math.min(1, Math.max(0, rows / STAGE.indexOf("k")));
    shape(canvas.pen, "M-80 18h160", null, 14, INK);
    shape(
      canvas.pen,
      `M-80 18h${160 * done}`,
      null,
      8,
      world.things.some(({ kind }) => kind === KING) ? "#ff6b72" : "#5ce888",
    );
    label(canvas.pen, String(world.level), -104, 19, 24);
    drawFigure(canvas, "king", 0.7, 0, 104, 35);
  }
}
