// Where a wizard is drawn: it moves smoothly between ticks, lanes and corrections.

import { CRUISING_HEIGHT, laneX } from "./camera.js";
import { clamp, ease, lerp } from "./maths.js";
import { AIR_TICKS } from "./rules/actions.js";
import { FRESH, TICK_MS } from "./rules/state.js";

/** @import { Race } from "./rules/state.js" */
/** @typedef {{ before: Race, after: Race, part: number }} Moment */

const [JUMP_HEIGHT, DIVE_DEPTH] = [2.1, 1.15];
// In metres. A correction that is larger is not eased.
const MAX_EASED = 30;
const TRAIL_LENGTH = 11;

export class Flyer {
  x = 0;
  y = CRUISING_HEIGHT;
  z = 0;
  /** In metres a second. */
  sideways = 0;
  upwards = 0;
  speed = 0;
  /** Its speed, with the course's as 1. */
  pace = 0;
  /** From 0 to 1, as they show. */
  shield = 0;
  blaze = 0;
  /** These count down from 1. */
  tumble = 0;
  twirl = 0;
  casting = 0;
  /** The side to which it last cast, as −1 or 1. */
  castSide = 1;
  state = FRESH;
  /** @type {number[][]} Where it has been, the latest first. */
  trail = [];
  #ticks = 0;

  /**
   * @param {number} seat
   * @param {number} kind
   */
  constructor(seat, kind) {
    this.seat = seat;
    this.kind = kind;
  }

  /**
   * Lane and height follow the coming tick, so that an input shows in the next frame.
   * @param {Moment} moment
   * @param {number} seconds Infinity to go there at once.
   */
  update({ before, after, part }, seconds) {
    const [was, me] = [before.wizards[this.seat], after.wizards[this.seat]];
    const [x, y, isCut] = [this.x, this.y, seconds === Infinity];
    const arc = me.air ? Math.sin((Math.PI * (Math.abs(me.air) + 0.5 - part)) / (AIR_TICKS + 1)) ** 0.55 : 0;
    this.state = me;
    this.x = ease(x, laneX(me.lane), 17, seconds);
    this.y = ease(y, CRUISING_HEIGHT + arc * (me.air > 0 ? JUMP_HEIGHT : -DIVE_DEPTH), 26, seconds);
    if (seconds) {
      this.sideways = ease(this.sideways, (this.x - x) / seconds, 22, seconds);
      this.upwards = ease(this.upwards, (this.y - y) / seconds, 18, seconds);
    }
    this.pace = ease(this.pace, me.speed / after.course.speed, 10, seconds);
    this.shield = ease(this.shield, me.shield ? 1 : 0, 24, seconds);
    this.blaze = ease(this.blaze, me.boost ? 1 : me.surge || me.ability ? 0.55 : 0, 9, seconds);
    this.tumble = clamp(this.tumble - seconds / 0.6);
    this.twirl = clamp(this.twirl - seconds / 0.45);
    this.casting = clamp(this.casting - seconds / 0.45);

    const ticks = before.tick + (after === before ? 0 : part);
    const z = lerp(was.z, me.z, part) / 1000;
    const expected = this.z + ((ticks - this.#ticks) * (me.z - was.z)) / 1000;
    [this.#ticks, this.speed] = [ticks, me.speed / TICK_MS];
    // The rules stop at the end, but the wizards glide on.
    if (before.ending && !isCut) this.z += seconds * Math.min(this.speed, 12);
    else this.z = Math.abs(z - expected) > MAX_EASED ? z : ease(expected, z, 9, seconds);
    this.#leaveTrail(isCut);
  }

  /** @param {boolean} isCut */
  #leaveTrail(isCut) {
    if (isCut) this.trail = [];
    if (this.z - (this.trail[0]?.[2] ?? -Infinity) > 0.4) this.trail.unshift([this.x, this.y, this.z]);
    while (this.z - this.trail[this.trail.length - 1][2] > TRAIL_LENGTH) this.trail.pop();
  }
}
