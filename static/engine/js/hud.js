// The figures and buttons that every board has.

import { required } from "../../fifsite/js/elements.js";
import { figure } from "../../fifsite/js/numbers.js";

/**
 * @param {number} score In its game's own units.
 * @param {number} scale How many of those make a point.
 */
export const points = (score, scale) => figure(Math.floor(score / scale));

/** @param {number} seconds */
export function secondsLeft(seconds) {
  return seconds < 100 ? String(seconds) : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * @param {HTMLElement} board
 * @param {number} score
 */
export function showScore(board, score) {
  const [best, scale] = [required(board, "[data-stat=best]"), Number(board.dataset.scale)];
  required(board, "[data-stat=score]").textContent = points(score, scale);
  best.textContent = points(Math.max(Number(best.dataset.best), "ranked" in board.dataset ? score : 0), scale);
}

/**
 * Covers the board for good.
 * @param {HTMLElement} board
 * @param {string} name
 */
export function dropCurtain(board, name) {
  const curtain = required(board, `[data-curtain=${name}]`);
  for (const part of board.children) part.toggleAttribute("inert", part !== curtain);
  curtain.hidden = false;
  board.dataset.state = "over";
  return curtain;
}

/**
 * For this tab only. The lasting choice is in the settings.
 * @param {HTMLElement} button
 */
export function offerMute(button) {
  const { dataset } = document.documentElement;
  const { volume } = dataset;
  /** @param {boolean} isOn */
  const set = (isOn) => {
    button.ariaPressed = String(isOn);
    dataset.volume = isOn ? volume : "0";
  };
  set(!sessionStorage.getItem("muted"));
  button.addEventListener("click", () => {
    set(button.ariaPressed !== "true");
    sessionStorage.setItem("muted", button.ariaPressed === "true" ? "" : "yes");
  });
}
