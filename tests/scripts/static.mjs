// Makes Node resolve the scripts' imports as the site serves them: every static folder is under one address.

import { existsSync } from "node:fs";
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";
import { staticFolders } from "../../scripts/static-folders.js";

const project = new URL("../../", import.meta.url);
const roots = staticFolders.map((folder) => new URL(`${folder}/`, project).href);

/** The file that the site serves at /static/PATH. */
export const served = (path) => roots.map((root) => root + path).find((url) => existsSync(new URL(url)));

export function resolve(specifier, context, next) {
  const url = specifier.startsWith(".") ? new URL(specifier, context.parentURL).href : "";
  const root = roots.find((each) => url.startsWith(each));
  return next((root && served(url.slice(root.length))) ?? specifier, context);
}

// Node runs the hook above on a thread of its own.
if (isMainThread) register(import.meta.url);
