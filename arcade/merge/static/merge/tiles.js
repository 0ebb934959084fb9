// Draws the tiles, live and in a replay. game.css does the moving.

import { required } from "../fifsite/js/elements.js";
import { DIRECTIONS, differences, EMPTY, isStuck, newCell, SIDE, shift } from "./grid.js";

/** @import { Shift } from "./grid.js" */

const CROWDED = 2; // empty cells
const FIRST_CROWN = 32;

export class Tiles {
  grid = EMPTY;
  /** @type {Map<number, HTMLElement>} */
  #byCell = new Map();
  #root;
  #layer;
  #model;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    this.#layer = required(root, ".merge-tiles");
    this.#model = required(/** @type {HTMLTemplateElement} */ (required(root, "template")).content, ".merge-tile");
  }

  /**
   * Slide to a grid that is one move away, and jump to any other.
   * @param {number[]} grid
   */
  draw(grid) {
    if (!differences(this.grid, grid).length) return;
    for (const move of DIRECTIONS.map((direction) => shift(this.grid, direction))) {
      const cell = move.isBlocked ? null : newCell(move.grid, grid);
      if (cell === null) continue;
      this.slide(move);
      this.add(cell, grid[cell]);
      return;
    }
    const entrance = this.#byCell.size ? "" : "new";
    this.#layer.replaceChildren();
    this.#byCell.clear();
    for (const [cell, tile] of grid.entries()) if (tile) this.#create(cell, tile, entrance);
    this.#note(grid);
  }

  /** @param {Shift} move */
  slide({ direction, grid, trips }) {
    this.#hurry();
    const before = this.#byCell;
    this.#byCell = new Map();
    for (const { from, to, tile } of trips) {
      for (const element of from.flatMap((cell) => before.get(cell) ?? [])) {
        place(element, to);
        if (from.length === 1) this.#byCell.set(to, element);
        else element.classList.add("merge-spent");
      }
      if (from.length === 2) this.#create(to, tile, "merged");
    }
    this.#root.dataset.gaze = direction;
    this.#note(grid);
  }

  /**
   * @param {number} cell
   * @param {number} tile
   */
  add(cell, tile) {
    this.#create(cell, tile, "new");
    this.#note(this.grid.with(cell, tile));
  }

  /** Tiles that are still waiting to appear do so now, so that the next slide has them all. */
  #hurry() {
    for (const spent of this.#layer.querySelectorAll(".merge-spent")) spent.remove();
    for (const animation of this.#layer.getAnimations({ subtree: true })) {
      const delay = animation.effect?.getTiming().delay ?? 0;
      if (Number(animation.currentTime) < delay) animation.currentTime = delay;
    }
  }

  /**
   * @param {number} cell
   * @param {number} tile
   * @param {string} entrance
   */
  #create(cell, tile, entrance) {
    const element = /** @type {HTMLElement} */ (this.#model.cloneNode(true));
    Object.assign(element.dataset, { tile, entrance, digits: String(tile).length });
    required(element, "b").textContent = String(tile);
    place(element, cell);
    this.#layer.append(element);
    this.#byCell.set(cell, element);
  }

  /** @param {number[]} grid */
  #note(grid) {
    this.grid = grid;
    const best = Math.max(FIRST_CROWN, ...grid);
    for (const [cell, element] of this.#byCell) element.classList.toggle("merge-crowned", grid[cell] === best);
    const isCrowded = grid.filter((tile) => !tile).length < CROWDED;
    this.#root.dataset.mood = isStuck(grid) ? "stuck" : isCrowded ? "worried" : "happy";
    for (const [cell, text] of this.#root.querySelectorAll("td").entries()) text.textContent = String(grid[cell] || "");
  }
}

/**
 * @param {HTMLElement} element
 * @param {number} cell
 */
export function place(element, cell) {
  element.style.setProperty("--column", String(cell % SIDE));
  element.style.setProperty("--row", String(Math.floor(cell / SIDE)));
}
