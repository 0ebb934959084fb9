// Builds a level from the seed. The same as levels.py, roll for roll, which explains the method.

import { draw } from "../engine/js/seeds.js";
import { FIRST_RECIPES, recipeOf } from "./recipes.js";
import {
  BALL,
  behind,
  DANGERS,
  DOOR,
  FLOOR,
  floorOf,
  GOLD,
  HERO,
  IMP,
  isGoldCutOff,
  LAVA,
  LEFT,
  OGRE,
  RIGHT,
  ROOMS,
  release,
  roomOf,
  roomsOf,
  sorted,
  WATER,
  WON,
} from "./tower.js";

/** @import { Recipe } from "./recipes.js" */
/** @import { Tower } from "./tower.js" */

const MODULUS = 2 ** 31 - 1;
const LAST_OBVIOUS_LEVEL = 2;
const MAX_DRAFTS = 4;
const ENOUGH_OBSTACLES = 3;
const MAX_LESSON_DRAFTS = 10;
const TRIES_PER_OBSTACLE = 4;
const MAX_PINS = 16;
const CURES = { [LAVA]: [WATER], [OGRE]: [BALL, LAVA], [BALL]: [OGRE], [IMP]: [WATER, WATER, BALL] };

class Dice {
  /**
   * @param {Uint8Array} seed
   * @param {number} level
   */
  constructor(seed, level) {
    this.state = 1 + draw(seed, "level", level, MODULUS - 1);
  }

  /** @param {number} sides */
  roll(sides) {
    this.state = (this.state * 48271) % MODULUS;
    return this.state % sides;
  }

  /**
   * From the first list, unless it is empty.
   * @param {number[]} items
   * @param {number[]} others
   */
  choose(items, others = []) {
    const choices = items.length ? items : others;
    return choices[this.roll(choices.length)];
  }
}

/**
 * @param {Uint8Array} seed
 * @param {number} level
 */
export function build(seed, level) {
  const [dice, recipe, isLesson] = [new Dice(seed, level), recipeOf(level), level <= FIRST_RECIPES.length];
  const drafts = [];
  while (drafts.length < (isLesson ? MAX_LESSON_DRAFTS : MAX_DRAFTS)) {
    const draft = new Draft(dice, recipe);
    draft.addObstacles(isLesson);
    const merit = draft.obstacles - 3 * Number(level > LAST_OBVIOUS_LEVEL && draft.isObvious());
    if (merit >= Math.min(recipe.obstacles, ENOUGH_OBSTACLES)) return draft.finish();
    drafts.push({ merit, draft });
  }
  return drafts.reduce((best, each) => (each.merit > best.merit ? each : best)).draft.finish();
}

class Draft {
  obstacles = 0;
  /** @type {number[]} */
  things = Array(ROOMS).fill(0);
  /** @type {number[]} */
  plan = [];

