// Three scripted deals on the real board: a twin, a shuffle, a twin without help.

import { Board, loadPictures } from "./board.js";
import { Input } from "./input.js";
import { play } from "../../engine/js/sound.js";

const CLOCK_S = 40;

const board = new Board(document.getElementById("board"));
const input = new Input(board, { drop, shuffle });
const deals = JSON.parse(document.getElementById("deals").textContent);
const lessons = document.getElementById("lessons").children;
const pictures = await Promise.all(deals.map(({ links }) => loadPictures(links)));
const levels = JSON.parse(document.getElementById("levels").textContent);
const stats = { level: levels.first, score: 0, lives: 3, twin_chance: levels.chances[levels.first] };
let step = 0;

function teach() {
  input.reset();
  board.showDeal(pictures[step]);
  board.showStats(stats);
  board.say(lessons[step].textContent);
  board.shuffleButton.classList.toggle("hinted", !deals[step].twin);
}

function startClock() {
  board.clock.run(performance.now() + CLOCK_S * 1000, CLOCK_S);
}

function nudge() {
  board.say(lessons[step].dataset.nudge);
}

function drop(slots) {
  const { twin } = deals[step];
  if (twin?.top !== slots.top || twin?.bottom !== slots.bottom) {
    board.wrong(slots, 1000);
    return twin || nudge();
  }
  board.cheer(slots, true);
  stats.score += 100_000 * stats.level++;
  stats.twin_chance = levels.chances[stats.level];
  if (++step < deals.length) {
    teach();
    return startClock();
  }
  board.showStats(stats);
  board.curtain("done").querySelector("button").focus();
}

function shuffle() {
  if (deals[step].twin) return nudge();
  play("shuffle");
  step++;
  teach();
}

teach();
startClock();
board.top[deals[0].twin.top].classList.add("hinted");
board.bottom[deals[0].twin.bottom].classList.add("hinted");
board.element.dataset.state = "playing";
