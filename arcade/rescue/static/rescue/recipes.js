// The curve of difficulty. The same as recipes.py, which explains the fields.

import { BALL, IMP, LAVA, OGRE } from "./tower.js";

/** @typedef {typeof PLAIN} Recipe */

const PLAIN = { floors: 4, obstacles: 2, decoys: 3, dangers: [LAVA], piles: 1, door: 0, heroUpstairs: 0, drain: 0 };

export const FIRST_RECIPES = [
  { floors: 2, obstacles: 0, decoys: 1 },
  { floors: 3, obstacles: 1, decoys: 0 },
  { floors: 3, obstacles: 1, decoys: 1, dangers: [LAVA, OGRE], door: 4 },
  { obstacles: 1, decoys: 2, dangers: [LAVA, OGRE], drain: 4 },
  { decoys: 2, dangers: [BALL, OGRE], door: 2 },
  { dangers: [LAVA, OGRE, BALL], piles: 2, door: 2, drain: 1 },
  { dangers: [BALL, LAVA, OGRE], door: 2, heroUpstairs: 4, drain: 1 },
  { dangers: [LAVA, OGRE, BALL], door: 4, heroUpstairs: 1, drain: 2 },
  { dangers: [OGRE, OGRE, BALL, LAVA, IMP], door: 2, heroUpstairs: 1, drain: 1 },
].map((own) => ({ ...PLAIN, ...own }));

/**
 * @param {number} level
 * @returns {Recipe}
 */
export function recipeOf(level) {
  if (level <= FIRST_RECIPES.length) return FIRST_RECIPES[level - 1];
  return {
    floors: level < 12 ? 4 : 5,
    obstacles: Math.min(5, 2 + Math.floor(level / 8)),
    decoys: Math.min(5, 2 + Math.floor(level / 8)),
    dangers: [LAVA, LAVA, OGRE, OGRE, BALL, IMP],
    piles: 1 + (level % 2) + Number(level > 20 && level % 3 === 0),
    door: 2,
    heroUpstairs: 2,
    drain: 1,
  };
}
