// A live run: sends the player's moves, and shows whatever the server says came of them.

import { Connection } from "../../fifsite/js/connection.js";
import { Board, loadPictures } from "./board.js";
import { randomBytes } from "./bytes.js";
import { Input } from "./input.js";
import { Mover } from "./mover.js";
import { PowerUps } from "./powerups.js";
import { offerQuit } from "./quit.js";
import { play } from "./sound.js";

const BOOST_S = 10;
const SLOW_PHOTOS_MS = 4000;

const board = new Board(document.getElementById("board"));
const { dataset } = board.element;
const input = new Input(board, { drop: (slots) => mover.drop(slots), shuffle: () => mover.shuffle() });
const powerUps = new PowerUps(board, (type) => mover.send({ type }));
const connection = new Connection(dataset.socket, { message, online });
const mover = new Mover(connection, () => shown);

let shown = null; // the snapshot on screen
let counting = 0;
let drawing = Promise.resolve();

function online(isOnline) {
  board.find("[data-offline]").hidden = isOnline;
  if (dataset.state === "over") return;
  dataset.state = !isOnline ? "offline" : shown ? "playing" : "waiting";
}

function message(content) {
  if (content.type === "refused") return refused(content);
  if (content.type !== "state") return;
  board.find("[data-curtain=boards]").hidden = !content.waits_for_boards;
  if (content.status !== "waiting") {
    content.receivedAt = performance.now();
    drawing = drawing.then(() => draw(content)).catch(reportError);
  } else if (content.waits_for_boards) {
    if (content.coming) loadPictures(content.coming).then(() => connection.send({ type: "ready", bytes: randomBytes() }));
  } else if (content.starts_in_ms === null) {
    connection.send({ type: "ready", bytes: randomBytes() });
  } else {
    countDown(performance.now() + content.starts_in_ms);
  }
}

// Drawn from the server's figure, so every player of a match sees the same numbers.
function countDown(startsAt) {
  clearTimeout(counting);
  const leftMs = startsAt - performance.now();
  const curtain = board.find("[data-curtain=countdown]");
  // Solo starts too soon for a countdown to be of use.
  curtain.hidden = leftMs < (curtain.hidden ? 500 : 0);
  if (curtain.hidden) return;
  curtain.firstElementChild.textContent = Math.ceil(leftMs / 1000);
  play("tick");
  counting = setTimeout(() => countDown(startsAt), (leftMs % 1000) + 1);
}

function refused({ code, message }) {
  if (code === "logged_out" || code === "not_found") {
    board.curtain("refused").querySelector("[data-reason]").textContent = message;
  } else {
    board.say(message);
  }
}

const dealOf = (snapshot) => snapshot && `${snapshot.level}:${snapshot.attempt}:${snapshot.shuffles}`;

async function draw(next) {
  if (next.status === "over") return finish(next);
  const images = dealOf(next) !== dealOf(shown) && (await picturesOf(next));
  if (shown) react(shown, next);
  if (images) {
    mover.forgetShuffle();
    input.reset();
    board.showDeal(images);
  }
  powerUps.show(next);
  board.showStats(next);
  board.clock.run(next.receivedAt + next.remaining_ms, next.clock_s + BOOST_S * next.boosted);
  [shown, mover.sent] = [next, null];
  dataset.turn = next.turn;
  if (dataset.state === "waiting") dataset.state = "playing";
  if (next.coming) loadPictures(next.coming);
}

async function picturesOf({ images, links }) {
  if (images) return loadPictures(images);
  // Photos come from another host. One that never arrives must not hold up the rest of the game.
  const late = new Promise((resolve) => setTimeout(resolve, SLOW_PHOTOS_MS));
  const loaded = await Promise.race([loadPictures(links), late]);
  return loaded ?? links.map((src) => Object.assign(new Image(), { src, alt: "", draggable: false }));
}

function react(before, after) {
  const ownDrop = mover.sent?.type === "drop" && after.turn === before.turn + 1 ? mover.sent : null;
  const sameTry = after.level === before.level && after.attempt === before.attempt;
  if (after.lives < before.lives) board.lostLife(after.lives);
  else if (!sameTry && after.find) board.found(after.find, ownDrop, after.level > before.level);
  else if (after.wrong_drops > before.wrong_drops) board.wrong(ownDrop, after.locked_ms);
  else if (after.shuffles > before.shuffles) play("shuffle");
}

function finish(last) {
  connection.close();
  board.showStats(last);
  if (shown && last.lives < shown.lives) board.lostLife(last.lives);
  else play("over");
  board.curtain("over");
  // The same address shows the result once the run is over.
  setTimeout(() => location.reload(), shown ? 900 : 0);
}

offerQuit(board, () => connection.send({ type: "quit" }));
document.addEventListener("visibilitychange", () => document.hidden || connection.send({ type: "sync" }));
