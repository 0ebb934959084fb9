// Keeps a match's standings current, and in the order of who is winning.

const list = document.querySelector("[data-standings]");
const exact = new Intl.NumberFormat(document.documentElement.lang, { minimumFractionDigits: 2, trailingZeroDisplay: "stripIfInteger" });
const figure = (row, name) => row.querySelector(`[data-figure=${name}]`);
const compare = ({ dataset: a }, { dataset: b }) => (b.lives > 0) - (a.lives > 0) || b.score - a.score;

function update({ seat, turn, score, lives, playing }) {
  const row = list.querySelector(`[data-seat="${seat}"]`);
  if (turn < Number(row.dataset.turn)) return;
  Object.assign(row.dataset, { turn, score, lives });
  row.classList.toggle("stopped", !playing);
  figure(row, "score").textContent = exact.format(score / 100);
  figure(row, "lives").textContent = lives;
}

function rank() {
  const rows = [...list.children].sort(compare);
  for (const row of rows) figure(row, "rank").textContent = 1 + rows.findIndex((other) => !compare(other, row));
  list.append(...rows);
}

if (list) {
  rank();
  document.addEventListener("live:news", ({ detail }) => {
    if (!detail.standings || detail.topic !== list.dataset.listen) return;
    if (detail.ends_at) document.querySelector("[data-ends] [data-until]").dataset.until = detail.ends_at;
    detail.standings.forEach(update);
    rank();
  });
}
