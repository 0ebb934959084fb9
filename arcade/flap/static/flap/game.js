// Clockwork Cat, as the engine loads it.

import { Buttons } from "../engine/js/action/buttons.js";
import { actionReplays } from "../engine/js/action/replays.js";
import { logRules } from "../engine/js/action/rules.js";
import { rules } from "./rules.js";
import { FlightScene } from "./scene.js";

export { rules };
export const verify = logRules(rules);

/** @type {(element: HTMLElement, host: Omit<Host, "send">) => FlightScene} */
export const scene = (element, host) => new FlightScene(element, host);

/** @param {Replay} game */
export const replays = (game) => actionReplays(game, { rules, scene });

/**
 * The whole field is the button, and holding it is one flap.
 * @param {HTMLElement} element
 */
export function controls(element) {
  element.dataset.control = "1";
  const button = new Buttons(element, { Space: 1, ArrowUp: 1, KeyW: 1, Enter: 1 });
  return {
    peek: () => button.fresh,
    take: () => button.fresh & button.take(),
  };
}
