// All that a player, a spectator and a replay have in common: the picture, the figures over it, and whom they follow.

import { required } from "../fifsite/js/elements.js";
import { Events } from "./events.js";
import { Hud } from "./hud.js";
import { wordsIn } from "./page.js";
import { listRivals } from "./roster.js";
import { placesNow } from "./rules/log.js";
import { Scene } from "./scene.js";

/** @import { Race } from "./rules/state.js" */

// The camera stays on a leader who has been passed by less than this many millimetres.
const LEAD_TO_CUT = 6000;

export class View {
  /** @type {number | null} The seat of the player at this screen. */
  own = null;
  /** The seat that the camera follows. */
  seat = -1;
  #events = new Events();
  #isListed = false;

  /**
   * @param {HTMLElement} field
   * @param {{ names: string[], calm: () => boolean, changed?: () => void, first?: number }} options `first` is the seat to follow until another is chosen.
   */
  constructor(field, { names, calm, changed, first = -1 }) {
    this.field = field;
    this.names = names;
    this.calm = calm;
    this.first = first;
    this.words = wordsIn(field);
    this.scene = new Scene(/** @type {HTMLCanvasElement} */ (required(field, "canvas")), this.words);
    this.hud = new Hud(field, this.words, calm);
    this.choice = /** @type {HTMLSelectElement | null} */ (field.querySelector("[data-follow]"));
    this.choice?.addEventListener("change", () => changed?.());
    const measure = () =>
      Object.assign(this.scene.camera, { width: field.clientWidth || 1, height: field.clientHeight || 1 });
    measure();
    new ResizeObserver(() => measure() && changed?.()).observe(field);
  }

  /**
   * Returns what has just happened to the followed wizard.
   * @param {import("./flyer.js").Moment} moment
   * @param {Race} confirmed
   * @param {number} seconds Since the last frame. Infinity after a leap in time.
   */
  draw(moment, confirmed, seconds, aim = -1) {
    const race = moment.after;
    this.introduce(race);
    const seat = this.own ?? this.#chosen(race);
    if (seconds === Infinity) this.#events.forget();
    const events = this.#events.since(race);
    const view = { seat, aim, events, isOwn: this.own !== null, names: this.names, isCalm: this.calm() };
    this.scene.draw(moment, { ...view, seconds: this.seat < 0 ? Infinity : seconds });
    this.seat = seat;
    this.hud.show(race, confirmed, view);
    const own = events.filter((event) => event.seat === seat);
    for (const event of own) this.hud.tell(event, race.gear[seat].wizard);
    return own;
  }

  /**
   * Names the wizards and lists them, once.
   * @param {Race} race
   */
  introduce(race) {
    if (this.#isListed) return;
    this.#isListed = true;
    this.names = race.gear.map(({ wizard }, seat) => this.names[seat] || this.words[`wizard${wizard}`]);
    this.choice?.append(...this.names.map((name, seat) => new Option(name, String(seat), false, seat === this.first)));
    listRivals(this.field, race, this);
  }

  /** @param {Race} race */
  #chosen(race) {
    if (this.choice?.value) return Number(this.choice.value);
    const leader = placesNow(race).indexOf(1);
    const [first, followed] = [race.wizards[leader], race.wizards[this.seat]];
    return followed && !followed.left && !first.timeMs && first.z - followed.z < LEAD_TO_CUT ? this.seat : leader;
  }
}
