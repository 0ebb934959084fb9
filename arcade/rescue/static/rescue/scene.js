// The moving picture of an attempt, on a canvas. Live play and replays both use it.

import { Camera } from "./camera.js";
import { drawBeaten, drawCast } from "./cast.js";
import { hollowOf, placeOf } from "./geometry.js";
import { drawHand, drawPin } from "./pins.js";
import { Puffs, STYLES } from "./puffs.js";
import { BALL, GOLD, HERO, IMP, LAVA, OGRE, WATER, WON } from "./tower.js";
import { World } from "./world.js";

/** @import { Body } from "./bodies.js" */
/** @import { Attempt } from "./rules.js" */
/** @import { Reaction } from "./tower.js" */
/**
 * @typedef {object} Listener
 * @property {() => boolean} calm
 * @property {() => void} [framed] The tower is new, or has a new size.
 * @property {() => void} [drawn]
 * @property {(kind: number) => void} [landed]
 * @property {(reaction: Reaction) => void} [reacted]
 * @property {(outcome: string) => void} [decided]
 */

const MAX_FRAME_S = 0.1;
const STILL_FRAME_MS = 250;

/**
 * Tells attempts apart, since the next try at a level has one heart fewer.
 * @param {Attempt} attempt
 */
export const keyOf = ({ level, hearts, outcome }) => `${level}:${hearts + Number(Boolean(outcome) && outcome !== WON)}`;

