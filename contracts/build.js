// Compiles src/ into build/. With --check it writes nothing, and fails if build/ differs.

import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { compile } from "./compile.js";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));
const built = compile(Object.fromEntries(readdirSync("src").map((file) => [file, readFileSync(`src/${file}`, "utf8")])));
const files = new Map(Object.entries(built).map(([name, made]) => [`${name}.json`, `${JSON.stringify(made, null, 1)}\n`]));

const stale = [...new Set([...files.keys(), ...readdirSync("build")])].filter(
  (file) => !existsSync(`build/${file}`) || readFileSync(`build/${file}`, "utf8") !== files.get(file),
);
if (process.argv.includes("--check")) {
  if (stale.length) console.error(`Not built from src/: ${stale.join(", ")}. Run "npm run build" in contracts/.`);
  process.exit(stale.length ? 1 : 0);
}
for (const file of stale) {
  if (files.has(file)) writeFileSync(`build/${file}`, files.get(file));
  else rmSync(`build/${file}`);
}
