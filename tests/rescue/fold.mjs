// Reads plays as JSON, and prints what the browser's rules make of each move: a tower and a standing, or a foul.

import { readFileSync } from "node:fs";
import { verify } from "../../arcade/rescue/static/rescue/game.js";

const results = JSON.parse(readFileSync(0, "utf8")).map(({ seed, moves }) => {
  let state = verify.begin(Uint8Array.from(seed));
  return moves.map((move) => {
    try {
      state = verify.apply(state, move);
      const { tower, hearts, outcome } = state;
      return { ...tower, hearts, outcome, deadline: verify.nextDeadline(state), ...verify.standing(state) };
    } catch (foul) {
      return foul.message;
    }
  });
});
console.log(JSON.stringify(results));
