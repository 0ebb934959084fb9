// Hot Potato for the Verify button and the replay viewer. Its live table is play.js.

import { fromHex } from "../engine/js/sha256.js";
import { replays as pictureReplays } from "../game/game.js";
import { annotate } from "../game/js/replay-board.js";
import { Table } from "./rules.js";
import { match, potato } from "./verify.js";

export const verify = { ...match, modes: { potato } };

/**
 * A table has one log, so it gets one board, which shows whoever holds the potato.
 * @param {Replay} game
 */
export function replays(game) {
  const players = game.players.map(({ name, lives }) => ({ name, hands: lives }));
  const table = new Table(fromHex(game.seed), game.bank.size, players);
  for (const move of game.table) table.apply(move);
  const run = annotate(table);
  return {
    ...pictureReplays(game),
    players: [{ name: "", ended_ms: table.atMs }],
    startMs: run.stops[0],
    runOf: () => run,
  };
}
