// The page of a ticked game, for a player or a spectator. It gives the game's stage a predictor to draw from.

import { Connection } from "../../fifsite/js/connection.js";
import { required } from "../../fifsite/js/elements.js";
import { stayFor } from "../../fifsite/js/live.js";
import { calm } from "./effects.js";
import { offerMute } from "./hud.js";
import { Session } from "./session.js";
import { play, wake } from "./sound.js";
import { Predictor } from "./ticks.js";

/** @param {HTMLElement} field */
async function host(field) {
  /** @type {TickedModule} */
  const { mount, verify } = await import(String(field.dataset.module));
  const board = field.closest("#board");
  const predictor = new Predictor(verify, (content) => line.send(content));
  const stage = mount(field, { predictor, sound: (notes) => play(notes), calm });
  /** @type {{ send(content: object): boolean }} */
  const line = board instanceof HTMLElement ? seat(board, predictor, stage) : watch(field, predictor, stage);
}

/** @type {(board: HTMLElement, predictor: Predictor<unknown>, stage: TickedStage) => Session} */
function seat(board, predictor, stage) {
  offerMute(required(board, "[data-sound]"));
  wake();
  return new Session(board, {
    heard: (content) => (content.type === "state" ? predictor.hear(content) : predictor.timeTrip(content)),
    show: (state) => state.status === "over" && stage.finish(),
    stop() {},
    // The predictor has refused whatever it could foresee, and a snapshot corrects the rest.
    say() {},
  });
}

/** @type {(field: HTMLElement, predictor: Predictor<unknown>, stage: TickedStage) => Connection} */
function watch(field, predictor, stage) {
  const line = new Connection(field.dataset.socket, {
    /** @param {GameState} content */
    message(content) {
      if (content.type === "state") predictor.hear({ ...content, receivedAt: performance.now() });
      if (content.status !== "over" && field.isConnected) return;
      line.close();
      predictor.stop();
      stayFor(stage.finish());
    },
    online() {},
  });
  return line;
}

function hostAll() {
  for (const field of document.querySelectorAll("[data-ticked]:not([data-hosted])")) {
    field.toggleAttribute("data-hosted", true);
    host(/** @type {HTMLElement} */ (field)).catch(reportError);
  }
}

hostAll();
document.addEventListener("live:swapped", hostAll);
