// The play page of an action game. It runs the game's rules and its scene, and draws the figures around them.

import { required } from "../../../fifsite/js/elements.js";
import { Clock } from "../clock.js";
import { calm, flash } from "../effects.js";
import { offerMute, showScore } from "../hud.js";
import { Session } from "../session.js";
import { play, wake } from "../sound.js";
import { Runner } from "./runner.js";

const NOTE_MS = 3000;
const SHORTEST_WAIT_MS = 150;
// A quit that was lost or refused would leave the game standing still.
const QUIT_AGAIN_MS = 1500;

const board = required(document, "#board");
const field = required(board, "[data-module]");
const note = required(board, "[data-note]");
const prompt = required(board, "[data-prompt]");
const pauseButton = required(board, "[data-pause]");
const clock = new Clock(required(board, ".clock"));

/** @type {ActionModule} */
const { rules, scene: sceneIn, controls } = await import(String(field.dataset.module));
const scene = sceneIn(field, { sound: (notes) => play(notes), calm });
const runner = new Runner(rules, controls(field), {
  send: (message) => session.send(message),
  emit: (name, details) => scene.hear(name, details),
});

let [score, longestMs, noteTimer, quitAt] = [0, 1, 0, 0];
/** @type {(() => void) | null} What a press does while the game stands still. */
let goOn = null;
/** @type {(() => void) | null} */
let quit = null;

/**
 * @param {"start" | "paused" | "ready" | ""} name
 * @param {(() => void) | null} action
 */
function ask(name, action = null) {
  if (prompt.dataset.prompt !== name) prompt.dataset.prompt = name;
  goOn = action;
}

/** @param {GameState} state */
function show(state) {
  runner.hear(state);
  pauseButton.hidden = !state.pauses || state.is_paused || state.status === "over";
  if (state.is_paused) ask("paused", () => session.send({ type: "resume", turn: state.turn }));
  else if (goOn) ask("");
  if (state.status === "over") play("over");
  if (typeof state.ends_in_ms === "number") {
    longestMs = Math.max(longestMs, state.ends_in_ms);
    clock.element.hidden = false;
    clock.run(runner.endsAt, longestMs / 1000);
  }
}

/** @type {Session} */
const session = new Session(board, {
  show,
  stop() {
    clock.stop();
    runner.stop();
  },
  lost: () => runner.sendAgain(),
  say(text) {
    note.textContent = text;
    clearTimeout(noteTimer);
    noteTimer = setTimeout(() => note.replaceChildren(), NOTE_MS);
  },
  begin: (ready) => ask("start", ready),
  quit(send) {
    runner.windDown();
    quit = send;
  },
});

function pause() {
  if (pauseButton.hidden || !session.send({ type: "pause", turn: runner.turn })) return;
  pauseButton.hidden = true;
  runner.stop();
}

/** @param {Event} event */
function press(event) {
  if (!goOn || (event.target instanceof Element && event.target.closest(".hud, dialog"))) return;
  goOn();
  ask("");
}

function frame() {
  const now = performance.now();
  const moment = runner.frame(now);
  scene.draw(moment, now);
  if (moment.world.score !== score) {
    if (moment.world.score > score) flash(required(board, "[data-stat=score]"), "bump", 350);
    score = moment.world.score;
    showScore(board, score);
  }
  if (!goOn) ask(runner.waitMs(now) > SHORTEST_WAIT_MS ? "ready" : "");
  if (quit && runner.hasWoundDown && now >= quitAt) {
    quit();
    quitAt = now + QUIT_AGAIN_MS;
  }
  requestAnimationFrame(frame);
}

field.addEventListener("pointerdown", press);
addEventListener("keydown", (event) => {
  if (event.repeat || event.altKey || event.ctrlKey || event.metaKey || ["Tab", "Shift"].includes(event.key)) return;
  if (goOn) press(event);
  else if (event.code === "KeyP") pause();
});
pauseButton.addEventListener("click", pause);
// A button that kept the focus after a click would take the game's Space and Enter.
required(board, ".hud").addEventListener("click", ({ target, detail }) => {
  if (detail && target instanceof Element) target.closest("button")?.blur();
});
document.addEventListener("visibilitychange", () => document.hidden && pause());
offerMute(required(board, "[data-sound]"));
wake();
frame();
