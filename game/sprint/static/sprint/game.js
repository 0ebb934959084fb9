// Sprint for the Verify button and the replay viewer. Its live board is game/js/twins.js.

import { dealsIn } from "../game/js/one-twin.js";

export { rules as verify } from "./rules.js";

/**
 * @param {HTMLElement} element
 * @param {Replay} game
 */
export const replay = (element, game) => ({ show: dealsIn(element, game.pictures) });
