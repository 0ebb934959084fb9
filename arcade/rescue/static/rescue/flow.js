// Acts out one pull: things fall along their route, seek each other out, and react in the rules' order.

import { FIGURES, LIQUIDS, STEP_S } from "./bodies.js";
import { bottomOf } from "./geometry.js";
import { BALL, behind, FLOOR, GOLD, HERO, IMP, LAVA, OGRE, STONE, WATER, WON } from "./tower.js";

/** @import { Body } from "./bodies.js" */
/** @import { Fall, Reaction } from "./tower.js" */
/**
 * @typedef {object} Audience
 * @property {(kind: number) => void} landed
 * @property {(reaction: Reaction) => void} reacted
 * @property {(body: Body) => void} vanished
 */

// After this, whatever is still on its way is put where the rules say.
const PATIENCE_S = 1.8;
// A moment for the pin to slide out, and for those behind it to see each other.
const GASP_S = 0.2;
const SEEK_SPEED = 230;
// Of two that are to meet, the earlier in this list goes to the other.
const SEEKERS = [LAVA, WATER, OGRE, IMP, BALL, HERO];

export class Flow {
  ageS = 0;
  hasBegun = false;
  isDone = false;
  #hasLanded = false;
  #begunReactions = 0;
  /** @type {Body[]} */
  #moving = [];

  /**
   * @param {number} pin
   * @param {Fall} fall
   * @param {Audience} audience
   */
  constructor(pin, fall, audience) {
    this.pin = pin;
    this.fall = fall;
    this.audience = audience;
    // The ground floor counts as one room, since doors may join it up.
    this.rooms = [fall.source, ...fall.route.map(behind)].map((room) => (room < FLOOR ? 0 : room));
  }

  /** Whether the outcome can be seen by now. */
  get isDecided() {
    return this.fall.outcome === "stuck" ? this.isDone : this.#begunReactions === this.fall.reactions.length;
  }

  /** @param {Body[]} bodies */
  begin(bodies) {
    this.hasBegun = true;
    this.#moving = bodies.filter(({ room }) => room === this.fall.source);
    for (const body of this.#moving) body.route = this.fall.route;
  }

  /**
   * Returns the bodies that are used up.
   * @param {Body[]} bodies
   */
  step(bodies) {
    const { room, reactions, outcome } = this.fall;
    this.ageS += STEP_S;
    const isLate = this.ageS > PATIENCE_S;
    if (isLate) this.#hurry();
    this.#land();
    const here = bodies.filter((body) => body.room === room);
    const next = reactions[this.#begunReactions];
    if (next && (isLate || (this.ageS > GASP_S && bringTogether(here, next.needs)))) {
      this.#begunReactions++;
      this.audience.reacted(next);
    }
    // The last of the gold stays in a heap around the hero.
    const kept = outcome === WON ? GOLD : 0;
    const doomed = reactions.slice(0, this.#begunReactions).reduce((all, { removes = 0 }) => all | removes, 0) & ~kept;
    const victims = here.filter(({ kind }) => kind & doomed);
    const isMoving = this.#moving.some(({ route }) => route.length);
    this.isDone = !next && !victims.length && !isMoving;
    return victims.filter((body) => (isLate || isDue(body)) && this.#useUp(body));
  }

  #land() {
    const first = this.#hasLanded ? null : this.#moving.find(({ route, stayS }) => !route.length && stayS > 0.12);
    if (!first) return;
    this.#hasLanded = true;
    if (this.fall.route.length) this.audience.landed(first.kind);
  }

  #hurry() {
    const { room } = this.fall;
    const { x, y } = bottomOf(room);
    for (const body of this.#moving.filter(({ route }) => route.length)) {
      Object.assign(body, { room, route: [], x: x + 40 * (body.quirk - 0.5), y: y - 60 });
    }
  }

  /**
   * Returns false for a drop of lava that lives on as a stone.
   * @param {Body} body
   */
  #useUp(body) {
    this.audience.vanished(body);
    if (body.kind !== LAVA || body.quirk > 0.4) return true;
    Object.assign(body, { kind: STONE, radius: 6, stayS: 0 });
    return false;
  }
}

/** @param {Body} body */
const isDue = ({ kind, stayS }) => kind & FIGURES || (stayS > 0.2 && Math.random() < 10 * STEP_S);

/**
 * Moves two kinds of thing towards each other. Returns true once they touch.
 * @param {Body[]} here
 * @param {number} kinds
 */
function bringTogether(here, kinds) {
  const seeker = SEEKERS.find((kind) => kind & kinds) ?? 0;
  const seekers = here.filter(({ kind }) => kind === seeker);
  const sought = here.filter(({ kind }) => kind === kinds - seeker);
  if (!sought.length) return false;
  const goal = sought.reduce((sum, { x }) => sum + x, 0) / sought.length;
  const hasLanded = sought.some(({ stayS }) => stayS > 0.3);
  for (const body of seekers) {
    if (sought.some(({ x, y, radius }) => Math.hypot(x - body.x, y - body.y) < radius + body.radius + 3)) {
      if (body.kind !== HERO) body.vx = 0;
      return true;
    }
    const speed = Math.sign(goal - body.x) * SEEK_SPEED;
    if (hasLanded && body.stayS > 0.15) body.vx += (speed - body.vx) * (body.kind & LIQUIDS ? 0.05 : 0.25);
  }
  return false;
}
