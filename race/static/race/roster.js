// The list of rivals before the start, with their equipment and the advantage of each spell over each of them.

import { required } from "../fifsite/js/elements.js";
import { spellIcon } from "./art/icons.js";
import { copyOf, paintIcon } from "./page.js";
import { spellIn } from "./rules/actions.js";
import { LOAN_BROOM, LOAN_POWER } from "./rules/equipment.js";
import { advantageOf, signed } from "./targets.js";

/**
 * What a wizard's broom and stronger spell have over those on loan. Empty if nothing.
 * @type {(gear: import("./rules/state.js").Gear, words: Record<string, string>) => string}
 */
export function equipmentOf({ broom, power1, power2 }, words) {
  const gains = { broomGain: (broom - LOAN_BROOM) / 10, powerGain: Math.max(power1, power2) - LOAN_POWER };
  return Object.entries(gains)
    .filter(([, percent]) => percent > 0)
    .map(([word, percent]) => words[word].replace("{n}", String(percent)))
    .join(" ");
}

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
    required(line, "small").textContent = equipmentOf(race.gear[seat], words);
    for (const slot of own === null ? [] : [0, 1]) {
      const edge = advantageOf(race, Number(own), slot, seat);
      const spell = spellIn(race, Number(own), slot);
      const chip = required(line, "p").appendChild(copyOf(field, "edge"));
      paintIcon(required(chip, "canvas"), spellIcon(spell));
      required(chip, "canvas").setAttribute("aria-label", words[`spell${spell.spell}`]);
      chip.dataset.edge = String(Math.sign(edge));
      chip.append(signed(edge));
    }
    return line;
  });
  required(field, ".race-roster ul").replaceChildren(...lines);
}
