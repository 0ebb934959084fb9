// A live table: sends the holder's moves, and shows whatever the server says came of everyone's.

import { Connection } from "../fifsite/js/connection.js";
import { moveOn } from "../fifsite/js/live.js";
import { Board, loadPictures } from "../game/js/board.js";
import { Pause } from "../engine/js/countdown.js";
import { flash } from "../engine/js/effects.js";
import { Input } from "../game/js/input.js";
import { keyOf } from "../game/js/keys.js";
import { Mover } from "../game/js/mover.js";
import { play } from "../engine/js/sound.js";
import { Ring } from "./ring.js";

const SYNC_AFTER_MS = 3000;
const RESULT_AFTER_MS = 2500;
const NEXT_AIM_KEY = "x";

const board = new Board(document.getElementById("board"));
const { dataset } = board.element;
const ring = new Ring(board.find(".felt"), {
  aimed: (name) => (board.find("[data-aim]").textContent = name),
  isOrdered: "ordered" in dataset,
});
const pause = new Pause(board.element);
const input = new Input(board, {
  drop: (slots) => mover.drop({ ...slots, to: ring.aim }),
  shuffle: () => shown.deal && mover.shuffle(),
});
const connection = new Connection(dataset.socket, { message, online });
const mover = new Mover(connection, () => shown);
const percent = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 2, roundingMode: "floor" });

let shown = null; // the snapshot on screen
let wonAt = null;
let drawing = Promise.resolve();

function online(isOnline) {
  board.find("[data-offline]").hidden = isOnline;
  if (!isOnline) mover.sent = null;
  if (dataset.state !== "over") dataset.state = !isOnline ? "offline" : stateOf(shown);
}

const stateOf = (snapshot) => (snapshot?.paused ? "paused" : snapshot?.deal ? "playing" : "waiting");

function message(content) {
  if (content.type === "state") {
    content.receivedAt = performance.now();
    drawing = drawing.then(() => draw(content)).catch(reportError);
  } else if (content.code === "logged_out" || content.code === "not_found") {
    board.curtain("refused").querySelector("[data-reason]").textContent = content.message;
  } else if (content.type === "refused") {
    mover.sent = null;
    board.say(content.message);
  }
}