export class Scene {
  /** What the player's controls add to the picture. */
  marks = { letters: /** @type {Map<number, string>} */ (new Map()), lit: -1, pointed: -1, isHurried: false };
  /** Empty until it can be seen. */
  outcome = "";
  /** @type {{ attempt: Attempt, world: World, hollow: Path2D } | null} */
  #shown = null;
  /** @type {Map<number, number>} When each pin came out. */
  #pulledS = new Map();
  /** @type {Map<Body, number>} When each monster was beaten. */
  #beatenS = new Map();
  #puffs = new Puffs();
  #hasSack = false;
  #isSkipping = false;
  #nowS = 0;
  #drawnMs = -Infinity;
  #canvas;
  #listener;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Listener} listener
   */
  constructor(canvas, listener) {
    this.#canvas = canvas;
    this.#listener = listener;
    this.camera = new Camera(canvas);
    new ResizeObserver(() => this.#frame()).observe(canvas);
    requestAnimationFrame((ms) => this.#loop(ms));
  }

  /**
   * Animates the pulls that are new, or begins afresh if the attempt does not follow from the last.
   * @param {Attempt} attempt
   */
  show(attempt) {
    const last = this.#shown;
    const follows =
      last &&
      keyOf(last.attempt) === keyOf(attempt) &&
      (!last.attempt.outcome || attempt.outcome) &&
      last.world.pulled.every((pin, n) => pin === attempt.pulled[n]);
    const shown = follows ? Object.assign(last, { attempt }) : this.#begin(attempt);
    for (const pin of attempt.pulled.slice(shown.world.pulled.length)) {
      shown.world.pull(pin);
      this.#pulledS.set(pin, this.#nowS);
    }
    this.#isSkipping = !follows;
    if (!follows || this.#listener.calm()) this.#skip(shown.world);
    this.#isSkipping = false;
    if (!follows) this.#frame();
    this.redraw();
  }

  /** With reduced motion, the picture is drawn only now and then, or after this. */
  redraw() {
    this.#drawnMs = -Infinity;
  }

  /** @param {Attempt} attempt */
  #begin(attempt) {
    const world = new World(attempt.first, {
      landed: (kind) => this.#isSkipping || this.#listener.landed?.(kind),
      reacted: (reaction) => this.#react(reaction),
      vanished: (body) => this.#vanish(body),
    });
    [this.outcome, this.#hasSack] = ["", false];
    this.#pulledS.clear();
    this.#shown = { attempt, world, hollow: hollowOf(attempt.first) };
    return this.#shown;
  }

  /** @param {World} world */
  #skip(world) {
    world.settle();
    this.#puffs.clear();
    this.#beatenS.clear();
    for (const pin of world.pulled) this.#pulledS.set(pin, -Infinity);
  }

  #frame() {
    if (!this.#shown) return;
    this.camera.aim(this.#shown.attempt.first, this.#shown.attempt.level);
    this.#listener.framed?.();
    this.#draw();
  }

  /** @param {number} ms */
  #loop(ms) {
    requestAnimationFrame((next) => this.#loop(next));
    const isCalm = this.#listener.calm();
    if (!this.#shown || (isCalm && ms - this.#drawnMs < STILL_FRAME_MS)) return;
    const seconds = Math.min(MAX_FRAME_S, Math.max(0, ms / 1000 - this.#nowS));
    [this.#nowS, this.#drawnMs] = [ms / 1000, ms];
    const { world, attempt } = this.#shown;
    world.run(seconds);
    const outcome = attempt.outcome === "late" ? "late" : world.outcome;
    if (outcome && !this.outcome) this.#decide(outcome);
    if (this.outcome === "burnt" && Math.random() < 14 * seconds) this.#puffOverHero(STYLES.smoke, 1);
    this.#draw();
    this.#listener.drawn?.();
  }

  #draw() {
    if (!this.#shown) return;
    const { attempt, world, hollow } = this.#shown;
    const { letters, lit, pointed, isHurried } = this.marks;
    const [pen, { pins }] = [this.camera.begin(), attempt.first];
    const timeS = this.#listener.calm() ? 0 : this.#nowS;
    drawCast(pen, { bodies: world.bodies, outcome: this.outcome, hasSack: this.#hasSack, isHurried }, hollow, timeS);
    for (const pin of pins) {
      const pulledS = this.#pulledS.get(pin);
      const outS = pulledS === undefined ? null : this.#nowS - pulledS;
      drawPin(pen, placeOf(pin, pins), { letter: letters.get(pin) ?? "", isLit: pin === lit, outS });
    }
    for (const [monster, beatenS] of this.#beatenS) drawBeaten(pen, monster, this.#nowS - beatenS);
    this.#puffs.draw(pen, this.#nowS);
    if (pointed >= 0) drawHand(pen, placeOf(pointed, pins).ring, timeS);
  }

  /** @param {Reaction} reaction */
  #react(reaction) {
    this.#hasSack ||= reaction.needs === (HERO | GOLD);
    if (this.#isSkipping) return;
    this.#listener.reacted?.(reaction);
    if (reaction.outcome || reaction.needs & BALL) this.#shake();
  }

  /** @param {Body} body */
  #vanish(body) {
    if (body.kind & (WATER | LAVA) && body.quirk < 0.6) this.#puffs.add(STYLES.steam, body);
    if (body.kind === GOLD) this.#puffs.add(this.outcome === "melted" ? STYLES.ember : STYLES.glint, body, 2);
    if (body.kind === BALL) this.#puffs.add(STYLES.shard, body, 16);
    if (!(body.kind & (OGRE | IMP))) return;
    this.#beatenS.set(body, this.#nowS);
    this.#puffs.add(STYLES.smoke, body, 10);
    this.#puffs.add(STYLES.ember, body, 10);
  }

  /** @param {string} outcome */
  #decide(outcome) {
    this.outcome = outcome;
    if (outcome === WON) this.#puffOverHero(STYLES.confetti, 70);
    if (outcome === "burnt") this.#puffOverHero(STYLES.ember, 24);
    this.#listener.decided?.(outcome);
  }

  /**
   * @param {import("./puffs.js").Style} style
   * @param {number} count
   */
  #puffOverHero(style, count) {
    const hero = this.#shown?.world.bodies.find(({ kind }) => kind === HERO);
    if (!hero || this.#listener.calm() || document.documentElement.dataset.graphics === "plain") return;
    this.#puffs.add(style, { x: hero.x, y: hero.y - 36 }, count);
  }

  #shake() {
    if (!this.#listener.calm())
      this.#canvas.animate({ translate: ["0 0", "-4px 3px", "4px 0", "-2px 2px", "0 0"] }, 220);
  }
}
