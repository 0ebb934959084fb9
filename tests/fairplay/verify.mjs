// Reads a list of records from standard input, and prints what the browser's verifier says of each.
import { readFileSync } from "node:fs";
import { served } from "../scripts/static.mjs";

const { Disagreement } = await import(served("fairplay/checks.js"));
const { verify } = await import(served("fairplay/modes.js"));
const { verifyEvent } = await import(served("fairplay/events.js"));

async function answer(record) {
  const key = record.game ?? (record.mode === "potato" ? "potato" : "pictures");
  const module = served(`${key === "pictures" ? "game" : key}/game.js`);
  try {
    if (record.format === "find-it-first/event") return verifyEvent(record);
    return verify(record, module && (await import(module)).verify);
  } catch (error) {
    if (error instanceof Disagreement) return error.message;
    throw error;
  }
}

console.log(JSON.stringify(await Promise.all(JSON.parse(readFileSync(0, "utf8")).map(answer))));
