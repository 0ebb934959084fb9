// Affinities and spells. A kind of wizard has the number of its affinity, and so has a spell on loan.

export const AFFINITIES = ["rock", "paper", "scissors", "light", "dark"];
const BEATS = [2, 0, 1, 4, 3];
export const [WARLOCK, HALF_BLOOD, AI, SORCERER, WITCH] = [0, 1, 2, 3, 4];
export const [LEGENDARY, CURSE] = [5, 6];

/** All in ticks. `power` is how long it slows its target. */
export const SPELLS = [
  { flight: 24, power: 40, cooldown: 210 },
  { flight: 20, power: 32, cooldown: 180 },
  { flight: 17, power: 26, cooldown: 160 },
  { flight: 16, power: 24, cooldown: 150 },
  { flight: 22, power: 36, cooldown: 195 },
  { flight: 16, power: 48, cooldown: 130 },
  { flight: 24, power: 32, cooldown: 0 },
];

/** @type {(one: number, other: number) => number} */
const edge = (one, other) => (BEATS[one] === other ? 1 : BEATS[other] === one ? -1 : 0);

/**
 * From −2 to 2, for three affinities.
 * @type {(caster: number, spell: number, target: number) => number}
 */
export const advantage = (caster, spell, target) =>
  Math.max(-2, Math.min(2, edge(caster, target) + edge(spell, target) - Number(BEATS[caster] === spell)));
