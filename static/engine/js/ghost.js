// Runs a ghost along the track, with the scores that it had at each moment of the game's time.

import { required } from "../../fifsite/js/elements.js";
import { show } from "../../rooms/js/standings.js";

const EVERY_MS = 200;

/** @type {{ at_ms: number, score: number }[]} */
const timeline = JSON.parse(required(document, "#timeline").textContent);
const board = required(document, "#board");
let startedAt = Infinity;

document.addEventListener("board:state", ({ detail }) => {
  startedAt = detail.receivedAt - detail.at_ms;
});

setInterval(() => {
  if (board.dataset.state !== "playing") return;
  const turn = timeline.findLastIndex(({ at_ms }) => at_ms <= performance.now() - startedAt);
  if (turn >= 0) show([{ seat: 1, turn, score: timeline[turn].score, playing: turn < timeline.length - 1 }]);
}, EVERY_MS);
