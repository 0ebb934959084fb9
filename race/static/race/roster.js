// The list of rivals before the start, with the advantage of each spell over each of them.

import { required } from "../fifsite/js/elements.js";
import { copyOf } from "./page.js";
import { spellIn } from "./rules/actions.js";
import { advantageOf, signed } from "./targets.js";

/**
 * @param {HTMLElement} field
 * @param {import("./rules/state.js").Race} race
 * @param {{ own: number | null, names: string[], words: Record<string, string> }} view
 */
export function listRivals(field, race, { own, names, words }) {
  required(field, ".race-map").textContent = words[`map${race.course.map}`];
  const seats = [...race.gear.keys()]
    .filter((seat) => seat !== own)
    .sort((one, other) => race.lanes[one] - race.lanes[other]);
  const lines = seats.map((seat) => {
    const line = copyOf(field, "rival");
    line.prepend(copyOf(field, `wizard${race.gear[seat].wizard}`));
    required(line, "b").textContent = names[seat];
    for (const slot of own === null ? [] : [0, 1]) {
      const edge = advantageOf(race, Number(own), slot, seat);
      const chip = required(line, "p").appendChild(document.createElement("span"));
      chip.dataset.edge = String(Math.sign(edge));
      chip.append(copyOf(field, `sign${spellIn(race, Number(own), slot).affinity}`), signed(edge));
    }
    return line;
  });
  required(field, ".race-roster ul").replaceChildren(...lines);
}
