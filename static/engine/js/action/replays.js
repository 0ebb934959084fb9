// The runs and boards of an action game's replay. Its timeline is the play's own, without pauses.

import { required } from "../../../fifsite/js/elements.js";
import { calm } from "../effects.js";
import { points } from "../hud.js";
import { Fold } from "../rules.js";
import { fromHex } from "../sha256.js";
import { CHUNK_MS, CHUNK_TICKS, dieOf, logRules, playTick, TICK_MS } from "./rules.js";

// A longer step is a jump on the timeline, which has no effects.
const MAX_TICKS_WITH_EFFECTS = 40;

/**
 * @template {World} W
 * @param {Replay} game
 * @param {Pick<ActionModule<W>, "rules" | "scene">} module
 */
export function actionReplays(game, { rules, scene: sceneIn }) {
  const log = logRules(rules);

  /** @param {Replay["players"][number]} player */
  function fold(player) {
    const plays = [log.begin(fromHex(game.seed), game.terms, player)];
    const folded = new Fold(log, plays[0], (play) => {
      plays[play.chunk] = play;
    });
    folded.closedAt(player.moves, player.ended_ms ?? player.moves[player.moves.length - 1].at_ms);
    const gains = plays.filter(({ world }, chunk) => world.score > plays[chunk - 1]?.world.score);
    return {
      plays,
      dice: plays.map(dieOf),
      ticks: folded.state.world.tick,
      stops: plays.map(({ world }) => world.tick * TICK_MS),
      marks: gains.map(({ chunk }) => ["gain", (chunk - 0.5) * CHUNK_MS]),
    };
  }

  /** @typedef {ReturnType<typeof fold>} Run */
  /** @type {(run: Run, world: W, emit?: Emit) => W} */
  const step = ({ plays, dice, ticks }, world, emit) => {
    if (world.tick >= ticks) return world;
    const chunk = Math.floor(world.tick / CHUNK_TICKS);
    return playTick(rules, world, plays[chunk + 1].controls[world.tick % CHUNK_TICKS], dice[chunk], emit);
  };

  /** @param {HTMLElement} element */
  function boardIn(element) {
    const scene = sceneIn(required(element, ".playfield"), { sound() {}, calm });
    /** @type {{ run: Run, world: W, share: number, atMs: number } | undefined} */
    let shown;
    const draw = () => {
      if (!shown) return;
      const { run, world, share, atMs } = shown;
      scene.draw({ world, next: step(run, structuredClone(world)), share }, atMs);
    };
    new ResizeObserver(() => requestAnimationFrame(draw)).observe(element);
    /**
     * @param {Run} run
     * @param {number} atMs
     */
    return (run, atMs) => {
      const ticks = Math.min(run.ticks, atMs / TICK_MS);
      const tick = Math.floor(ticks);
      const near = shown?.run === run ? shown.world : null;
      const goesOn = near && near.tick <= tick && tick - near.tick <= MAX_TICKS_WITH_EFFECTS;
      const world = goesOn ? near : structuredClone(run.plays[Math.floor(tick / CHUNK_TICKS)].world);
      while (world.tick < tick) step(run, world, goesOn ? (name, details) => scene.hear(name, details) : undefined);
      shown = { run, world, share: ticks - tick, atMs };
      element.classList.toggle("over", tick >= run.ticks);
      required(element, "[data-stat=score]").textContent = points(world.score, 1);
      draw();
    };
  }

  const players = game.players.map((player) => {
    const run = fold(player);
    return { ...player, run, ended_ms: run.ticks * TICK_MS };
  });
  return { players, runOf: (/** @type {{ run: Run }} */ { run }) => run, boardIn };
}
