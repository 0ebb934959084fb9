// Turns presses into moves. A slide shows at once, but the next has to wait for the server's new tile.

import { newCell, shift } from "./grid.js";

/** @import { Direction, Shift } from "./grid.js" */
/**
 * @typedef {object} Display
 * @property {(direction: Direction) => void} aim A press was taken, though it may have to wait.
 * @property {(direction: Direction) => void} block
 * @property {(move: Shift) => void} slide
 * @property {(cell: number, tile: number) => void} add
 * @property {(grid: number[]) => void} draw
 */

// A socket allows 15 messages a second, pings included.
const SEND_GAP_MS = 75;
const REPEAT_GAP_MS = 150;
// Any more, and the grid would go on moving long after the player has stopped.
const MAX_QUEUED = 3;

export class Mover {
  /** @type {{ grid: number[], turn: number } | null} */
  #known = null;
  /** @type {Shift | null} */
  #unanswered = null;
  /** @type {Direction[]} */
  #queue = [];
  #sentAt = -Infinity;
  #timer = 0;
  #display;
  #send;

  /**
   * @param {Display} display
   * @param {(message: { type: Direction, turn: number }) => boolean} send
   */
  constructor(display, send) {
    this.#display = display;
    this.#send = send;
  }

  /** @param {Direction} direction */
  press(direction) {
    if (!this.#known || this.#queue.length >= MAX_QUEUED) return;
    this.#display.aim(direction);
    this.#queue.push(direction);
    this.#next();
  }

  /**
   * A held key queues nothing, so the grid stops when it is let go.
   * @param {Direction} direction
   */
  repeat(direction) {
    if (!this.#known || this.#unanswered || performance.now() < this.#sentAt + REPEAT_GAP_MS) return;
    if (!shift(this.#known.grid, direction).isBlocked) this.press(direction);
  }

  /** @param {{ grid: number[], turn: number, status: string }} state */
  show({ grid, turn, status }) {
    const cell = this.#unanswered && newCell(this.#unanswered.grid, grid);
    const queue = cell === null ? [] : this.#queue;
    this.stop();
    if (cell === null) this.#display.draw(grid);
    else this.#display.add(cell, grid[cell]);
    if (status !== "playing") return;
    this.#known = { grid, turn };
    this.#queue = queue;
    this.#next();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#known = this.#unanswered = null;
    this.#queue = [];
  }

  #next() {
    while (this.#known && !this.#unanswered) {
      const direction = this.#queue.shift();
      if (!direction) return;
      const move = shift(this.#known.grid, direction);
      if (move.isBlocked) this.#display.block(direction);
      else this.#play(move, this.#known);
    }
  }

  /**
   * @param {Shift} move
   * @param {{ grid: number[], turn: number }} known
   */
  #play(move, known) {
    this.#unanswered = move;
    this.#display.slide(move);
    const send = () => {
      this.#sentAt = performance.now();
      if (!this.#send({ type: move.direction, turn: known.turn })) this.show({ ...known, status: "playing" });
    };
    const waitMs = this.#sentAt + SEND_GAP_MS - performance.now();
    if (waitMs > 0) this.#timer = setTimeout(send, waitMs);
    else send();
  }
}
