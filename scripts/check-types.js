// Type-checks the browser's scripts, but for the older ones that biome.json lists as exempt.
// tsc checks whatever a script imports, so their errors are left out of its report afterwards.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { includes } = JSON.parse(readFileSync("biome.json", "utf8")).files;
const { status, stdout, stderr, error } = spawnSync("tsc", ["--pretty", "false"], { encoding: "utf8" });
if (error) throw error;

// An error's further lines are indented.
const reported = stdout.split(/\n(?! )/).filter(Boolean);
const errors = reported.filter((each) => !includes.includes(`!${each.split("(")[0]}`));
console.log(errors.join("\n") || stderr || "No type errors.");
process.exitCode = errors.length || (status && !reported.length) ? 1 : 0;
