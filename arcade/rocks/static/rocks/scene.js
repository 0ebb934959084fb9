// What a play looks and sounds like.

import { between, Canvas, label, mix } from "../engine/js/action/canvas.js";
import { at, ring } from "./art/paint.js";
import { drawPickup, PICKUPS } from "./art/pickups.js";
import { drawRock } from "./art/rocks.js";
import { drawBolt, drawSaucer } from "./art/saucers.js";
import { drawShield, drawShip, drawShot, drawSight } from "./art/ship.js";
import { drawSky, drawStars, skyOf } from "./art/sky.js";
import { drawWarning } from "./art/warnings.js";
import { EFFECTS, say } from "./effects.js";
import { colourOf, drawGauges } from "./gauges.js";
import { multiplier } from "./rules/combo.js";
import { GEM_TICKS, KINDS } from "./rules/rocks.js";
import { MOTHERSHIP } from "./rules/saucers.js";
import { AWAY_TICKS, SHOT_TICKS } from "./rules/ship.js";
import { HEADINGS, offset, WIDTH, wrapped } from "./rules/space.js";
import { GIFT_LIFE, WARNING_TICKS, WAVE_TICKS } from "./rules/waves.js";
import { GEM } from "./rules/world.js";
import { SOUNDS } from "./sounds.js";
import { UNIT, View } from "./view.js";

/** @import { Space } from "./rules/world.js" */

const [FADE_TICKS, BANNER_TICKS, GROW_TICKS, DYING_TICKS] = [60, 80, 8, 70];
const SAUCER_WARNING_INSET = 4000;

export class SpaceScene {
  #flame = 0;
  #bank = 0;
  #seconds = 0;
  /** @type {Space | undefined} As last drawn. */
  #world;

  /**
   * @param {HTMLElement} element
   * @param {Omit<Host, "send">} host
   */
  constructor(element, host) {
    this.host = host;
    this.view = new View(/** @type {HTMLElement} */ (element.querySelector("canvas")));
    this.canvas = new Canvas(element, this.view.width, this.view.height, host.calm);
    this.words = this.canvas.element.dataset;
  }

