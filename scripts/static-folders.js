// The folders that the site serves under /static/: the shared one, and each game's own.

import { existsSync, readFileSync } from "node:fs";

const project = new URL("../", import.meta.url);
const list = readFileSync(new URL("fifsite/games.py", project), "utf8");
const games = [...list.matchAll(/^ +"([\w.]+)",$/gm)].map(([, name]) => `${name.replaceAll(".", "/")}/static`);

export const staticFolders = ["static", ...games].filter((folder) => existsSync(new URL(folder, project)));
