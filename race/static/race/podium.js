// The end of a race: the photo finish, then the podium.

import { required } from "../fifsite/js/elements.js";
import { noise, range } from "./maths.js";
import { copyOf } from "./page.js";
import { takePhoto } from "./photo.js";
import { placesNow } from "./rules/log.js";

const [PLACES, CONFETTI] = [3, 40];

/**
 * @param {HTMLElement} field
 * @param {import("./rules/state.js").Race} race As the server has it.
 * @param {{ own: number | null, names: string[], words: Record<string, string> }} view
 */
export function showPodium(field, race, { own, names, words }) {
  const places = placesNow(race);
  const first = [...places.keys()].sort((one, other) => places[one] - places[other]).slice(0, PLACES);
  const finishers = first.filter((seat) => race.wizards[seat].timeMs && !race.wizards[seat].left);
  const photo = required(field, ".race-photo");
  photo.hidden = !finishers.length;
  takePhoto(/** @type {HTMLCanvasElement} */ (required(photo, "canvas")), race, finishers, words.seconds);
  const steps = first.map((seat) => {
    const step = copyOf(field, "step");
    step.dataset.seat = String(seat);
    step.classList.toggle("own", seat === own);
    step.prepend(copyOf(field, `wizard${race.gear[seat].wizard}`));
    required(step, "b").textContent = names[seat];
    required(step, "span").textContent = words[`place${places[seat]}`];
    return step;
  });
  required(field, "[data-podium]").replaceChildren(...steps);
  const place = own === null ? 0 : places[own];
  required(field, ".race-verdict").textContent =
    place === 1 ? words.won : place ? words.came.replace("{place}", words[`place${place}`]) : "";
  required(field, ".race-confetti").replaceChildren(...(place > PLACES ? [] : range(CONFETTI).map(confetto)));
  required(field, ".race-ending").hidden = false;
}

/** @param {number} n */
function confetto(n) {
  const piece = document.createElement("i");
  piece.dataset.kind = String(n % 5);
  piece.style.setProperty("--across", String(noise(n, 1)));
  piece.style.setProperty("--late", String(noise(n, 2)));
  return piece;
}
