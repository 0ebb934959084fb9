// The board's sentences, which come translated in its data attributes, and the tower in words for a screen reader.

import { behind, DOOR, FLOOR, floorOf, KINDS, roomOf, roomsOf } from "./tower.js";

/** @import { Fall, Tower } from "./tower.js" */

const NAMES = ["hero", "gold", "lava", "water", "stone", "ogre", "ball", "imp"];

export class Words {
  #dataset;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#dataset = root.dataset;
  }

  /**
   * @param {string} name
   * @param {Record<string, string | number>} values
   */
  get(name, values = {}) {
    return (this.#dataset[name] ?? "").replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
  }

  /**
   * @param {Tower} tower
   * @param {number} pin
   * @param {string} letter
   */
  pin(tower, pin, letter) {
    const [from, to] = [roomOf(pin), behind(pin)].map((room) => this.#room(tower, room));
    return this.get(pin % 3 === DOOR ? "door" : "hatch", { letter, from, to });
  }

  /**
   * A sentence for each way that has no pin.
   * @param {Tower} tower
   */
  gaps(tower) {
    return tower.gaps.map((gap) =>
      this.get("gap", { from: this.#room(tower, roomOf(gap)), to: this.#room(tower, behind(gap)) }),
    );
  }

  /** @param {Fall & { tower: Tower }} fall */
  fall({ tower, room }) {
    return this.get("now", { room: this.#room(tower, room) });
  }

  /**
   * Rooms are numbered in reading order.
   * @param {Tower} tower
   * @param {number} room
   */
  #room({ things, pins, gaps }, room) {
    const rooms = roomsOf([...pins, ...gaps]).sort((a, b) => floorOf(b) - floorOf(a) || a - b);
    let hall = room;
    while (hall < FLOOR && gaps.includes(3 * (hall - 2) + DOOR)) hall -= 2;
    const held = NAMES.filter((_, n) => things[hall] & KINDS[n]).map((name) => this.get(name));
    return this.get("room", { number: rooms.indexOf(room) + 1, things: held.join(", ") || this.get("empty") });
  }
}
