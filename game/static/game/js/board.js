// Draws the board. It knows no rules and no socket.

import { Clock } from "../../engine/js/clock.js";
import { celebrate, flash, flyTogether } from "../../engine/js/effects.js";
import { dropCurtain, offerMute, points, showScore } from "../../engine/js/hud.js";
import { play, wake } from "../../engine/js/sound.js";

const SHUFFLE_COST = 1000;
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2, roundingMode: "floor" });

/** Resolves once every picture can be painted, so that both decks appear in the same frame. */
export function loadPictures(links) {
  const load = (src) =>
    new Promise((resolve) => {
      const image = Object.assign(new Image(), { alt: "", draggable: false, decoding: "sync" });
      // Not decode(), which never settles in a hidden tab.
      image.onload = image.onerror = () => resolve(image);
      image.src = src;
    });
  return Promise.all(links.map(load));
}

export class Board {
  constructor(element) {
    this.element = element;
    this.top = [...element.querySelectorAll("[data-deck=top] [data-slot]")];
    this.bottom = [...element.querySelectorAll("[data-deck=bottom] [data-slot]")];
    this.shuffleButton = this.find("[data-shuffle]");
    this.clock = new Clock(this.find(".clock"));
    offerMute(this.find("[data-sound]"));
    wake();
  }

  find(selector) {
    return this.element.querySelector(selector);
  }

  showDeal(images) {
    [...this.top, ...this.bottom].forEach((slot, index) => {
      slot.firstElementChild.replaceChildren(images[index]);
      slot.classList.remove("wrong", "hinted");
    });
  }

  showStats({ level, score, lives, twin_chance }) {
    this.#stat("level").textContent = this.#stat("bank").textContent = level;
    showScore(this.element, score);
    this.#stat("lives").textContent = lives;
    this.#stat("chance").textContent = percent.format(twin_chance);
    const word = this.find("[data-lives-word]");
    word.textContent = lives === 1 ? word.dataset.one : word.dataset.other;
    // The hearts are those of the ticket that is open.
    this.#hearts().forEach((heart, index) => heart.classList.toggle("spent", index > (lives - 1) % 3));
  }

  /** Call before the next deal replaces the found picture. `drop` is absent if another tab found it. */
  found({ points: parts, credit }, drop, levelGrew) {
    const note = this.note("find");
    for (const [name, value] of Object.entries(parts)) {
      note.querySelector(`[data-points=${name}]`).textContent = (name === "total" ? "+" : "") + points(value, 100);
    }
    const penalty = note.querySelector("[data-penalty]");
    const shuffles = parts.shuffles / SHUFFLE_COST;
    penalty.hidden = !shuffles;
    penalty.querySelector("[data-count]").textContent = penalty.dataset[shuffles === 1 ? "one" : "other"].replace("{n}", shuffles);
    const links = { title: credit.source_url, author: credit.author_url, licence: credit.licence_url };
    for (const field of note.querySelectorAll("[data-credit]")) {
      field.textContent = credit[field.dataset.credit];
      field.removeAttribute("href");
      if (links[field.dataset.credit]) field.href = links[field.dataset.credit];
    }
    this.cheer(drop, levelGrew);
    const picture = drop && this.top[drop.top].querySelector("img");
    note.querySelector(".face").replaceChildren(...(picture ? [picture] : []));
  }

  cheer(drop, levelGrew) {
    play("find");
    if (drop) this.join(drop, (spot) => celebrate(this.find(".sparks"), spot));
    flash(this.#stat("score"), "bump", 350);
    if (levelGrew) flash(this.find(".grew"), "shown", 1200);
  }

  /** Copies of the twins fly together, over the next deal. */
  join({ top, bottom }, met = (_spot) => {}) {
    flyTogether(this.find(".sparks"), [this.top[top], this.bottom[bottom]], met);
  }

  wrong(drop, lockedMs) {
    play("wrong");
    const before = this.find("[data-note]:not([hidden])").dataset.note;
    const note = this.note("wrong");
    setTimeout(() => note.hidden || this.note(before === "wrong" ? "hint" : before), lockedMs);
    flash(this.element, "locked", lockedMs);
    for (const slot of drop ? [this.top[drop.top], this.bottom[drop.bottom]] : []) flash(slot, "wrong", lockedMs);
  }

  lostLife(livesLeft) {
    play("life");
    this.note("life");
    flash(this.find(".sparks"), "hurt", 700);
    flash(this.#hearts()[livesLeft % 3], "breaking", 700);
  }

  /** Shows one of the strip's notes, and returns it. */
  note(name) {
    for (const note of this.element.querySelectorAll("[data-note]")) note.hidden = note.dataset.note !== name;
    return this.find(`[data-note=${name}]`);
  }

  say(text) {
    this.note("text").textContent = text;
  }

  curtain(name) {
    this.clock.stop();
    return dropCurtain(this.element, name);
  }

  #stat(name) {
    return this.find(`[data-stat=${name}]`);
  }

  #hearts() {
    return [...this.find(".hearts").children];
  }
}
