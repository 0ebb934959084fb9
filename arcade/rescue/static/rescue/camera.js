// Fits a tower to the canvas, and keeps the painted masonry for as long as neither changes.

import { frameOf } from "./geometry.js";
import { paintMasonry } from "./masonry.js";

/** @import { Pen } from "./brush.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Tower } from "./tower.js" */

// A small tower is shown larger, but no larger than if it were this high.
const MIN_HEIGHT = 385;
// All but the tallest leave room above them for a flag and a tip.
const SKY = 45;
const MAX_HEIGHT = 480;
const MAX_PIXEL_RATIO = 2;

export class Camera {
  #backdrop = document.createElement("canvas");
  #view = { x: 0, y: 0, width: 1, height: 1 };
  #canvas;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
  }

  /**
   * @param {Tower} tower
   * @param {number} level
   */
  aim(tower, level) {
    const [width, height] = [this.#canvas.clientWidth || 1, this.#canvas.clientHeight || 1];
    const frame = frameOf(tower);
    const tall = Math.max(MIN_HEIGHT, frame.height, Math.min(frame.height + SKY, MAX_HEIGHT));
    const scale = Math.min(width / frame.width, height / tall);
    const spare = height / scale - frame.height;
    this.#view = {
      x: frame.x + (frame.width - width / scale) / 2,
      y: frame.y - spare + Math.min(spare / 6, 30),
      width: width / scale,
      height: height / scale,
    };
    const isPlain = document.documentElement.dataset.graphics === "plain";
    const ratio = Math.min(devicePixelRatio, isPlain ? 1 : MAX_PIXEL_RATIO);
    for (const canvas of [this.#canvas, this.#backdrop]) {
      Object.assign(canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
    }
    paintMasonry(this.#focused(penOf(this.#backdrop)), tower, level, this.#view);
  }

  /** Begins a frame with the masonry, and returns a pen in the tower's units. */
  begin() {
    const pen = penOf(this.#canvas);
    pen.resetTransform();
    pen.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
    pen.drawImage(this.#backdrop, 0, 0);
    return this.#focused(pen);
  }

  /**
   * As CSS, for an element over the canvas.
   * @param {Box} box
   */
  styleOf(box) {
    const { x, y, width, height } = this.#view;
    return {
      left: `${(100 * (box.x - x)) / width}%`,
      top: `${(100 * (box.y - y)) / height}%`,
      width: `${(100 * box.width) / width}%`,
      height: `${(100 * box.height) / height}%`,
    };
  }

  /** @param {Pen} pen */
  #focused(pen) {
    const scale = this.#canvas.width / this.#view.width;
    pen.setTransform(scale, 0, 0, scale, -scale * this.#view.x, -scale * this.#view.y);
    pen.lineJoin = pen.lineCap = "round";
    return pen;
  }
}

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {Pen} */ (canvas.getContext("2d"));
