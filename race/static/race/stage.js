// A live race, for a player or a spectator.

import { Player } from "./player.js";
import { showPodium } from "./podium.js";
import { Quality } from "./quality.js";
import { placesNow } from "./rules/log.js";
import { SOUNDS } from "./sounds.js";
import { Soundtrack } from "./soundtrack.js";
import { View } from "./view.js";

const PODIUM_MS = 4200;
// After a longer gap, as when the tab was hidden, the picture cuts to the present.
const MAX_FRAME_MS = 600;

/** @param {HTMLElement} field */
function namesIn(field) {
  /** @type {string[]} */
  const names = [];
  for (const each of field.querySelectorAll("[data-name]"))
    names[Number(each.getAttribute("data-name"))] = each.textContent ?? "";
  return names;
}

/**
 * @param {HTMLElement} field
 * @param {TickedHost<import("./rules/state.js").Race>} host
 * @returns {TickedStage}
 */
export function mount(field, host) {
  const { predictor, sound, calm } = host;
  const view = new View(field, { names: namesIn(field), calm });
  const [soundtrack, quality] = [new Soundtrack(sound), new Quality()];
  /** @type {Player | undefined} */
  let player;
  /** @type {Promise<void> | undefined} */
  let finished;
  let lastMs = -Infinity;

  function frame() {
    if (!field.isConnected) return player?.controls.stop();
    requestAnimationFrame(frame);
    const now = performance.now();
    player?.inputs.retry(now);
    const moment = predictor.at(now);
    if (!moment || !predictor.confirmed) return;
    view.own = predictor.seat;
    if (view.own !== null && !finished) player ??= new Player(view, host, view.own);
    const passedMs = now - lastMs;
    lastMs = now;
    view.scene.quality = quality.after(passedMs);
    const events = view.draw(
      moment,
      predictor.confirmed,
      passedMs > MAX_FRAME_MS ? Infinity : passedMs / 1000,
      player?.aim(moment.after),
    );
    player?.show(moment.after);
    // A spectator's page has no button to turn the sound off.
    if (player && !finished) soundtrack.play(moment, view.seat, events);
  }

  async function finish() {
    const [race, own] = [predictor.confirmed, predictor.seat];
    player?.controls.stop();
    if (race?.ending !== "over" || (own !== null && race.wizards[own].left)) return;
    view.own = own;
    view.introduce(race);
    showPodium(field, race, view);
    if (own !== null) sound(placesNow(race)[own] <= 3 ? SOUNDS.won : SOUNDS.lost);
    await new Promise((resolve) => setTimeout(resolve, PODIUM_MS));
  }

  requestAnimationFrame(frame);
  return {
    finish() {
      finished ??= finish();
      return finished;
    },
  };
}
