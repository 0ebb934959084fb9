// A live board of Sprint or Snatch: sends the player's drops, and shows whatever the server says came of them.

import { flash } from "../../engine/js/effects.js";
import { showScore } from "../../engine/js/hud.js";
import { Session } from "../../engine/js/session.js";
import { play } from "../../engine/js/sound.js";
import { required } from "../../fifsite/js/elements.js";
import { Board, loadPictures } from "./board.js";
import { Input } from "./input.js";
import { Mover } from "./mover.js";

/** @typedef {{ top: number, bottom: number }} Drop */

const QUICK_MS = 4000;
const SNATCHED = [[0, 0.22, 620, 260, "sawtooth"]];

const element = required(document, "#board");
const board = new Board(element);
const input = new Input(board, { drop: (/** @type {Drop} */ slots) => mover.drop(slots), shuffle() {} });
const session = new Session(element, { show, stop, say, lost: forgetDrop });
const mover = new Mover(session, () => shown);
const streak = element.querySelector("[data-streak]");
const clockS = Number(required(element, "[data-clock-s]").dataset.clockS);

/** @type {GameState | null} */
let shown = null;
let streakTimer = 0;

function forgetDrop() {
  mover.sent = null;
}

function stop() {
  board.clock.stop();
  input.reset();
  [shown, mover.sent] = [null, null];
}

/** @param {string} text */
function say(text) {
  forgetDrop();
  // A drop that came too late has its answer on show already.
  if (element.querySelector("[data-note=taken]:not([hidden])") === null) board.say(text);
}

/** @param {GameState} next */
async function show(next) {
  const isNewDeal = next.deal !== shown?.deal;
  const images = isNewDeal && next.images && (await loadPictures(next.images));
  const sent = /** @type {Drop | null} */ (mover.sent);
  if (shown && next.score > shown.score) found(next, sent);
  else if (shown && next.taken && next.turn > shown.turn) lost(next);
  else if (shown && sent && next.locked_ms > 0) board.wrong(sent, next.locked_ms);
  showScore(element, next.score);
  if (next.status === "over") return play("over");
  if (images) {
    input.reset();
    board.showDeal(images);
  }
  showStreak(next);
  board.clock.run(next.receivedAt + Math.min(next.remaining_ms, next.ends_in_ms ?? Infinity), clockS);
  // A rival's wrong drop also brings a state, which is no answer to a drop on its way.
  if (!next.scores || isNewDeal || next.locked_ms > 0 || next.turn !== shown?.turn) mover.sent = null;
  shown = next;
}

/**
 * @param {string} name
 * @param {GameState} state
 * @param {string} headline
 */
function note(name, { credit }, headline) {
  const line = board.note(name);
  required(line, "b").textContent = headline;
  required(line, "small").textContent = [credit.title, credit.author, credit.licence].filter(Boolean).join(" · ");
}

/** @param {GameState} state */
const takenSlots = ({ taken }) => ({ top: taken.slots[0], bottom: taken.slots[1] });

/**
 * @param {GameState} state
 * @param {Drop | null} sent
 */
function found(state, sent) {
  const { dataset } = required(element, "[data-note=found]");
  board.cheer(state.taken ? takenSlots(state) : sent, false);
  note("found", state, state.taken ? String(dataset.yours) : `+${state.last_find.points}`);
}

/** @param {GameState} state */
function lost(state) {
  const { dataset } = required(element, "[data-note=taken]");
  const name = element.querySelector(`[data-seat="${state.taken.seat}"] .who`)?.textContent;
  board.join(takenSlots(state));
  play(SNATCHED);
  note("taken", state, name ? String(dataset.theirs).replace("{name}", () => name) : String(dataset.nobody));
}

/**
 * The multiplier that a find gets now, and a bar that runs out with it.
 * @param {GameState} state
 */
function showStreak({ multiplier, quick_ms: leftMs }) {
  if (!(streak instanceof HTMLElement)) return;
  const figure = required(streak, "b");
  const write = (/** @type {number} */ times) => {
    figure.textContent = `×${times}`;
    streak.dataset.streak = String(times);
  };
  if (leftMs && multiplier > Number(streak.dataset.streak)) flash(figure, "bump", 350);
  write(leftMs ? multiplier : 1);
  clearTimeout(streakTimer);
  streakTimer = setTimeout(() => write(1), leftMs);
  const frames = [{ scale: `${leftMs / QUICK_MS} 1` }, { scale: "0 1" }];
  required(streak, "i").animate(frames, { duration: leftMs, fill: "forwards" });
}