  /** @type {Emit} */
  hear(name, details) {
    const { canvas, words } = this;
    const { x, y } = this.view.place(details.x ?? this.#world?.x ?? 0, details.y ?? this.#world?.y ?? 0);
    const notice = { x: canvas.width / 2, y: canvas.height * 0.27 };
    if (name in SOUNDS) this.host.sound(SOUNDS[name](details));
    EFFECTS[name]?.(canvas, { x, y }, details);
    if (name === "break" || name === "down") {
      const colour = colourOf(this.#world ? multiplier(this.#world) : 1);
      say(canvas, { x, y }, `+${details.points}`, name === "down" ? 32 : 20, colour);
    }
    if (name === "gem") say(canvas, { x, y: y - 36 }, `+${details.points}`, 20, "#7dffc0");
    if (name === "gift") {
      const { word, colour } = PICKUPS[details.kind];
      say(canvas, { x, y: y - 62 }, words[word] ?? "", 28, colour, 1.3);
    }
    if (name === "combo")
      say(canvas, { x, y: y + 70 }, `×${details.multiplier}`, 36, colourOf(details.multiplier), 0.9);
    if (name === "alarm" && details.kind === MOTHERSHIP) say(canvas, notice, words.mothership ?? "", 40, "#ff7a8c", 2);
    if (name === "clear") say(canvas, notice, `${words.clear} +${details.points}`, 40, "#7dffc0", 2);
  }

  /**
   * @param {Moment<Space>} moment
   * @param {number} nowMs
   */
  draw(moment, nowMs) {
    const { canvas, view } = this;
    const { world, share } = moment;
    [canvas.width, canvas.height] = [view.width, view.height];
    canvas.begin(nowMs);
    [this.#world, this.#seconds] = [world, this.host.calm() ? 0 : nowMs / 1000];
    const waveTick = world.tick - 1 + share - (world.level - 1) * WAVE_TICKS;
    const waveName = this.words.wave?.replace("{number}", String(world.level)) ?? "";

    this.#drawSky(world.level, waveTick);
    if (world.tick && waveTick < BANNER_TICKS) this.#drawBanner(waveName, waveTick);
    drawGauges(canvas, world, waveName);
    this.#drawPickups(moment);
    this.#drawShots(moment);
    this.#drawThings(world.rocks, share, 62, (rock) => drawRock(canvas, rock, this.#seconds));
    canvas.drawParticles();
    this.#drawSaucers(moment);
    this.#drawWarnings(moment);
    if (!world.ending) this.#drawShip(moment);
  }

  /** @type {(things: number[][], ticks: number, reach: number, draw: (thing: number[]) => void) => void} */
  #drawThings(things, ticks, reach, draw) {
    for (const thing of things) {
      const [x, y, vx, vy] = thing;
      for (const place of this.view.places(x + vx * ticks, y + vy * ticks, reach)) {
        at(this.canvas.pen, place, () => draw(thing));
      }
    }
  }

  /** @type {(wave: number, waveTick: number) => void} */
  #drawSky(wave, waveTick) {
    const { canvas } = this;
    if (wave > 1 && waveTick < FADE_TICKS && skyOf(wave - 1) !== skyOf(wave)) {
      drawSky(canvas, skyOf(wave - 1));
      canvas.pen.globalAlpha = waveTick / FADE_TICKS;
    }
    drawSky(canvas, skyOf(wave));
    canvas.pen.globalAlpha = 1;
    drawStars(canvas, this.#seconds);
  }

  /** @type {(text: string, tick: number) => void} */
  #drawBanner(text, tick) {
    const { pen, width, height } = this.canvas;
    const swell = this.host.calm() ? 0 : Math.max(0, 1 - tick / 12) ** 3;
    pen.globalAlpha = Math.min(1, tick / 6, (BANNER_TICKS - tick) / 20);
    label(pen, text, width / 2, height * 0.34, 72 + 50 * swell, "#ffd23f");
    pen.globalAlpha = 1;
  }

  /** @param {Moment<Space>} moment */
  #drawWarnings({ world, share }) {
    const { canvas, view } = this;
    /** @param {number} ticks */
    const shareWith = (ticks) => Math.min(1, Math.max(0, 1 - (ticks - share) / WARNING_TICKS));
    for (const { due, rock } of world.arrivals) {
      const [x, y, vx, vy, kind] = rock;
      const warning = {
        radius: KINDS[kind].radius / UNIT,
        course: view.course(vx, vy),
        share: shareWith(due + 1 - world.tick),
      };
      at(canvas.pen, view.place(x, y), () => {
        canvas.pen.globalAlpha = 0.55 * warning.share;
        canvas.pen.scale(warning.share, warning.share);
        drawRock(canvas, rock, this.#seconds);
      });
      at(canvas.pen, view.place(x, y), () => drawWarning(canvas, warning));
    }
    for (const { y, vx, age } of world.saucers.filter(({ age }) => age <= 0)) {
      const warning = { radius: 28, course: view.course(vx, 0), share: shareWith(-age) };
      const x = vx > 0 ? SAUCER_WARNING_INSET : WIDTH - SAUCER_WARNING_INSET;
      at(canvas.pen, view.place(x, y), () => drawWarning(canvas, warning));
    }
  }

  /** @param {Moment<Space>} moment */
  #drawPickups({ world, share }) {
    const { canvas } = this;
    this.#drawThings(world.pickups, share, 40, ([, , , , kind, left]) => {
      const age = (kind === GEM ? GEM_TICKS : GIFT_LIFE) - left + share;
      const size = Math.min(1, age / GROW_TICKS, 0.4 + left / DYING_TICKS);
      canvas.pen.globalAlpha = Math.min(1, 0.2 + left / DYING_TICKS);
      canvas.pen.scale(size, size);
      drawPickup(canvas, kind, this.#seconds);
    });
  }

  /**
   * They are taken from the coming tick, so that a press shows at once.
   * @param {Moment<Space>} moment
   */
  #drawShots({ next, share }) {
    const { canvas } = this;
    this.#drawThings(next.shots, share - 1, 20, ([, , vx, vy, left]) => {
      canvas.pen.globalAlpha = Math.min(1, (left + 1 - share) / 4);
      canvas.pen.rotate(this.view.course(vx, vy));
      canvas.pen.scale(Math.min(1, (SHOT_TICKS - left + share) / 3), 1);
      drawShot(canvas, next.weapon);
    });
  }

  /** @param {Moment<Space>} moment */
  #drawSaucers({ world, share }) {
    const { canvas, view } = this;
    for (const saucer of world.saucers.filter(({ age }) => age > 0)) {
      const place = view.place(saucer.x + saucer.vx * share, saucer.y + saucer.vy * share);
      at(canvas.pen, place, () => drawSaucer(canvas, saucer, this.#seconds));
    }
    for (const [x, y, vx, vy] of world.bolts) {
      at(canvas.pen, view.place(x + vx * share, y + vy * share), () => drawBolt(canvas, this.#seconds));
    }
  }

  /** @param {Moment<Space>} moment */
  #drawShip({ world, next: coming, share }) {
    const { canvas, view } = this;
    const { pen } = canvas;
    if (world.away) {
      const left = (world.away - share) / AWAY_TICKS;
      at(pen, view.place(world.x, world.y), () => ring(pen, 30 + 90 * left, 3, `rgb(184 244 255 / ${1 - left})`));
      return;
    }
    const next = coming.away ? world : coming;
    const [across, down] = offset(next.x - world.x, next.y - world.y);
    const turn = wrapped(next.heading - world.heading + HEADINGS / 2, HEADINGS) - HEADINGS / 2;
    const angle = view.angle(world.heading + turn * share);
    const ease = 1 - 0.000001 ** canvas.passed;
    [this.#flame, this.#bank] = [mix(this.#flame, next.burning, ease), mix(this.#bank, turn / 4, ease)];
    const flash = Math.max(0, 1 - (SHOT_TICKS - 1 - (next.shots.at(-1)?.[4] ?? 0) + share) / 3);
    const pose = { angle, bank: this.#bank, flame: this.#flame, flash, weapon: next.weapon, seconds: this.#seconds };
    for (const place of view.places(world.x + across * share, world.y + down * share, 45)) {
      if (next.burning && Math.random() < 50 * canvas.passed) this.#exhaust(place, angle);
      at(pen, place, () => {
        pen.rotate(angle);
        drawSight(pen);
        pen.rotate(-angle);
        pen.globalAlpha = world.safe ? 0.65 + 0.25 * Math.sin(this.#seconds * 14) : 1;
        drawShip(canvas, pose);
        if (world.safe) ring(pen, 38, 2, "#ffffff", Math.min(1, world.safe / AWAY_TICKS));
        if (world.shield) drawShield(canvas, this.#seconds);
      });
    }
  }

  /** @type {(place: { x: number, y: number }, angle: number) => void} */
  #exhaust({ x, y }, angle) {
    const aside = angle + between(-0.3, 0.3);
    this.canvas.add({
      ...{ x: x - 36 * Math.cos(angle), y: y - 36 * Math.sin(angle) },
      ...{ vx: -130 * Math.cos(aside), vy: -130 * Math.sin(aside), colour: "#ffb347", size: 3.5, life: 0.5, drag: 2 },
    });
  }
}
