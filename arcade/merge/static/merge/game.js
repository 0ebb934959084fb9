// 2048, as the engine loads it.

import { required } from "../fifsite/js/elements.js";
import { listen } from "./controls.js";
import { Mover } from "./mover.js";
import { Stage } from "./stage.js";
import { Tiles } from "./tiles.js";

export { rules as verify } from "./rules.js";

/**
 * @param {HTMLElement} element
 * @param {Host} host
 */
export function mount(element, host) {
  const root = required(element, ".merge");
  root.classList.add("merge-live");
  const mover = new Mover(new Stage(root, host), (message) => host.send(message));
  listen(root, mover);
  return {
    /** @param {GameState & { grid: number[] }} state */
    show: (state) => mover.show(state),
    stop: () => mover.stop(),
  };
}

/** @param {HTMLElement} element */
export function replay(element) {
  const tiles = new Tiles(required(element, ".merge"));
  return {
    /** @param {{ grid: number[] }} state */
    show: (state) => tiles.draw(state.grid),
  };
}
