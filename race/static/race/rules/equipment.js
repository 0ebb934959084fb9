// The limits of equipment. A broom's speed is in thousandths, and a spell's power is a percentage.

export const [LOAN_BROOM, LOAN_POWER] = [1000, 100];
export const [BEST_BROOM, BEST_POWER] = [1028, 130];

/** @type {(wizard: number, spell1: number, spell2: number, bot?: number) => import("./state.js").Gear} */
export const onLoan = (wizard, spell1, spell2, bot = 0) => ({
  wizard,
  spell1,
  spell2,
  affinity1: spell1,
  affinity2: spell2,
  broom: LOAN_BROOM,
  power1: LOAN_POWER,
  power2: LOAN_POWER,
  bot,
});
