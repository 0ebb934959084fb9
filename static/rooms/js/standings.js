// Keeps a match's standings current, and in the order of who is winning.

import { flash } from "../../engine/js/effects.js";
import { points } from "../../engine/js/hud.js";
import { play } from "../../engine/js/sound.js";

const PASSED = [[0, 0.3, 520, 240, "triangle"]];
const sides = new WeakMap();
let list = null;
// The end that was last heard of, which may be newer than a stage that was on its way then.
let endsAt = null;
const figure = (row, name) => row.querySelector(`[data-figure=${name}]`);
// A race brings ten states a second, and even writing the same text would restyle the page.
const write = (element, text) => element && element.textContent !== String(text) && element.replaceChildren(text);
const compare = ({ dataset: a }, { dataset: b }) => (b.lives > 0) - (a.lives > 0) || b.score - a.score;

function update({ seat, turn, score, lives = 0, playing }) {
  const row = list.querySelector(`[data-seat="${seat}"]`);
  if (turn < Number(row.dataset.turn)) return;
  Object.assign(row.dataset, { turn, score, lives });
  row.classList.toggle("stopped", !playing);
  write(figure(row, "score"), points(score, Number(list.dataset.scale)));
  write(figure(row, "lives"), lives);
}

function rank() {
  const rows = [...list.children].sort(compare);
  for (const row of rows) write(figure(row, "rank"), 1 + rows.findIndex((other) => !compare(other, row)));
  if (rows.some((row, place) => row !== list.children[place])) list.append(...rows);
  // Without a goal, the leader runs a little short of the track's end.
  const length = Number(list.dataset.goal) || 1.1 * Math.max(1, ...rows.map(({ dataset }) => dataset.score));
  for (const row of rows) row.style.setProperty("--at", row.dataset.score / length);
  rows.forEach((row) => row.classList.toggle("rival", row === rows.find((each) => !each.matches(".own"))));
  noteOvertaking(rows);
}

// Drawing level is neither, so it counts the rivals who are clearly ahead and clearly behind.
function noteOvertaking(rows) {
  const own = list.closest("#board") && list.querySelector(".own");
  for (const row of own ? rows : []) {
    const [before, side] = [sides.get(row), Math.sign(compare(own, row))];
    if (side) sides.set(row, side);
    if (!side || !before || side === before) continue;
    flash(list, side < 0 ? "passing" : "passed", 1100);
    play(side < 0 ? "boost" : PASSED);
  }
}

/** For lines that do not come from a room. */
export function show(lines) {
  lines.forEach(update);
  rank();
}

// A pause moves the end, and may take back turns that were shown.
function moveEnd() {
  if (!endsAt || Date.parse(endsAt) === Date.parse(list.dataset.endsAt)) return;
  list.dataset.endsAt = endsAt;
  for (const each of document.querySelectorAll("[data-ends] [data-until]")) each.dataset.until = endsAt;
  for (const row of list.children) row.dataset.turn = 0;
}

function enter() {
  list = document.querySelector("[data-standings]");
  if (!list) return;
  moveEnd();
  rank();
}

enter();
document.addEventListener("live:swapped", enter);
document.addEventListener("live:news", ({ detail }) => {
  endsAt = detail.ends_at ?? endsAt;
  if (!detail.standings || detail.topic !== list?.dataset.listen) return;
  moveEnd();
  show(detail.standings);
});
// A board knows its own score sooner than the room does and, where all share a log, everyone's.
document.addEventListener("board:state", ({ detail: { turn, score, lives, status, scores, quitters } }) => {
  const seat = list?.querySelector(".own")?.dataset.seat;
  if (scores) show(scores.map((score, seat) => ({ seat, turn, score, playing: !quitters.includes(seat) })));
  else if (seat) show([{ seat, turn, score, lives: "listen" in list.dataset ? lives : 0, playing: status === "playing" }]);
});
