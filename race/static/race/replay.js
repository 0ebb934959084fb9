// A recorded race, for the replay viewer. All seats share one log, so there is one board.

import { fromHex } from "../engine/js/sha256.js";
import { required } from "../fifsite/js/elements.js";
import { showPodium } from "./podium.js";
import { rules } from "./rules/log.js";
import { TICK_MS } from "./rules/state.js";
import { View } from "./view.js";

/** @import { Race } from "./rules/state.js" */

// The viewer's step buttons move by this many ticks.
const STOP_EVERY = 20;
// A longer move along the timeline is a cut.
const MAX_FRAME_MS = 600;

/**
 * The state at every tick, after the inputs of that tick.
 * @param {Replay} game
 */
export function statesOf(game) {
  let race = rules.begin(fromHex(game.seed), game.terms, game.players);
  /** @type {Race[]} */
  const states = [race];
  /** @param {number} tick */
  const flyTo = (tick) => {
    while (race.tick < tick && !race.ending) {
      race = rules.apply(race, { kind: "tick", at_ms: (race.tick + 1) * TICK_MS });
      states[race.tick] = race;
    }
  };
  for (const move of game.moves) {
    flyTo(Math.floor(move.at_ms / TICK_MS));
    if (race.ending) break;
    race = rules.apply(race, move);
    states[race.tick] = race;
  }
  return states;
}

/** @param {Replay} game */
export function replays(game) {
  const states = statesOf(game);
  const last = states.length - 1;
  const stops = states.filter(({ tick }) => tick % STOP_EVERY === 0).map(({ tick }) => tick * TICK_MS);
  /** @param {Race} race */
  const hitsIn = ({ wizards, gear }) => wizards.reduce((sum, { hits }, seat) => sum + (gear[seat].bot ? 0 : hits), 0);
  const marks = states
    .filter((race, tick) => tick && hitsIn(race) > hitsIn(states[tick - 1]))
    .map(({ tick }) => ["gain", tick * TICK_MS]);
  return {
    players: [{ name: "", ended_ms: last * TICK_MS }],
    startMs: Math.min(last, states[0].start) * TICK_MS,
    runOf: () => ({ stops, marks }),
    /** @param {HTMLElement} element */
    boardIn(element) {
      const field = required(element, ".race");
      const calm = () =>
        document.documentElement.dataset.motion === "reduced" || matchMedia("(prefers-reduced-motion: reduce)").matches;
      const people = [...states[0].gear.keys()].filter((seat) => !states[0].gear[seat].bot);
      const asked = Number.parseInt(
        document.querySelector("[data-first-seat]")?.getAttribute("data-first-seat") ?? "",
        10,
      );
      const first = asked >= 0 ? asked : people.length === 1 ? people[0] : -1;
      let shownMs = -Infinity;
      const changed = () => shownMs >= 0 && show(shownMs, Infinity);
      const view = new View(field, { names: game.players.map(({ name }) => name), calm, changed, first });
      /** @type {(atMs: number, seconds: number) => void} */
      function show(atMs, seconds) {
        const tick = Math.min(last, Math.floor(atMs / TICK_MS));
        const [before, after] = [states[tick], states[Math.min(last, tick + 1)]];
        const ending = required(field, ".race-ending");
        shownMs = atMs;
        view.draw({ before, after, part: (atMs / TICK_MS) % 1 }, before, seconds);
        if (before.ending !== "over") ending.hidden = true;
        else if (ending.hidden) showPodium(field, before, view);
      }
      return (/** @type {unknown} */ _run, /** @type {number} */ atMs) =>
        show(atMs, atMs >= shownMs && atMs - shownMs <= MAX_FRAME_MS ? (atMs - shownMs) / 1000 : Infinity);
    },
  };
}
