// Reads a list of records from standard input, and prints what the browser's verifier says of each.
import { readFileSync } from "node:fs";
import { Disagreement } from "./checks.js";
import { verify } from "./modes.js";

function answer(record) {
  try {
    return verify(record);
  } catch (error) {
    if (error instanceof Disagreement) return error.message;
    throw error;
  }
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(answer)));
