// A play's minute, beside the try's own clock. It starts with the first deal, unless it was running already.

import { play } from "../game/js/sound.js";

const PLAY_MS = 60000;
const WARNING_S = 10;

const board = document.getElementById("board");
const figure = board.querySelector("[data-left-ms]");
const leftMs = Number(figure.dataset.leftMs);
let endsAt = leftMs === PLAY_MS ? null : performance.getEntriesByType("navigation")[0].responseStart + leftMs;

setInterval(() => {
  if (board.dataset.state === "playing") endsAt ??= performance.now() + PLAY_MS;
  if (endsAt === null || board.dataset.state === "over") return;
  const seconds = Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));
  if (figure.textContent === String(seconds)) return;
  figure.textContent = seconds;
  figure.parentElement.classList.toggle("ending", seconds <= WARNING_S);
  if (seconds <= WARNING_S) play("tick");
}, 100);
