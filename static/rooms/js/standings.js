// Keeps a match's standings current, and in the order of who is winning.

import { points } from "../../engine/js/hud.js";

let list = null;
// The end that was last heard of, which may be newer than a stage that was on its way then.
let endsAt = null;
const figure = (row, name) => row.querySelector(`[data-figure=${name}]`);
const compare = ({ dataset: a }, { dataset: b }) => (b.lives > 0) - (a.lives > 0) || b.score - a.score;

function update({ seat, turn, score, lives, playing }) {
  const row = list.querySelector(`[data-seat="${seat}"]`);
  if (turn < Number(row.dataset.turn)) return;
  Object.assign(row.dataset, { turn, score, lives });
  row.classList.toggle("stopped", !playing);
  figure(row, "score").textContent = points(score, Number(list.dataset.scale));
  if (figure(row, "lives")) figure(row, "lives").textContent = lives;
}

function rank() {
  const rows = [...list.children].sort(compare);
  for (const row of rows) figure(row, "rank").textContent = 1 + rows.findIndex((other) => !compare(other, row));
  list.append(...rows);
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
  detail.standings.forEach(update);
  rank();
});
