// Checks the record of a summons, as race/economy.py draws it.

import { draw } from "../engine/js/seeds.js";
import { agree, oneOf, seedOf, shaped } from "../fairplay/checks.js";

const [KINDS, STRENGTHS] = [5, 101];

/** @param {{ wanted: string[], result: unknown }} record */
export function summon(record) {
  const seed = seedOf(record);
  shaped(record, { wanted: [oneOf("broom", "spell")] });
  const items = record.wanted.map((wanted, number) => {
    const choices = wanted === "spell" ? KINDS : 1;
    return {
      is_spell: wanted === "spell",
      kind: draw(seed, "kind", number, choices),
      affinity: draw(seed, "affinity", number, choices),
      strength: draw(seed, "strength", number, STRENGTHS),
      level: 1,
      look: draw(seed, "look", number, 2 ** 32),
    };
  });
  agree("result", record.result, { items });
}
