// The Quit button. In a game for tickets it asks first, while the board and its keys go on working.

import { required } from "../../fifsite/js/elements.js";

const ASKS_FOR_MS = 8000;

/**
 * @param {ParentNode} board
 * @param {() => void} quit
 */
export function offerQuit(board, quit) {
  const [button, question] = [required(board, "[data-quit]"), board.querySelector("[data-quitting]")];
  if (!(question instanceof HTMLElement)) return button.addEventListener("click", quit);
  let timer = 0;
  const close = () => {
    clearTimeout(timer);
    question.hidden = true;
  };
  button.addEventListener("click", () => {
    clearTimeout(timer);
    timer = setTimeout(close, ASKS_FOR_MS);
    question.hidden = false;
    required(board, "[data-stay]").focus();
  });
  required(board, "[data-stay]").addEventListener("click", close);
  required(board, "[data-leave]").addEventListener("click", quit);
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
}