  /**
   * @param {Dice} dice
   * @param {Recipe} recipe
   */
  constructor(dice, recipe) {
    this.dice = dice;
    this.recipe = recipe;
    const home = 2 + dice.roll(4);
    const hasDoor = dice.roll(4) < recipe.door;
    const goal = hasDoor ? dice.choose([home - 2, home + 2].filter(isInside)) : home;
    const doors = hasDoor ? [3 * Math.min(home, goal) + DOOR] : [];
    this.plan = this.#feed(this.things, home, HERO, Number(dice.roll(4) < recipe.heroUpstairs));
    if (!this.plan.length) this.things[home] = HERO;
    const height = recipe.floors - 1 - Number(recipe.floors > 3 && dice.roll(3) === 0);
    this.plan = unique([...this.plan, ...this.#feed(this.things, goal, GOLD, height), ...doors]);
    for (let n = 1; n < recipe.piles; n++) this.#addPile();
    this.firstPlan = this.plan;
  }

  /** @param {boolean} isLesson */
  addObstacles(isLesson) {
    const { obstacles: wanted, dangers } = this.recipe;
    const firstDangers = isLesson ? dangers.slice(-1) : [OGRE, OGRE, BALL];
    for (let n = 0; n < TRIES_PER_OBSTACLE * wanted; n++) {
      const free = roomsOf(this.plan).filter((room) => !this.things[room]);
      if (this.obstacles === wanted || !free.length) return;
      const danger = this.dice.choose(this.obstacles ? dangers : firstDangers);
      if (this.#addObstacle(this.dice.choose(free), danger)) this.obstacles++;
    }
  }

  isObvious() {
    const { things, plan, firstPlan } = this;
    const taps = plan.filter((pin) => things[roomOf(pin)] === WATER);
    if (wins(things, firstPlan) || wins(things, unique([...taps, ...firstPlan]))) return true;
    const doused = taps.map(behind);
    const barred = roomsOf(plan).filter((room) => things[room] & (doused.includes(room) ? OGRE | BALL : DANGERS));
    const clear = plan.filter((pin) => !barred.includes(roomOf(pin)) && !barred.includes(behind(pin)));
    return !isGoldCutOff({ things, pins: clear, gaps: [] });
  }

  /** @returns {Tower} */
  finish() {
    const gaps = this.#openChutes();
    const pins = this.plan.filter((pin) => !gaps.includes(pin));
    for (let n = Math.min(this.recipe.decoys, MAX_PINS - pins.length); n > 0; n--) {
      pins.push(...this.#addDecoy([...pins, ...gaps]));
    }
    return { things: this.things, pins: sorted(pins), gaps: sorted(gaps) };
  }

  #addPile() {
    for (let n = 0; n < TRIES_PER_OBSTACLE; n++) {
      const things = [...this.things];
      const pins = this.#feed(things, this.dice.choose(roomsOf(this.plan)), GOLD, 1 + this.dice.roll(2));
      if (pins.length && this.#adopt(things, pins)) return;
    }
  }

  /**
   * @param {number} room
   * @param {number} danger
   */
  #addObstacle(room, danger) {
    const things = this.things.with(room, danger);
    if (wins(things, this.plan)) return false;
    const pins = this.#cure(things, room, danger);
    return pins.length > 0 && this.#adopt(things, pins);
  }

  /**
   * @param {number[]} things
   * @param {number} room
   * @param {number} danger
   * @returns {number[]}
   */
  #cure(things, room, danger) {
    const { dice, recipe } = this;
    const drains = pinsUnder(room).filter((pin) => !this.plan.includes(pin));
    const exits = pinsUnder(room).filter((pin) => this.plan.includes(pin));
    if (drains.length && dice.roll(4) < recipe.drain) return [dice.choose(drains), ...exits];
    const cure = dice.choose(CURES[danger].filter((each) => each === WATER || recipe.dangers.includes(each)));
    const pins = this.#feed(things, room, cure, 1 + Number(dice.roll(3) === 0));
    if (!pins.length || cure !== LAVA) return pins;
    const more = this.#cure(things, room, LAVA);
    return more.length ? [...pins, ...more] : [];
  }

  /**
   * @param {number[]} things
   * @param {number} room
   * @param {number} thing
   * @param {number} height
   */
  #feed(things, room, thing, height) {
    /** @type {number[]} */
    const pins = [];
    while (pins.length < height) {
      const ways = this.#pinsOver(room).filter((pin) => !things[roomOf(pin)]);
      if (!ways.length) break;
      const unused = ways.filter((pin) => !this.plan.includes(pin));
      pins.unshift(this.dice.choose(unused, ways));
      room = roomOf(pins[0]);
    }
    if (pins.length) things[room] = thing;
    return pins;
  }

  /**
   * @param {number[]} things
   * @param {number[]} pins
   */
  #adopt(things, pins) {
    for (const place of unique([this.dice.roll(this.plan.length), 0])) {
      const plan = unique(this.plan.toSpliced(place, 0, ...pins));
      if (plan.length >= MAX_PINS - 1 || !wins(things, plan)) continue;
      [this.things, this.plan] = [things, plan];
      return true;
    }
    return false;
  }

  #openChutes() {
    /** @type {number[]} */
    const gaps = [];
    for (const pin of this.plan) {
      const isIdle = pin % 3 !== DOOR && !this.things[roomOf(pin)];
      if (isIdle && this.dice.roll(2) && wins(this.things, this.plan, [...gaps, pin])) gaps.push(pin);
    }
    return gaps;
  }

  /** @param {number[]} ways */
  #addDecoy(ways) {
    const { dice, things, recipe } = this;
    const rooms = roomsOf(ways);
    const inlets = rooms.flatMap((room) => this.#pinsOver(room)).filter((pin) => !rooms.includes(roomOf(pin)));
    const outlets = rooms
      .flatMap(pinsUnder)
      .filter((pin) => !ways.includes(pin) && (!rooms.includes(behind(pin)) || things[roomOf(pin)] > GOLD));
    if (inlets.length && (!outlets.length || dice.roll(2))) {
      const pin = dice.choose(inlets);
      things[roomOf(pin)] = dice.choose(recipe.dangers);
      return [pin];
    }
    if (!outlets.length) return [];
    const holding = outlets.filter((pin) => things[roomOf(pin)]);
    const pin = dice.choose(holding, outlets);
    if (!rooms.includes(behind(pin))) things[behind(pin)] = dice.choose(recipe.dangers);
    return [pin];
  }

  /** @param {number} room */
  #pinsOver(room) {
    if (floorOf(room) + 1 >= this.recipe.floors) return [];
    const pins = [3 * (room + FLOOR - 1) + RIGHT, 3 * (room + FLOOR + 1) + LEFT];
    return pins.filter((pin) => isInside(roomOf(pin) % FLOOR));
  }
}

/** @param {number} x */
const isInside = (x) => x >= 1 && x <= 6;
/** @param {number[]} numbers */
const unique = (numbers) => [...new Set(numbers)];

/** @param {number} room */
function pinsUnder(room) {
  return room < FLOOR ? [] : [3 * room + LEFT, 3 * room + RIGHT].filter((pin) => isInside(behind(pin) % FLOOR));
}

/**
 * @param {number[]} first
 * @param {number[]} plan
 * @param {number[]} openAtFirst
 */
function wins(first, plan, openAtFirst = []) {
  const [things, gaps] = [[...first], [...openAtFirst]];
  for (const pin of plan) {
    gaps.push(pin);
    const { outcome } = release(things, gaps, pin);
    if (outcome) return outcome === WON;
  }
  return false;
}
