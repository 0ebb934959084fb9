// Reads plays as JSON, and prints what the browser's rules make of each move: a state, or a foul.

import { readFileSync } from "node:fs";
import { served } from "../scripts/static.mjs";

const { verify } = await import(served(`${process.argv[2]}/game.js`));
const results = JSON.parse(readFileSync(0, "utf8")).map(({ seed, terms, moves }) => {
  let state = verify.begin(Uint8Array.from(seed), terms);
  return moves.map((move) => {
    try {
      state = verify.apply(state, move);
      return { world: state.world, deadline: verify.nextDeadline(state), at_ms: state.at_ms, ending: state.ending };
    } catch (foul) {
      return foul.message;
    }
  });
});
console.log(JSON.stringify(results));
