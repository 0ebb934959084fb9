// Draws the table: who sits where, which hands are left, the aim, and the potato's flight. It knows no socket.

import { calm, flash } from "../engine/js/effects.js";

const FLIGHT_MS = 450;
const SHARDS = 22;

export class Ring {
  aim = null;

  constructor(element, { aimed, isOrdered }) {
    this.isOrdered = isOrdered;
    this.element = element;
    this.aimed = aimed;
    this.seats = [...element.querySelectorAll(".seat")];
    this.hands = [...element.querySelectorAll("[data-hand]")];
    this.potato = element.querySelector(".potato");
    this.pan = this.potato.parentElement;
    this.own = element.querySelector(".seat.own");
    // Everyone sees themselves at the bottom.
    const first = Math.max(0, this.seats.indexOf(this.own));
    this.seats.forEach((seat, n) => seat.style.setProperty("--angle", `${90 + (360 * (n - first)) / this.seats.length}deg`));
    this.hands.forEach((hand, n) => hand.addEventListener("click", () => this.aimAt(n)));
  }

  seatOf(hand) {
    return this.hands[hand].closest(".seat");
  }

  nameOf(hand) {
    return this.seatOf(hand).dataset.name;
  }

  isOwn(hand) {
    return this.seatOf(hand) === this.own;
  }

  aimAt(hand) {
    this.aim = hand;
    this.hands.forEach((each, n) => (each.ariaPressed = n === hand));
    if (hand !== null) this.aimed(this.nameOf(hand));
  }

  /** There is always an aim, so a pass never waits for one. */
  aimNext() {
    if (this.isOrdered) return;
    const from = this.aim ?? this.hands.findIndex((_, n) => this.isOwn(n));
    const round = this.hands.map((_, step) => (from + step + 1) % this.hands.length);
    this.aimAt(round.find((n) => !this.hands[n].disabled) ?? null);
  }

  showOut(out) {
    for (const n of out) {
      this.hands[n].disabled = true;
      this.hands[n].classList.add("out");
    }
    for (const seat of this.seats) seat.classList.toggle("beaten", !seat.querySelector(".hand:not(.out)"));
    if (this.own?.matches(".beaten")) for (const hand of this.hands) hand.disabled = true;
    if (this.aim === null || this.hands[this.aim].disabled) this.aimNext();
  }

  /** `hand` is null for the middle of the table. */
  throwTo(hand, { flies }) {
    const target = hand === null ? this.pan : this.hands[hand];
    if (this.potato.parentElement === target) return;
    const from = this.potato.getBoundingClientRect();
    target.append(this.potato);
    for (const seat of this.seats) seat.classList.toggle("hot", seat.contains(target));
    const to = this.potato.getBoundingClientRect();
    if (!flies || calm() || !from.width || !to.width) return;
    const [x, y] = [from.x - to.x, from.y - to.y];
    this.potato.animate(
      [
        { transform: `translate(${x}px, ${y}px) scale(${from.width / to.width})` },
        { transform: `translate(${x / 2}px, ${y / 2 - 50}px) scale(1.5) rotate(200deg)` },
        { transform: "rotate(360deg)" },
      ],
      { duration: FLIGHT_MS },
    );
  }

  explode(hand, layer) {
    flash(this.element, "shaken", 600);
    if (calm()) return;
    const { x, y, width } = this.hands[hand].getBoundingClientRect();
    const launch = (className, end, duration) => {
      const piece = Object.assign(document.createElement("i"), { className });
      Object.assign(piece.style, { left: `${x + width / 2}px`, top: `${y + width / 2}px` });
      layer.append(piece);
      piece.animate([end], { duration, easing: "cubic-bezier(0.1, 0.8, 0.3, 1)" }).onfinish = () => piece.remove();
    };
    launch("blast", { scale: 9, opacity: 0 }, 1100);
    if (document.documentElement.dataset.graphics === "plain") return;
    for (let n = 0; n < SHARDS; n++) {
      const [angle, reach] = [(2 * Math.PI * n) / SHARDS, 90 + 170 * Math.random()];
      const translate = `${Math.cos(angle) * reach}px ${Math.sin(angle) * reach}px`;
      launch("chip", { translate, rotate: `${900 * Math.random()}deg`, opacity: 0 }, 1400);
    }
  }
}
