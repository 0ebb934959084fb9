// Snatch for the Verify button and the replay viewer. Its live board is game/js/twins.js.

import { fromHex } from "../engine/js/sha256.js";
import { required } from "../fifsite/js/elements.js";
import { dealsIn } from "../game/js/one-twin.js";
import { rules } from "./rules.js";

export const verify = rules;

/**
 * One log, so one board, with everyone's score above it.
 * @param {Replay} game
 */
export function replays(game) {
  const states = [rules.begin(fromHex(game.seed), game.terms, game.players)];
  for (const move of game.moves) states.push(rules.apply(states[states.length - 1], move));
  const stops = states.map(({ atMs }) => atMs);
  const marks = states.filter(({ deal }, n) => deal > states[n - 1]?.deal).map(({ atMs }) => ["gain", atMs]);
  return {
    players: [{ name: "", ended_ms: stops.at(-1) }],
    runOf: () => ({ stops, marks }),
    /** @param {HTMLElement} element */
    boardIn(element) {
      const showDeal = dealsIn(element, game.pictures);
      let shown = -1;
      return (/** @type {unknown} */ _run, /** @type {number} */ atMs) => {
        const index = stops.findLastIndex((each) => each <= atMs);
        if (index === shown) return;
        shown = index;
        const scores = states[index].seats.map(({ score }, seat) => `${game.players[seat].name} ${score}`);
        required(element, "[data-stat=score]").textContent = scores.join(" · ");
        showDeal(states[index]);
      };
    },
  };
}
