// The runs and boards of a replay, for a game of scores. A game that exports `replays` gives its own.

import { points } from "../engine/js/hud.js";
import { Fold } from "../engine/js/rules.js";
import { fromHex } from "../engine/js/sha256.js";
import { required } from "../fifsite/js/elements.js";

/**
 * @template S
 * @param {Replay} game
 * @param {GameModule<S>} module
 * @param {number} scale
 */
export function scoreReplays(game, { verify: rules, replay }, scale) {
  /**
   * @param {Replay["players"][number]} player
   * @param {number} endMs
   */
  function runOf(player, endMs) {
    const states = [rules.begin(fromHex(game.seed), game.terms, player)];
    const stops = [0];
    const fold = new Fold(rules, states[0], (state, atMs) => {
      states.push(state);
      stops.push(atMs);
    });
    const { history } = fold.closedAt(player.moves, endMs);
    const gains = history.filter(({ score }, index) => score > history[index - 1]?.score);
    return { states, stops, endMs, marks: gains.map(({ at_ms }) => ["gain", at_ms]) };
  }

  /** @param {HTMLElement} element */
  function boardIn(element) {
    const board = replay(required(element, ".playfield"), game);
    /** @type {S | undefined} */
    let shown;
    /**
     * @param {ReturnType<typeof runOf>} run
     * @param {number} atMs
     */
    return (run, atMs) => {
      const state = run.states[run.stops.findLastIndex((each) => each <= atMs)];
      element.classList.toggle("over", atMs >= run.endMs);
      if (state === shown) return;
      shown = state;
      required(element, "[data-stat=score]").textContent = points(rules.standing(state).score, scale);
      board.show(state);
    };
  }

  return { runOf, boardIn };
}
