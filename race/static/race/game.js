// The broom race, for the page of a live race, the Verify button and the replay viewer.

import { rules } from "./rules/log.js";
import { summon } from "./summons.js";

export { replays } from "./replay.js";
export { mount } from "./stage.js";
export const verify = { ...rules, modes: { summon } };
