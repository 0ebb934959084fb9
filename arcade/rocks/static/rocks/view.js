// Where the field's points lie on the picture. An upright picture shows the same field, turned by a quarter.

import { HEADINGS, HEIGHT, WIDTH, wrapped } from "./rules/space.js";

export const UNIT = 100;

export class View {
  isUpright = false;

  /** @param {HTMLElement} element */
  constructor(element) {
    new ResizeObserver(([{ contentRect }]) => {
      this.isUpright = contentRect.height > contentRect.width;
    }).observe(element);
  }

  get width() {
    return (this.isUpright ? HEIGHT : WIDTH) / UNIT;
  }

  get height() {
    return (this.isUpright ? WIDTH : HEIGHT) / UNIT;
  }

  /** @type {(x: number, y: number) => { x: number, y: number }} */
  place(x, y) {
    return this.isUpright ? { x: (HEIGHT - y) / UNIT, y: x / UNIT } : { x: x / UNIT, y: y / UNIT };
  }

  /**
   * Each place at which a part of a thing shows, since it may lie across an edge.
   * @param {number} x
   * @param {number} y
   * @param {number} reach In units.
   */
  places(x, y, reach) {
    /** @type {(at: number, size: number) => number[]} */
    const copies = (at, size) => (at < reach ? [at, at + size] : at > size - reach ? [at, at - size] : [at]);
    const at = this.place(wrapped(x, WIDTH), wrapped(y, HEIGHT));
    return copies(at.x, this.width).flatMap((x) => copies(at.y, this.height).map((y) => ({ x, y })));
  }

  /** @param {number} heading */
  angle(heading) {
    return 2 * Math.PI * (heading / HEADINGS + (this.isUpright ? 0.25 : 0));
  }

  /** @type {(vx: number, vy: number) => number} The angle on the picture of a step on the field. */
  course(vx, vy) {
    return Math.atan2(vy, vx) + this.angle(0);
  }

  /** @type {(across: number, down: number) => number} The heading of a step on the picture. */
  heading(across, down) {
    return ((Math.atan2(down, across) - this.angle(0)) * HEADINGS) / (2 * Math.PI);
  }
}
