// Squad March, as the engine loads it.

import { actionReplays } from "../engine/js/action/replays.js";
import { logRules } from "../engine/js/action/rules.js";
import { rules } from "./rules.js";
import { MarchScene } from "./scene.js";

export { controls } from "./controls.js";
export { rules };
export const verify = logRules(rules);

/** @type {(element: HTMLElement, host: Omit<Host, "send">) => MarchScene} */
export const scene = (element, host) => new MarchScene(element, host);

/** @param {Replay} game */
export const replays = (game) => actionReplays(game, { rules, scene });
