// Type-checks the browser's scripts, but for the older ones that biome.json lists as exempt.
// tsc checks whatever a script imports, so their errors are left out of its report afterwards.

import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { staticFolders } from "./static-folders.js";

const { includes } = JSON.parse(readFileSync("biome.json", "utf8")).files;
// Scripts import one another as they are served, with all static folders as one.
const config = ".tsconfig.served.json";
writeFileSync(config, JSON.stringify({ extends: "./tsconfig.json", compilerOptions: { rootDirs: staticFolders } }));
const { status, stdout, stderr, error } = spawnSync("tsc", ["-p", config, "--pretty", "false"], { encoding: "utf8" });
rmSync(config);
if (error) throw error;

// An error's further lines are indented.
const reported = stdout.split(/\n(?! )/).filter(Boolean);
const errors = reported.filter((each) => !includes.includes(`!${each.split("(")[0]}`));
console.log(errors.join("\n") || stderr || "No type errors.");
process.exitCode = errors.length || (status && !reported.length) ? 1 : 0;
