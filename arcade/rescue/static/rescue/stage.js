// Joins what a live player sees, hears and presses.

import { required } from "../fifsite/js/elements.js";
import { Controls } from "./controls.js";
import { HURRY_MS, Hud } from "./hud.js";
import { keyOf, Scene } from "./scene.js";
import { timeLimitMs } from "./scoring.js";
import { pointedPin, solve } from "./solver.js";
import * as sounds from "./sounds.js";
import { afterPulls, pull } from "./tower.js";
import { Words } from "./words.js";

/** @import { Attempt } from "./rules.js" */
/** @import { Tower } from "./tower.js" */

// The search for a way to win waits until what was pulled has fallen.
const SEARCH_AFTER_MS = 900;

export class Stage {
  /** @type {Attempt | null} */
  #attempt = null;
  #clock = { spentMs: 0, sinceMs: 0, isRunning: false };
  #tickedS = 0;
  #search = 0;
  #root;
  #host;
  #words;
  #hud;
  #scene;
  #controls;

  /**
   * @param {HTMLElement} root
   * @param {Host} host
   * @param {(pin: number) => void} press
   */
  constructor(root, host, press) {
    this.#root = root;
    this.#host = host;
    this.#words = new Words(root);
    this.#hud = new Hud(root, this.#words);
    this.#scene = new Scene(/** @type {HTMLCanvasElement} */ (required(root, "canvas")), {
      calm: host.calm,
      framed: () => this.#controls.place(),
      drawn: () => this.#showTime(),
      landed: (kind) => host.sound(sounds.LANDINGS[kind]),
      reacted: ({ needs }) => host.sound(sounds.REACTIONS[needs] ?? []),
      decided: (outcome) => this.#decide(outcome),
    });
    this.#controls = new Controls(required(root, ".rescue-pins"), this.#scene, this.#words, press);
  }

  /**
   * @param {number} spentMs Of the attempt's time.
   * @param {number} sinceMs When that was so, on the scale of performance.now().
   * @param {boolean} isRunning
   */
  setClock(spentMs, sinceMs, isRunning) {
    this.#clock = { spentMs, sinceMs, isRunning };
  }

  stopClock() {
    this.setClock(this.#spentMs(), 0, false);
  }

  /** @param {Attempt} attempt */
  show(attempt) {
    const [last, { first, pulled, level }] = [this.#attempt, attempt];
    this.#attempt = attempt;
    if (!last || keyOf(last) !== keyOf(attempt)) this.#begin(attempt);
    else if (pulled.length > last.pulled.length) this.#announcePull(attempt);
    const { tower, outcome } = afterPulls(first, pulled);
    clearTimeout(this.#search);
    if (pulled.length && !outcome && !attempt.outcome)
      this.#search = setTimeout(() => this.#warnIfHopeless(tower), SEARCH_AFTER_MS);
    this.#scene.marks.pointed = pulled.length || attempt.outcome ? -1 : pointedPin(first, level);
    this.#scene.show(attempt);
    this.#controls.update(tower);
    this.#hud.show(attempt, this.#scene.outcome);
    required(this.#root, ".rescue-gaps").textContent = this.#words.gaps(tower).join(" ");
  }

  /** @param {Attempt} attempt */
  #begin({ first, level, hearts, is_retry }) {
    const tip = this.#words.get(`tip${level}`);
    this.#hud.showTip(tip);
    this.#controls.begin(first);
    this.#host.sound(sounds.NEW_LEVEL);
    this.#say(`${this.#words.get(is_retry ? "again" : "begun", { level, hearts, pins: first.pins.length })} ${tip}`);
    if (!this.#host.calm()) required(this.#root, "canvas").animate({ translate: ["0 3%", "0 0"] }, 140);
  }

  /** @param {Attempt} attempt */
  #announcePull({ first, pulled }) {
    this.#host.sound(sounds.PULL);
    this.#say(this.#words.fall(pull(afterPulls(first, pulled.slice(0, -1)).tower, pulled[pulled.length - 1])));
  }

  /** @param {Tower} tower */
  #warnIfHopeless(tower) {
    if (solve(tower) !== null) return;
    this.#hud.showTip(this.#words.get("hopeless"));
    this.#say(this.#words.get("hopeless"));
  }

  /** @param {string} outcome */
  #decide(outcome) {
    this.#host.sound(sounds.OUTCOMES[outcome]);
    this.#say(this.#words.get(outcome));
    if (this.#attempt) this.#hud.show(this.#attempt, outcome);
  }

  #spentMs() {
    const { spentMs, sinceMs, isRunning } = this.#clock;
    return spentMs + (isRunning ? performance.now() - sinceMs : 0);
  }

  #showTime() {
    if (!this.#attempt) return;
    const spentMs = this.#spentMs();
    const leftMs = timeLimitMs(this.#attempt.level) - spentMs;
    this.#hud.showTime(this.#attempt, spentMs);
    const wasHurried = this.#scene.marks.isHurried;
    this.#scene.marks.isHurried = this.#clock.isRunning && leftMs < HURRY_MS;
    const seconds = Math.ceil(leftMs / 1000);
    if (!this.#scene.marks.isHurried || seconds === this.#tickedS || seconds < 1) return;
    this.#tickedS = seconds;
    this.#host.sound(sounds.TICK);
    if (!wasHurried) this.#say(this.#words.get("seconds", { seconds }));
  }

  /** @param {string} text */
  #say(text) {
    required(this.#root, "[aria-live]").textContent = text;
  }
}
