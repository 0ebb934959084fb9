// Space Rocks, as the engine loads it.

import { actionReplays } from "../engine/js/action/replays.js";
import { logRules } from "../engine/js/action/rules.js";
import { Helm } from "./helm.js";
import { rules } from "./rules/rules.js";
import { SpaceScene } from "./scene.js";

export { rules };
export const verify = logRules(rules);

/** @type {(element: HTMLElement, host: Omit<Host, "send">) => SpaceScene} */
export const scene = (element, host) => new SpaceScene(element, host);

/** @param {Replay} game */
export const replays = (game) => actionReplays(game, { rules, scene });

/** @param {HTMLElement} element */
export const controls = (element) => new Helm(element);
