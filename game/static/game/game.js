// The picture game for the Verify button and the replay viewer. Its live board is js/play.js.

import { fromHex } from "../engine/js/sha256.js";
import { annotate, Board } from "./js/replay-board.js";
import { Run } from "./js/rules.js";

export { verify } from "./js/verify.js";

/** @param {Replay} game */
export const replays = (game) => ({
  /**
   * @param {Replay["players"][number]} player
   * @param {number} endMs
   */
  runOf: (player, endMs) => annotate(Run.until(fromHex(game.seed), game, player, endMs)),
  /** @param {HTMLElement} element */
  boardIn(element) {
    const board = new Board(element, game.pictures);
    return board.show.bind(board);
  },
});
