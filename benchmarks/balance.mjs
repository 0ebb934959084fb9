// Who wins races of equal bots. It runs the browser's rules, which agree with the server's and are quicker.

import { act, foulOf } from "../race/static/race/rules/actions.js";
import { LANES, roll } from "../race/static/race/rules/course.js";
import { onLoan } from "../race/static/race/rules/equipment.js";
import { step } from "../race/static/race/rules/flight.js";
import { placesNow, setUp } from "../race/static/race/rules/log.js";
import { choose } from "../race/static/race/rules/pilot.js";

const [RACES, TRIALS, HARD] = [2000, 400, 3];

/** The same for the same number. Wizards, spells and lanes are drawn at random. */
function raceOf(number) {
  const die = (seat, what, sides) => roll(number, seat, what, sides);
  const lanes = [...Array(LANES).keys()].sort((one, other) => die(one, 0, 2 ** 30) - die(other, 0, 2 ** 30));
  const gear = lanes.map((_, seat) => {
    const [wizard, spell1, spell2] = [1, 2, 3].map((what) => die(seat, what, 5));
    return onLoan(wizard, spell1, spell2, HARD);
  });
  return setUp({ course: die(0, 4, 2 ** 32), gear, lanes, start: 0 });
}

/** How often the first seat wins if it flies as the others do, but leaves out one kind of action. */
function winsWithout(kind) {
  let wins = 0;
  for (let number = 0; number < TRIALS; number++) {
    const race = raceOf(RACES + number);
    race.gear[0].bot = 0;
    while (!race.ending) {
      const action = race.wizards[0].timeMs ? null : choose(race, 0, HARD);
      if (action && action.kind !== kind && !foulOf(race, 0, action)) act(race, 0, action);
      step(race);
    }
    wins += Number(placesNow(race)[0] === 1);
  }
  return (100 * wins) / TRIALS;
}

const [counts, winningMs] = [{}, []];
for (let number = 0; number < RACES; number++) {
  const race = raceOf(number);
  while (!race.ending) step(race);
  const winner = placesNow(race).indexOf(1);
  winningMs.push(race.wizards[winner].timeMs);
  for (const name of [`wizard_${race.gear[winner].wizard}_percent`, `lane_${race.lanes[winner]}_percent`]) {
    counts[name] = (counts[name] ?? 0) + 1;
  }
}
const shares = Object.entries(counts)
  .sort()
  .map(([name, count]) => [name, (100 * count) / RACES]);
console.log(
  JSON.stringify({
    ...Object.fromEntries(shares),
    winner_median_s: winningMs.sort((one, other) => one - other)[RACES / 2] / 1000,
    does_both_percent: winsWithout(""),
    never_attacks_percent: winsWithout("cast"),
    never_reflects_percent: winsWithout("reflect"),
  }),
);
