// The drawing kit of the action games: a sharp canvas of a fixed size in units, sprites, particles and a shake.

const MAX_DENSITY = 2;
const MAX_PARTICLES = 400;
const LONGEST_FRAME_S = 0.1;

/** @typedef {CanvasRenderingContext2D} Pen */
/**
 * @typedef {object} Particle Its speed is in units a second, and its life in seconds.
 * @property {number} x
 * @property {number} y
 * @property {number} life
 * @property {string} colour
 * @property {number} size
 * @property {number} [vx]
 * @property {number} [vy]
 * @property {number} [gravity]
 * @property {number} [drag] The share of its speed that it loses in a second, roughly.
 * @property {number} [growth] Its size at the end, as a multiple. By default it shrinks away.
 * @property {string} [text] Drawn in place of a dot.
 * @property {(pen: Pen, size: number, age: number) => void} [paint] Likewise, around 0, 0. `age` goes to 1.
 */

/** @type {(from: number, to: number, share: number) => number} */
export const mix = (from, to, share) => from + (to - from) * share;
/** @type {(least: number, most: number) => number} */
export const between = (least, most) => mix(least, most, Math.random());

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {number} size
 * @param {string} colour
 */
export function label(pen, text, x, y, size, colour = "#fff") {
  Object.assign(pen, { font: `700 ${size}px Fredoka, sans-serif`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { lineJoin: "round", lineWidth: size / 4.5, strokeStyle: "#1a1140", fillStyle: colour });
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}

export class Canvas {
  /** @type {(Particle & { age: number })[]} */
  #particles = [];
  /** @type {Map<string, HTMLCanvasElement>} */
  #sprites = new Map();
  #shake = 0;
  #drawnAt = 0;
  #cssWidth = 0;
  /** Pixels in a unit. */
  #scale = 1;
  /** The seconds since the last frame. */
  passed = 0;

  /**
   * The style sheet gives the canvas its shape, and it shows `width` by `height` units.
   * One of the class `wide` shows more to the sides where there is room.
   * @param {HTMLElement} element
   * @param {number} width
   * @param {number} height
   * @param {() => boolean} calm
   */
  constructor(element, width, height, calm) {
    this.element = /** @type {HTMLCanvasElement} */ (element.querySelector("canvas"));
    this.pen = /** @type {Pen} */ (this.element.getContext("2d", { alpha: false }));
    this.width = width;
    this.height = height;
    this.calm = calm;
    new ResizeObserver(([{ contentRect }]) => {
      this.#cssWidth = contentRect.width;
      const across = Math.round((height * contentRect.width) / contentRect.height) || 0;
      if (this.element.matches(".wide")) this.width = Math.max(width, across);
    }).observe(this.element);
  }

  /**
   * Begins a frame, and returns a pen that draws in units.
   * @param {number} nowMs
   */
  begin(nowMs) {
    const { element, pen } = this;
    const pixels = Math.round((this.#cssWidth || this.width) * Math.min(MAX_DENSITY, devicePixelRatio));
    const rows = Math.round((pixels * this.height) / this.width);
    if (pixels !== element.width || rows !== element.height) {
      [element.width, element.height] = [pixels, rows];
      this.#sprites.clear();
    }
    const seconds = (nowMs - this.#drawnAt) / 1000;
    // A replay can jump.
    if (seconds < 0 || seconds > 1) [this.#particles, this.#shake] = [[], 0];
    [this.#drawnAt, this.passed] = [nowMs, Math.min(LONGEST_FRAME_S, Math.max(0, seconds))];
    this.#scale = pixels / this.width;
    this.#shake *= 0.002 ** this.passed;
    const jolt = () => (this.#shake > 0.3 ? Math.round(between(-1, 1) * this.#shake * this.#scale) : 0);
    pen.setTransform(this.#scale, 0, 0, this.#scale, jolt(), jolt());
    return pen;
  }

  /**
   * Draws a picture with its top left corner at x, y. It is painted only once for each name.
   * @param {string} name
   * @param {[x: number, y: number, width: number, height: number]} box
   * @param {(pen: Pen) => void} paint
   */
  sprite(name, [x, y, width, height], paint) {
    let sprite = this.#sprites.get(name);
    if (!sprite) {
      sprite = document.createElement("canvas");
      [sprite.width, sprite.height] = [Math.ceil(width * this.#scale), Math.ceil(height * this.#scale)];
      const pen = /** @type {Pen} */ (sprite.getContext("2d"));
      pen.scale(sprite.width / width, sprite.height / height);
      paint(pen);
      this.#sprites.set(name, sprite);
    }
    this.pen.drawImage(sprite, x, y, width, height);
  }

  /** @param {number} units */
  shake(units) {
    if (!this.calm()) this.#shake = Math.max(this.#shake, units);
  }

  /**
   * With reduced motion or plain graphics only text is kept, since it tells the player something.
   * @param {Particle} particle
   */
  add(particle) {
    const isPlain = this.calm() || document.documentElement.dataset.graphics === "plain";
    if (particle.text || (!isPlain && this.#particles.length < MAX_PARTICLES))
      this.#particles.push({ ...particle, age: 0 });
  }

  /**
   * Particles that fly off in all directions, at up to `speed`.
   * @param {number} count
   * @param {number} speed
   * @param {Particle} particle
   */
  burst(count, speed, particle) {
    for (let n = 0; n < count; n++) {
      const [angle, own] = [between(0, 2 * Math.PI), between(0.3, 1) * speed];
      const [vx, vy] = [(particle.vx ?? 0) + own * Math.cos(angle), (particle.vy ?? 0) + own * Math.sin(angle)];
      this.add({ ...particle, vx, vy, life: particle.life * between(0.6, 1), size: particle.size * between(0.6, 1) });
    }
  }

  drawParticles() {
    const { pen, passed } = this;
    for (const each of this.#particles) {
      const kept = Math.exp(-(each.drag ?? 0) * passed);
      [each.vx, each.vy] = [(each.vx ?? 0) * kept, (each.vy ?? 0) * kept + (each.gravity ?? 0) * passed];
      [each.x, each.y, each.age] = [
        each.x + each.vx * passed,
        each.y + each.vy * passed,
        each.age + passed / each.life,
      ];
    }
    this.#particles = this.#particles.filter(({ age }) => age < 1);
    for (const { x, y, age, size, colour, growth, text, paint } of this.#particles) {
      const now = size * mix(1, growth ?? (text ? 1 : 0.2), age);
      pen.save();
      pen.translate(x, y);
      pen.globalAlpha = Math.min(1, 2 * (1 - age));
      pen.fillStyle = pen.strokeStyle = colour;
      if (text) label(pen, text, 0, 0, now, colour);
      else if (paint) paint(pen, now, age);
      else {
        pen.beginPath();
        pen.arc(0, 0, now, 0, 2 * Math.PI);
        pen.fill();
      }
      pen.restore();
    }
  }
}
