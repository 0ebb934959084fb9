// The Quit button. In a game for tickets it asks first, while the board and its keys go on working.

const ASKS_FOR_MS = 8000;

/**
 * @param {{ find: (selector: string) => HTMLElement }} board
 * @param {() => void} quit
 */
export function offerQuit(board, quit) {
  const [button, question] = [board.find("[data-quit]"), board.find("[data-quitting]")];
  if (!question) return button.addEventListener("click", quit);
  let timer = 0;
  const close = () => {
    clearTimeout(timer);
    question.hidden = true;
  };
  button.addEventListener("click", () => {
    clearTimeout(timer);
    timer = setTimeout(close, ASKS_FOR_MS);
    question.hidden = false;
    board.find("[data-stay]").focus();
  });
  board.find("[data-stay]").addEventListener("click", close);
  board.find("[data-leave]").addEventListener("click", quit);
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
}
