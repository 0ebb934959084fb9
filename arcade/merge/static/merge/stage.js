// What a live player sees and hears around the tiles: points, sparks, the ladder to 2048, and words for a screen reader.

import { required } from "../fifsite/js/elements.js";
import { SIDE } from "./grid.js";
import * as sounds from "./sounds.js";
import { place, Tiles } from "./tiles.js";

/** @import { Direction, Shift, Trip } from "./grid.js" */

const FIRST_SPARKS = 32;
const FIRST_CHEER = 64;
const GOAL = 2048;
const CHEER_MS = 1500;
const GOAL_CHEER_MS = 2600;
const VECTORS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

export class Stage {
  #best = 0;
  #cheerTimer = 0;
  /** @type {string[]} */
  #news = [];
  #root;
  #host;
  #tiles;
  #effects;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   */
  constructor(root, host) {
    this.#root = root;
    this.#host = host;
    this.#tiles = new Tiles(root);
    this.#effects = required(root, ".merge-effects");
  }

  /** @param {Direction} direction */
  aim(direction) {
    this.#root.dataset.gaze = direction;
    this.#nudge(direction, 4);
  }

  /** @param {Direction} direction */
  block(direction) {
    this.#nudge(direction, 9);
    this.#host.sound(sounds.BLOCKED);
    this.#say([this.#words("blocked")]);
  }

  /** @param {Shift} move */
  slide(move) {
    this.#tiles.slide(move);
    const merges = move.trips.filter(({ from }) => from.length === 2);
    const made = merges.map(({ tile }) => tile);
    this.#host.sound(made.length ? sounds.merges(made) : sounds.SLIDE);
    this.#news = made.length ? [this.#words("made", { tiles: made.join(", ") })] : [];
    for (const trip of merges) this.#reward(trip);
    const record = merges.find(({ tile }) => tile > this.#best && tile === Math.max(...made));
    if (record && record.tile >= FIRST_CHEER) this.#cheer(record);
    this.#climb();
  }

  /**
   * @param {number} cell
   * @param {number} tile
   */
  add(cell, tile) {
    this.#tiles.add(cell, tile);
    const position = { row: Math.floor(cell / SIDE) + 1, column: (cell % SIDE) + 1 };
    this.#say([...this.#news, this.#words("added", { tile, ...position })]);
  }

  /** @param {number[]} grid */
  draw(grid) {
    this.#tiles.draw(grid);
    this.#climb();
  }

  #climb() {
    this.#best = Math.max(...this.#tiles.grid);
    const rungs = [...this.#root.querySelectorAll("li")];
    // Past the goal, the ladder moves up with the player.
    const top = Math.max(GOAL, 2 * this.#best);
    for (const [n, rung] of rungs.toReversed().entries()) {
      const tile = top / 2 ** n;
      rung.textContent = rung.dataset.tile = String(tile);
      rung.classList.toggle("merge-reached", tile <= this.#best);
    }
  }

  /** @param {Trip} trip */
  #reward({ to, tile }) {
    this.#emit("merge-points", to, tile, { text: `+${tile}` });
    if (tile >= FIRST_SPARKS) this.#burst(to, 8, 0.85, () => tile);
  }

  /** @param {Trip} trip */
  #cheer({ to, tile }) {
    const isGoal = tile >= GOAL;
    const cheer = required(this.#root, ".merge-cheer");
    cheer.textContent = this.#words(tile === GOAL ? "won" : "record", { tile });
    cheer.dataset.tile = String(tile);
    cheer.classList.toggle("merge-goal", isGoal);
    cheer.hidden = false;
    clearTimeout(this.#cheerTimer);
    this.#cheerTimer = setTimeout(() => cheer.toggleAttribute("hidden", true), isGoal ? GOAL_CHEER_MS : CHEER_MS);
    this.#news.push(cheer.textContent);
    this.#host.sound(sounds.fanfare(tile));
    this.#burst(to, isGoal ? 70 : 3 * Math.log2(tile), isGoal ? 4 : 2, (n) => 2 ** (3 + (n % 8)));
  }

  /**
   * @param {number} cell
   * @param {number} count
   * @param {number} reach in cells
   * @param {(n: number) => number} colourOf the tile whose colour each spark has
   */
  #burst(cell, count, reach, colourOf) {
    if (document.documentElement.dataset.graphics === "plain") return;
    for (let n = 0; n < count; n++) {
      const distance = reach * (0.55 + 0.45 * Math.random());
      const style = { "--angle": `${(n + Math.random()) / count}turn`, "--reach": distance };
      this.#emit("merge-spark", cell, colourOf(n), { style });
    }
  }

  /**
   * @param {string} className
   * @param {number} cell
   * @param {number} tile
   * @param {{ text?: string, style?: Record<string, string | number> }} details
   */
  #emit(className, cell, tile, { text = "", style = {} }) {
    if (this.#host.calm()) return;
    const element = Object.assign(document.createElement("span"), { className, textContent: text });
    element.dataset.tile = String(tile);
    place(element, cell);
    for (const [name, value] of Object.entries(style)) element.style.setProperty(name, String(value));
    element.onanimationend = () => element.remove();
    this.#effects.append(element);
  }

  /**
   * @param {Direction} direction
   * @param {number} px
   */
  #nudge(direction, px) {
    if (this.#host.calm()) return;
    const pushed = VECTORS[direction].map((part) => `${part * px}px`).join(" ");
    required(this.#root, ".merge-tray").animate({ translate: ["0 0", pushed, "0 0"], offset: [0, 0.25, 1] }, 170);
  }

  /**
   * @param {string} name
   * @param {Record<string, string | number>} values
   */
  #words(name, values = {}) {
    return (this.#root.dataset[name] ?? "").replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
  }

  /** @param {string[]} sentences */
  #say(sentences) {
    required(this.#root, "[aria-live]").textContent = sentences.join(" ");
  }
}