async function draw(next) {
  const before = shown ?? next;
  const isNewDeal = next.deal !== shown?.deal;
  const images = isNewDeal && next.deal && (await loadPictures(next.images ?? next.links));
  const hasPassed = next.passes > before.passes;
  if (mover.sent?.type === "drop" && next.turn > before.turn && !hasPassed && !isNewDeal) board.wrong(mover.sent, next.locked_ms);
  if (isNewDeal) {
    mover.forgetShuffle();
    input.reset();
    board.showDeal(images || Array(12).fill(""));
    board.note(images ? "hint" : "idle");
  }
  // First, since on a phone this moves the seats, which the flight and the blast are measured from.
  board.element.classList.toggle("holding", Boolean(next.deal));
  if (next.out.length > before.out.length) explode(next.out.at(-1));
  else if (hasPassed && before.deal) play("find");
  else if (next.deal && isNewDeal && before.deal) play("shuffle");
  else if (next.holder !== before.holder && next.holder !== null) play(next.deal ? "wrong" : "pick");
  if (next.deal && !before.deal && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  ring.showOut(next.out);
  if (ring.isOrdered) ring.aimAt(next.to ?? null);
  if (next.coming) loadPictures(next.coming).then(() => connection.send({ type: "ready" }));
  ring.throwTo(next.holder, { flies: shown && next.out.length === before.out.length });
  describe(next, before);
  if (next.turn > before.turn || next.paused) mover.sent = null;
  if (next.paused) pause.show(next.lands_in_ms ? next.receivedAt + next.lands_in_ms : null);
  else pause.hide();
  shown = next;
  dataset.turn = next.turn;
  if (next.winner !== null) wonAt ??= performance.now();
  if (next.is_over) finish();
  else if (dataset.state !== "offline") dataset.state = stateOf(next);
}

function explode(hand) {
  play("life");
  ring.explode(hand, board.find(".sparks"));
  if (ring.isOwn(hand)) flash(board.find(".sparks"), "hurt", 700);
}

function describe(next, before) {
  const status = board.find("[data-stat=status]");
  const isFinal = ring.hands.length - next.out.length === 2;
  const isOver = next.is_over || next.winner !== null;
  dataset.stage = isOver ? "ended" : next.is_paused ? "paused" : isFinal ? "final" : "playing";
  status.textContent = status.dataset[dataset.stage];
  board.find("[data-stat=level]").textContent = next.level;
  board.find("[data-stat=chance]").textContent = percent.format(next.twin_chance);
  board.find("[data-stat=limit]").textContent = next.limit_ms / 1000;
  const isBeaten = Boolean(ring.own?.matches(".beaten"));
  board.element.classList.toggle("watching", !ring.own || isBeaten);
  [board.find("[data-tip]").hidden, board.find("[data-beaten]").hidden] = [isBeaten, !isBeaten];
  const isResting = next.is_paused && !next.waits_for_boards;
  [board.find("[data-resting]").hidden, board.find("[data-fuse]").hidden] = [!isResting, isResting];
  if (isResting) board.find("[data-tip]").hidden = board.find("[data-beaten]").hidden = true;
  if (board.find("[data-pause]")) {
    board.find("[data-pause]").hidden = next.is_paused || Boolean(next.waits_for_boards);
    board.find("[data-resume]").hidden = !isResting;
  }
  const found = board.find("[data-found]");
  if (next.found) {
    found.textContent = [next.found.title, next.found.author].filter(Boolean).join(" · ");
    found.href = next.found.source_url;
  }
  found.hidden = next.holder === null || (!next.found && found.hidden);
  if (shown && next.turn === before.turn && next.holder === before.holder && next.waits_for_boards === before.waits_for_boards && !next.is_over) return;
  const call = board.find("[data-call]");
  const [phrase, name] = headline(next, before);
  call.textContent = call.dataset[phrase].replace("{name}", () => name);
}

function headline({ winner, is_over, is_paused, waits_for_boards, holder, out }, before) {
  if (winner !== null) return ["won", ring.seats[winner].dataset.name];
  if (is_over) return ["void"];
  if (waits_for_boards) return ["boards"];
  if (is_paused) return ["paused"];
  if (holder !== null) return [ring.isOwn(holder) ? "yours" : "theirs", ring.nameOf(holder)];
  if (out.length === before.out.length) return ["soon"];
  return [ring.isOwn(out.at(-1)) ? "ownBurnt" : "burnt", ring.nameOf(out.at(-1))];
}

function finish() {
  connection.close();
  dataset.state = "over";
  // The same address shows the result, once the last explosion has been seen.
  setTimeout(moveOn, wonAt ? wonAt + RESULT_AFTER_MS - performance.now() : 0);
}

// The potato reddens with the time that it has burnt, which everyone knows. What is left, nobody does.
setInterval(() => {
  if (!shown || shown.paused || dataset.state === "over") return;
  const sinceMs = performance.now() - shown.receivedAt;
  const seconds = shown.holder === null && !shown.is_paused && !shown.waits_for_boards && !wonAt && Math.ceil((shown.lands_in_ms - sinceMs) / 1000);
  const count = board.find("[data-count]");
  const text = seconds > 0 ? String(seconds) : "";
  if (text && count.textContent !== text) play("tick");
  count.textContent = text;
  const heat = shown.holder === null ? 0 : 1 + Math.floor((4 * (shown.burnt_ms + sinceMs)) / shown.limit_ms);
  dataset.heat = Math.min(3, heat);
}, 200);

// A lost broadcast costs no more than this.
setInterval(() => shown && performance.now() - shown.receivedAt > SYNC_AFTER_MS && connection.send({ type: "sync" }), 1000);

// After Input's own listener, so a key that the player has given to the board stays the board's.
addEventListener("keydown", (event) => {
  const { defaultPrevented, ctrlKey, metaKey, altKey } = event;
  if (keyOf(event) === NEXT_AIM_KEY && !(defaultPrevented || ctrlKey || metaKey || altKey)) ring.aimNext();
});
document.addEventListener("visibilitychange", () => document.hidden || connection.send({ type: "sync" }));
