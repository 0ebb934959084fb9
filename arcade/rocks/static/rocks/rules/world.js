// What a play consists of. world.py explains the fields.

/** @typedef {Record<"x" | "y" | "vx" | "vy" | "kind" | "age" | "damage", number>} Saucer */
/**
 * @typedef {World & Record<"x" | "y" | "vx" | "vy" | "heading" | "turning" | "burning", number>
 *   & Record<"reload" | "away" | "safe" | "armed" | "weapon" | "shield" | "lives", number>
 *   & Record<"combo" | "combo_ticks" | "cleared" | "broken" | "downed" | "gems" | "best_multiplier", number>
 *   & Record<"rocks" | "shots" | "bolts" | "pickups", number[][]>
 *   & { arrivals: { due: number, rock: number[] }[], saucers: Saucer[] }} Space
 */

export const [LEFT, RIGHT, THRUST, FIRE] = [1, 2, 4, 8];
export const [GEM, SPREAD, RAPID, SHIELD, NOVA, LIFE] = [0, 1, 2, 3, 4, 5];
