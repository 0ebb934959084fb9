// Pin Rescue, as the engine loads it.

import { calm } from "../engine/js/effects.js";
import { required } from "../fifsite/js/elements.js";
import { Hud } from "./hud.js";
import { Puller } from "./puller.js";
import { Scene } from "./scene.js";
import { Stage } from "./stage.js";
import { Words } from "./words.js";

/** @import { Attempt } from "./rules.js" */

export { rules as verify } from "./rules.js";

/**
 * @param {HTMLElement} element
 * @param {Host} host
 */
export function mount(element, host) {
  const root = required(element, ".rescue");
  root.classList.add("rescue-live");
  const stage = new Stage(root, host, (pin) => puller.pull(pin));
  /** @type {Puller} */
  const puller = new Puller((attempt) => stage.show(attempt), host.send);
  return {
    /** @param {GameState & Attempt} state */
    show(state) {
      stage.setClock(state.spent_ms, state.receivedAt, state.status === "playing" && !state.outcome);
      puller.show(state);
    },
    stop() {
      stage.stopClock();
      puller.stop();
    },
  };
}

/** @param {HTMLElement} element */
export function replay(element) {
  const root = required(element, ".rescue");
  const hud = new Hud(root, new Words(root));
  /** @type {Attempt} */
  let shown;
  const scene = new Scene(/** @type {HTMLCanvasElement} */ (required(root, "canvas")), {
    calm,
    decided: (outcome) => hud.show(shown, outcome),
  });
  return {
    /** @param {Attempt} attempt */
    show(attempt) {
      shown = attempt;
      scene.show(attempt);
      hud.show(attempt, scene.outcome);
    },
  };
}
