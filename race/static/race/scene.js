// The canvas: one moment of a race, drawn from behind the followed wizard.

import { CAVES } from "./art/caves.js";
import { COVE } from "./art/cove.js";
import { WOOD } from "./art/wood.js";
import { placeBolts } from "./bolts.js";
import { Camera } from "./camera.js";
import { showEvent, sprinkle } from "./effects.js";
import { Flyer } from "./flyer.js";
import { drawMarkers } from "./markers.js";
import { clamp } from "./maths.js";
import { drawCues, placeRows } from "./obstacles.js";
import { drawMotes, drawSpeedLines, Particles } from "./particles.js";
import { Picture } from "./picture.js";
import { drawGlitter, drawGround, drawSky, placeProps } from "./scenery.js";
import { drawLanes, LAST_STRETCH, placeBalloons, placeGates } from "./track.js";
import { drawShadows, placeWizards } from "./wizards.js";

/**
 * @typedef {object} Frame What every part of the picture is drawn from.
 * @property {CanvasRenderingContext2D} pen
 * @property {Camera} camera
 * @property {import("./art/nature.js").Theme} theme
 * @property {import("./rules/state.js").Race} race At the coming tick.
 * @property {number} ticks The game's time, with its fraction.
 * @property {number} time In seconds, for what moves even while the game stands still.
 * @property {number} climax From 0 to 1 along the last stretch.
 * @property {Flyer[]} flyers
 * @property {Flyer} followed
 * @property {Record<string, string>} words
 * @property {boolean} isCalm
 * @property {(z: number, draw: () => void) => void} place Draws it later, in order of depth.
 */

export const THEMES = [COVE, WOOD, CAVES];
const [MIN_DENSITY, MAX_DENSITY, MAX_PIXELS] = [0.65, 2, 2_200_000];
// The camera has arrived this many ticks before the start.
const SETTLED_TICKS = 24;

export class Scene {
  camera = new Camera();
  /** @type {import("./targets.js").Mark[]} */
  marks = [];
  /** The share of the screen's pixels that is drawn, along one side. */
  quality = 1;
  /** @type {Flyer[]} */
  #flyers = [];
  #particles = new Particles();
  #time = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Record<string, string>} words
   */
  constructor(canvas, words) {
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    this.words = words;
  }

  /**
   * @param {import("./flyer.js").Moment} moment
   * @param {{ seconds: number, seat: number, isOwn: boolean, aim: number, names: string[], isCalm: boolean,
   *   events: import("./events.js").RaceEvent[] }} view `seconds` since the last frame is Infinity for a cut.
   */
  draw(moment, view) {
    const { pen, camera, words } = this;
    const [{ seconds, isCalm }, race] = [view, moment.after];
    const passed = Number.isFinite(seconds) ? seconds : 0;
    if (!this.#flyers.length) this.#flyers = race.gear.map(({ wizard }, seat) => new Flyer(seat, wizard));
    for (const flyer of this.#flyers) flyer.update(moment, seconds);
    this.#time += passed;

    /** @type {{ z: number, draw: () => void }[]} */
    const things = [];
    const [flyers, followed, ticks] = [this.#flyers, this.#flyers[view.seat], moment.before.tick + moment.part];
    const climax = clamp(1 - (race.course.length / 1000 - followed.z) / LAST_STRETCH);
    const theme = THEMES[race.course.map];
    /** @type {Frame} */
    const frame = {
      pen,
      camera,
      theme,
      race,
      ticks,
      time: this.#time,
      climax,
      flyers,
      followed,
      words,
      isCalm,
      place: (z, draw) => things.push({ z, draw }),
    };

    const particles = this.#particles;
    particles.isCalm = isCalm;
    if (passed === seconds) particles.update(seconds);
    else particles.all = [];
    for (const event of view.events) showEvent(frame, particles, event);
    sprinkle(frame, particles, passed);
    camera.follow(followed, { seconds, climax, isCalm, arrival: 1 + (ticks - race.start + SETTLED_TICKS) / 50 });

    this.#fit();
    camera.tilt(pen, this.#time);
    for (const draw of [drawSky, drawGround, drawLanes, drawGlitter, drawCues, drawShadows]) draw(frame);
    for (const place of [placeProps, placeGates, placeBalloons, placeRows, placeWizards, placeBolts]) place(frame);
    for (const { draw } of things.sort((one, other) => other.z - one.z)) draw();
    particles.draw(frame);
    if (!isCalm) for (const draw of [drawMotes, drawSpeedLines]) draw(frame);
    this.marks = drawMarkers(frame, view);
  }

  /**
   * Pushes a wizard aside for a moment, as if it had bumped into something.
   * @type {(seat: number, metres: number) => void}
   */
  nudge(seat, metres) {
    this.#flyers[seat].x += metres;
  }

  /** Gives the canvas its pixels, and the pen CSS pixels. */
  #fit() {
    const [{ canvas }, { width, height }] = [this.pen, this.camera];
    const best = Math.min(devicePixelRatio, MAX_DENSITY, Math.sqrt(MAX_PIXELS / (width * height)));
    const density = Math.max(this.quality * best, Math.min(best, MIN_DENSITY));
    const [across, down] = [Math.ceil(width * density), Math.ceil(height * density)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    Picture.beginFrame(density);
    this.pen.setTransform(density, 0, 0, density, 0, 0);
  }
}
