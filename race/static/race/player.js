// A player's side of the stage: their controls, their buttons and their lessons.

import { Buttons } from "./buttons.js";
import { Coach } from "./coach.js";
import { Controls } from "./controls.js";
import { Inputs } from "./inputs.js";
import { SOUNDS } from "./sounds.js";
import { bestSlot, pointedAt, rivalsInRange } from "./targets.js";

/** @import { Race } from "./rules/state.js" */

// In pixels from the middle of a rival.
const TAP_REACH = 75;
const NUDGE = 0.55;

export class Player {
  /** @type {Race | null} */
  #race = null;

  /**
   * @param {import("./view.js").View} view
   * @param {TickedHost<Race>} host
   * @param {number} seat
   */
  constructor(view, { predictor, sound, calm }, seat) {
    this.view = view;
    this.seat = seat;
    this.sound = sound;
    this.buttons = new Buttons(view.field, view.words, calm);
    this.coach = new Coach(view.field);
    this.inputs = new Inputs(
      (input) => predictor.play(input),
      (action, foul) => this.#answer(action, foul),
    );
    this.controls = new Controls(view.field, (action, point) => this.#act(action, point));
  }

  /**
   * The rival that a spell would go to, or −1.
   * @param {Race} race
   * @param {import("./controls.js").Point | null} point
   */
  aim(race, point = this.controls.pointer) {
    const inRange = rivalsInRange(race, this.seat);
    const marks = this.view.scene.marks.filter(({ seat }) => inRange.includes(seat));
    return point && marks.length ? pointedAt(marks, point) : (inRange[0] ?? -1);
  }

  /** @param {Race} race */
  show(race) {
    if (race === this.#race) return;
    this.#race = race;
    this.buttons.show(race, this.seat);
    this.coach.show(race, this.seat);
  }

  /** @type {import("./controls.js").Act} */
  #act(action, point) {
    const [race, now] = [this.#race, performance.now()];
    if (!race) return;
    if (action === "tap") {
      const target = point ? pointedAt(this.view.scene.marks, point, TAP_REACH) : -1;
      if (target < 0) return;
      const slot = bestSlot(race, this.seat, target);
      this.inputs.add(`cast${slot + 1}`, { type: "cast", slot, target }, now);
    } else if (action === "cast1" || action === "cast2") {
      this.inputs.add(
        action,
        { type: "cast", slot: Number(action === "cast2"), target: this.aim(race, point ?? null) },
        now,
      );
    } else {
      this.inputs.add(action, { type: action }, now);
    }
  }

  /** @type {(action: string, foul: string) => void} */
  #answer(action, foul) {
    const { hud, scene, words } = this.view;
    if (!foul) {
      this.coach.notice(action);
      if (action === "left" || action === "right") this.sound(SOUNDS[action]);
    } else if (["blocked", "cooldown", "out_of_range"].includes(foul)) {
      this.sound(SOUNDS.refused);
      this.buttons.refuse(action);
      if (foul === "blocked") scene.nudge(this.seat, action === "left" ? -NUDGE : NUDGE);
      if (foul === "out_of_range") hud.shout(words.noTarget, "quiet");
    }
  }
}
