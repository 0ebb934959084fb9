// Steam, smoke, sparks and confetti: bits that fly for a moment and touch nothing.

import { at, disc } from "./brush.js";
import { drawSparkle } from "./matter.js";

/** @import { Pen } from "./brush.js" */
/**
 * @typedef {object} Style
 * @property {"cloud" | "spark" | "chip"} form
 * @property {string[]} colours
 * @property {number} size
 * @property {number} speed
 * @property {number} weight Negative for what rises.
 * @property {number} lifeS
 */

/** @satisfies {Record<string, Style>} */
export const STYLES = {
  steam: { form: "cloud", colours: ["#ffffff", "#e2ecff"], size: 9, speed: 35, weight: -150, lifeS: 0.95 },
  smoke: { form: "cloud", colours: ["#6b6280", "#8d849e"], size: 7, speed: 25, weight: -110, lifeS: 1 },
  ember: { form: "spark", colours: ["#ffd75e", "#ff7a2e"], size: 5, speed: 130, weight: 120, lifeS: 0.6 },
  glint: { form: "spark", colours: ["#fff3a8", "#ffffff"], size: 7, speed: 90, weight: -60, lifeS: 0.5 },
  shard: { form: "chip", colours: ["#66708f", "#e9edf7"], size: 6, speed: 200, weight: 700, lifeS: 0.6 },
  confetti: {
    form: "chip",
    colours: ["#ffd23f", "#ff7aae", "#3ee0d0", "#5ce888", "#ffffff"],
    size: 6,
    speed: 330,
    weight: 420,
    lifeS: 1.4,
  },
};

export class Puffs {
  /** @type {{ style: Style, colour: string, x: number, y: number, vx: number, vy: number, bornS: number }[]} */
  #bits = [];
  #nowS = 0;

  /**
   * @param {Style} style
   * @param {{ x: number, y: number }} place
   * @param {number} count
   */
  add(style, { x, y }, count = 1) {
    for (let n = 0; n < count; n++) {
      const [angle, speed] = [Math.PI * (1.1 + 0.8 * Math.random()), style.speed * (0.3 + 0.7 * Math.random())];
      const colour = style.colours[Math.floor(Math.random() * style.colours.length)];
      this.#bits.push({
        style,
        colour,
        x,
        y,
        vx: speed * Math.cos(angle),
        vy: speed * Math.sin(angle),
        bornS: this.#nowS,
      });
    }
  }

  clear() {
    this.#bits = [];
  }

  /**
   * @param {Pen} pen
   * @param {number} nowS
   */
  draw(pen, nowS) {
    this.#nowS = nowS;
    this.#bits = this.#bits.filter(({ style, bornS }) => nowS - bornS < style.lifeS);
    for (const { style, colour, vx, vy, bornS, ...start } of this.#bits) {
      const [ageS, { size, form }] = [nowS - bornS, style];
      const [x, y, left] = [
        start.x + vx * ageS,
        start.y + (vy + (style.weight * ageS) / 2) * ageS,
        1 - ageS / style.lifeS,
      ];
      pen.globalAlpha = form === "cloud" ? 0.6 * left : Math.min(1, 3 * left);
      pen.fillStyle = colour;
      if (form === "cloud") disc(pen, x, y, size * (1.8 - 1.2 * left), colour);
      else if (form === "spark") drawSparkle(pen, x, y, size * left, colour);
      else
        at(pen, x, y, vx * ageS * 0.1, () => pen.fillRect(-size / 2, 0, size, size * 0.7 * Math.cos(vy + ageS * 12)));
    }
    pen.globalAlpha = 1;
  }
}
