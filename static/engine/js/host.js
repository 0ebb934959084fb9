// The play page of a game of scores. It mounts the game's board, and draws the figures around it.

import { required } from "../../fifsite/js/elements.js";
import { Clock } from "./clock.js";
import { calm, flash } from "./effects.js";
import { offerMute, showScore } from "./hud.js";
import { Session } from "./session.js";
import { play, wake } from "./sound.js";

const board = required(document, "#board");
const field = required(board, "[data-module]");
const note = required(board, "[data-note]");
const clock = new Clock(required(board, ".clock"));

/** @type {GameState | null} */
let shown = null;
let longestMs = 1;

/** @type {Host} */
const host = {
  send: (move) => shown !== null && board.dataset.state === "playing" && session.send({ turn: shown.turn, ...move }),
  sound: (notes) => play(notes),
  calm,
};

/** @type {GameModule} */
const { mount } = await import(String(field.dataset.module));
const game = mount(field, host);

/** @param {GameState} state */
function show(state) {
  const endsInMs = state.ends_in_ms;
  if (shown && state.score > shown.score) flash(required(board, "[data-stat=score]"), "bump", 350);
  if (state.turn !== shown?.turn) note.textContent = "";
  if (state.status === "over") play("over");
  shown = state;
  showScore(board, state.score);
  if (typeof endsInMs === "number") {
    longestMs = Math.max(longestMs, endsInMs);
    clock.element.hidden = false;
    clock.run(state.receivedAt + endsInMs, longestMs / 1000);
  }
  // Before the game sees the state, so that it can send its next move at once.
  board.dataset.state = state.status;
  game.show(state);
}

const session = new Session(board, {
  show,
  stop() {
    clock.stop();
    game.stop?.();
  },
  lost: () => game.stop?.(),
  say(text) {
    note.textContent = text;
  },
});

offerMute(required(board, "[data-sound]"));
wake();
