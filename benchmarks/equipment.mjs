// What the best equipment is worth against the plainest, between equal bots and against a better one.

import { LANES, roll } from "../race/static/race/rules/course.js";
import { BEST_BROOM, BEST_POWER, onLoan } from "../race/static/race/rules/equipment.js";
import { step } from "../race/static/race/rules/flight.js";
import { placesNow, setUp } from "../race/static/race/rules/log.js";

const RACES = Number(process.argv[2] ?? 2000);
const [EASY, MEDIUM, HARD] = [1, 2, 3];
const BEST = { broom: BEST_BROOM, power1: BEST_POWER, power2: BEST_POWER };

/** How often the first seat comes before the second. Any others are medium bots, and kinds and lanes are drawn. */
function aheadPercent(size, ...pair) {
  let wins = 0;
  for (let number = 0; number < RACES; number++) {
    const die = (seat, what, sides) => roll(number, seat, what, sides);
    const order = [...Array(size).keys()].sort((one, other) => die(one, 0, 2 ** 30) - die(other, 0, 2 ** 30));
    const lanes = order.map((lane) => lane + Math.floor((LANES - size) / 2));
    const gear = lanes.map((_, seat) => ({
      ...onLoan(...[1, 2, 3].map((what) => die(seat, what, 5)), MEDIUM),
      ...pair[seat],
    }));
    const race = setUp({ course: die(0, 4, 2 ** 32), gear, lanes, start: 0 });
    while (!race.ending) step(race);
    const [first, second] = placesNow(race);
    wins += Number(first < second);
  }
  return (100 * wins) / RACES;
}

const figures = [2, LANES].flatMap((size) => [
  [`best_beats_equal_bot_of_${size}_percent`, aheadPercent(size, BEST, {})],
  [`hard_beats_easy_with_best_of_${size}_percent`, aheadPercent(size, { bot: HARD }, { ...BEST, bot: EASY })],
]);
console.log(JSON.stringify(Object.fromEntries(figures)));
