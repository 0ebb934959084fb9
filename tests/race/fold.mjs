// Reads races as JSON, and prints what the browser's rules make of each entry: a snapshot's digest, or a foul.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { rules } from "../../race/static/race/rules/log.js";

const results = JSON.parse(readFileSync(0, "utf8")).map(({ seed, gear, moves }) => {
  let race = rules.begin(Uint8Array.from(seed), {}, gear);
  return moves.map((move) => {
    try {
      race = rules.apply(race, move);
    } catch (foul) {
      return foul.message;
    }
    const scores = gear.map((_, seat) => Object.values(rules.standing(race, seat)));
    const seen = [race.wizards.map(Object.values), race.bolts.map(Object.values), rules.places(race), scores];
    return createHash("md5").update(JSON.stringify(seen)).digest("hex");
  });
});
console.log(JSON.stringify(results));
