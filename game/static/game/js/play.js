// A live run: sends the player's moves, and shows whatever the server says came of them.

import { Session } from "../../engine/js/session.js";
import { play } from "../../engine/js/sound.js";
import { Board, loadPictures } from "./board.js";
import { Input } from "./input.js";
import { Mover } from "./mover.js";
import { PowerUps } from "./powerups.js";

const BOOST_S = 10;
const SLOW_PHOTOS_MS = 4000;

const board = new Board(document.getElementById("board"));
const input = new Input(board, { drop: (slots) => mover.drop(slots), shuffle: () => mover.shuffle() });
const powerUps = new PowerUps(board, (type) => mover.send({ type }));
const session = new Session(board.element, { show: draw, stop, say: (text) => board.say(text), load: loadPictures });
const mover = new Mover(session, () => shown);

let shown = null; // the snapshot on screen

// A pause may take back a time-out, so the next state is not compared with this one.
function stop() {
  board.clock.stop();
  mover.forgetShuffle();
  input.reset();
  [shown, mover.sent] = [null, null];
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
  board.showStats(last);
  if (shown && last.lives < shown.lives) board.lostLife(last.lives);
  else play("over");
}
