// The broom race, for the page of a live race, the Verify button and the replay viewer.

export { replays } from "./replay.js";
export { rules as verify } from "./rules/log.js";
export { mount } from "./stage.js";
