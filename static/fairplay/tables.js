// The tables and the draws of a Swiss and an arena.

import { seedsOf, sortedBy, upTo } from "./brackets.js";

/**
 * @import { Draw, Pairing, Played } from "./brackets.js"
 * @typedef {{ seed: number, points: number, rivals: number[], streak: number, score: number, round: number }} Line
 */

const BYE = 0;
// Twice its square is below 2^53, so the sum of two products stays exact.
const PRIME = 67108859;

/**
 * By seed, from 1 at index 0.
 * @param {number} field
 * @param {Played[][]} history
 * @param {boolean} hasStreaks
 */
function linesOf(field, history, hasStreaks) {
  /** @type {Line[]} */
  const lines = upTo(field).map((index) => ({
    seed: index + 1,
    points: 0,
    rivals: [],
    streak: 0,
    score: 0,
    round: -1,
  }));
  for (const [round, matches] of history.entries()) {
    for (const match of matches) {
      for (const { seed, place, score } of match.sides) {
        const [line, hasWon] = [lines[seed - 1], match.winners.includes(seed)];
        const gain = hasWon ? 2 : Number(place !== null && !match.winners.length);
        line.points += hasStreaks && line.streak >= 2 ? 2 * gain : gain;
        line.rivals.push(seedsOf(match).find((other) => other !== seed) ?? BYE);
        Object.assign(line, { streak: hasWon ? line.streak + 1 : 0, score: line.score + score, round });
      }
    }
  }
  return lines;
}

/**
 * @param {number} field
 * @param {Played[][]} history
 */
export const arenaTable = (field, history) =>
  sortedBy(linesOf(field, history, true), ({ points, score, seed }) => [-points, -score, seed]);

/**
 * @param {number} field
 * @param {Played[][]} history
 */
export function swissTable(field, history) {
  const lines = linesOf(field, history, false);
  /** @param {Line} line */
  const buchholz = (line) => line.rivals.reduce((total, rival) => total + lines[(rival || line.seed) - 1].points, 0);
  return sortedBy(lines, (line) => [-line.points, -buchholz(line), -line.score, line.seed]);
}

/** @type {Pairing} */
export function arena({ field, free, playing }, history) {
  const table = arenaTable(field, history).filter(({ seed }) => free.includes(seed));
  if (table.length === 2 && !playing) return [table.map(({ seed }) => seed)];
  const [left, pairs] = [new Set(table.keys()), /** @type {number[][]} */ ([])];
  /** @type {(one: Line, other: Line) => boolean} */
  const mayMeet = (one, other) => one !== other && one.rivals.at(-1) !== other.seed && other.rivals.at(-1) !== one.seed;
  for (const rank of [...sortedBy(left, (each) => [table[each].round]).slice(0, 1), ...left]) {
    const rivals = [...left].filter((other) => mayMeet(table[rank], table[other]));
    if (!left.has(rank) || !rivals.length) continue;
    const [rival] = sortedBy(rivals, (other) => [Math.abs(other - rank), other]);
    pairs.push([Math.min(rank, rival), Math.max(rank, rival)].map((each) => table[each].seed));
    left.delete(rank);
    left.delete(rival);
  }
  return pairs;
}

/**
 * Half the rank of a Tutte matrix with random entries is the size of the largest matching, or, about once in a
 * million times, less.
 * @param {number[]} seeds
 * @param {Line[]} lines
 */
function tutteRank(seeds, lines) {
  const rows = seeds.map(() => seeds.map(() => 0));
  for (const [row, seed] of seeds.entries()) {
    for (const column of upTo(row).filter((each) => !lines[seed - 1].rivals.includes(seeds[each]))) {
      rows[row][column] = 1 + Math.floor(Math.random() * (PRIME - 1));
      rows[column][row] = PRIME - rows[row][column];
    }
  }
  for (const column of seeds.keys()) {
    const found = rows.findIndex((row) => row[column]);
    if (found < 0) continue;
    const [pivot] = rows.splice(found, 1);
    for (const [index, row] of rows.entries()) {
      rows[index] = row.map((each, at) => (each * pivot[column] - pivot[at] * row[column]) % PRIME);
    }
  }
  return seeds.length - rows.length;
}

/**
 * How many pairs of new rivals these players can make.
 * @param {number[]} seeds
 * @param {Line[]} lines
 */
function mostPairs(seeds, lines) {
  const among = new Set(seeds);
  const isDense = seeds.every(
    (seed) => 2 * lines[seed - 1].rivals.filter((each) => among.has(each)).length < among.size - 1,
  );
  return isDense ? seeds.length >> 1 : Math.max(tutteRank(seeds, lines), tutteRank(seeds, lines)) / 2;
}

/** @type {(seeds: number[], ...gone: (number | undefined)[]) => number[]} */
const without = (seeds, ...gone) => seeds.filter((seed) => !gone.includes(seed));

/**
 * @param {Draw} draw
 * @param {Played[][]} history
 * @param {number} rounds Those that its creator chose.
 */
export function swiss({ field, free }, history, rounds) {
  const [even, lines] = [field + (field % 2), linesOf(field, history, false)];
  let left = sortedBy(free, (seed) => [-lines[seed - 1].points, seed]);
  const most = mostPairs(left, lines);
  if (!most || history.length >= Math.min(rounds, 15, even + 1 - 2 * Math.ceil(even / 4))) return [];
  const spare = left.length > 2 * most ? left.filter((seed) => !lines[seed - 1].rivals.includes(BYE)) : [];
  const bye = spare.findLast((seed) => mostPairs(without(left, seed), lines) === most);
  left = without(left, bye);
  const pairs = [];
  /** @type {number[]} */
  let above = [];
  for (const points of new Set(left.map((seed) => lines[seed - 1].points))) {
    let bracket = [...above, ...left.filter((seed) => lines[seed - 1].points === points)];
    const floating = [];
    while (bracket.length) {
      const [seed] = bracket;
      const turn = above.includes(seed) ? 1 : Math.max(1, bracket.length >> 1);
      /** @param {number} other */
      const fits = (other) =>
        !lines[seed - 1].rivals.includes(other) &&
        [bracket, left].every((group) => mostPairs(without(group, seed, other), lines) === mostPairs(group, lines) - 1);
      const rival = [...bracket.slice(turn), ...bracket.slice(1, turn).reverse()].find(fits);
      bracket = without(bracket, seed, rival);
      if (rival) {
        pairs.push([seed, rival]);
        left = without(left, seed, rival);
      } else floating.push(seed);
    }
    above = floating;
  }
  return bye ? [...pairs, [bye]] : pairs;
}
