// Turns drags, taps and keys into two calls: drop({top, bottom}) and shuffle().

import { keyOf } from "./keys.js";
import { play } from "../../engine/js/sound.js";

const DRAG_PX = 8;

export class Input {
  #picked = null;
  #press = null;

  constructor(board, { drop, shuffle }) {
    this.board = board;
    this.drop = drop;
    this.shuffle = shuffle;
    for (const slot of [...board.top, ...board.bottom]) {
      slot.addEventListener("pointerdown", (event) => this.#down(slot, event));
      slot.addEventListener("pointermove", (event) => this.#move(event));
      slot.addEventListener("pointerup", (event) => this.#up(event));
      slot.addEventListener("pointercancel", ({ pointerId }) => pointerId === this.#press?.id && this.#release());
      slot.addEventListener("contextmenu", (event) => event.preventDefault());
      // Enter and assistive technology click without a pointer.
      slot.addEventListener("click", ({ detail, pointerType }) => !detail && !pointerType && this.#pick(slot));
    }
    board.shuffleButton?.addEventListener("click", () => this.#active && shuffle());
    // A button that kept the focus after a click would take the next Space for itself.
    board.element.addEventListener("mousedown", (event) => event.target.closest("button") && event.preventDefault());
    addEventListener("keydown", (event) => this.#key(event));
    addEventListener("keyup", (event) => event.key === " " && board.element.isConnected && this.#spaceShuffles(event) && event.preventDefault());
  }

  /** Forgets a half-made move, which would mean something else on a new deal. */
  reset() {
    this.#release();
    this.#select(null);
  }

  get #active() {
    return this.board.element.dataset.state === "playing";
  }

  #opposite(slot) {
    return this.board.top.includes(slot) ? this.board.bottom : this.board.top;
  }

  #select(slot) {
    if (this.#picked) this.#picked.ariaPressed = "false";
    this.#picked = slot;
    if (slot) slot.ariaPressed = "true";
  }

  #pick(slot) {
    if (!this.#active) return;
    if (this.#opposite(slot).includes(this.#picked)) return this.#pair(slot, this.#picked);
    this.#select(slot === this.#picked ? null : slot);
    play("pick");
  }

  #pair(one, other) {
    const [top, bottom] = this.board.top.includes(one) ? [one, other] : [other, one];
    this.#select(null);
    this.drop({ top: Number(top.dataset.slot), bottom: Number(bottom.dataset.slot) });
  }

  #down(slot, event) {
    if (!this.#active || event.button !== 0) return;
    // Two thumbs: the first is often still down when the second lands.
    if (this.#press && !this.#press.dragging) this.#pick(this.#press.slot);
    this.#release();
    this.#press = { slot, id: event.pointerId, x: event.clientX, y: event.clientY, dragging: false, target: null };
    slot.setPointerCapture(event.pointerId);
  }

  #move({ pointerId, clientX: x, clientY: y }) {
    const press = this.#press;
    if (press?.id !== pointerId) return;
    if (!press.dragging && Math.hypot(x - press.x, y - press.y) < DRAG_PX) return;
    press.dragging = true;
    press.slot.classList.add("dragged");
    press.slot.firstElementChild.style.translate = `${x - press.x}px ${y - press.y}px`;
    press.target?.classList.remove("target");
    press.target = this.#opposite(press.slot).find((slot) => covers(slot, x, y));
    press.target?.classList.add("target");
  }

  #up(event) {
    if (this.#press?.id !== event.pointerId) return;
    this.#move(event);
    const { slot, target } = this.#press;
    this.#release();
    if (target && this.#active) this.#pair(slot, target);
    // A hurried tap slides a little, and is still a tap.
    else if (covers(slot, event.clientX, event.clientY)) this.#pick(slot);
  }

  #release() {
    if (!this.#press) return;
    const { slot, target } = this.#press;
    slot.classList.remove("dragged");
    slot.firstElementChild.style.translate = "";
    target?.classList.remove("target");
    this.#press = null;
  }

  #spaceShuffles({ target }) {
    return this.board.element.dataset.shuffleKey === " " && !target.closest("a, button:not([data-slot])");
  }

  #key(event) {
    if (!this.#active || event.ctrlKey || event.metaKey || event.altKey) return;
    const { topKeys, bottomKeys, shuffleKey } = this.board.element.dataset;
    const key = keyOf(event);
    const slot = this.board.top[[...topKeys].indexOf(key)] ?? this.board.bottom[[...bottomKeys].indexOf(key)];
    if (key.startsWith("arrow")) this.#moveFocus(key.slice(5));
    else if (key === "escape") this.reset();
    else if (slot) event.repeat || this.#pick(slot);
    else if (key === " " ? this.#spaceShuffles(event) : key === shuffleKey) event.repeat || this.shuffle();
    else return;
    event.preventDefault();
  }

  #moveFocus(direction) {
    const slots = [...this.board.top, ...this.board.bottom];
    const columns = Number(getComputedStyle(this.board.element).getPropertyValue("--columns"));
    const from = slots.indexOf(document.activeElement);
    const step = { left: -1, right: 1, up: -columns, down: columns }[direction];
    (from < 0 ? this.board.bottom[0] : slots.at((from + step) % slots.length)).focus();
  }
}

function covers(slot, x, y) {
  const { left, right, top, bottom } = slot.getBoundingClientRect();
  return x >= left && x <= right && y >= top && y <= bottom;
}
