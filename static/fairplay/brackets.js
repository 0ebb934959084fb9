// The draws of the formats that end in a final. A player is their seed, counted from 1.

/**
 * @typedef {{ seed: number, place: number | null, lives: number, score: number }} Side
 * @typedef {{ sides: Side[], winners: number[] }} Played
 * @typedef {{ field: number, free: number[], playing: number }} Draw
 * @typedef {(draw: Draw, history: Played[][]) => number[][]} Pairing
 */

/** @param {number} count */
export const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/**
 * Sorted by the first figure that differs, the lowest first.
 * @template T
 * @param {Iterable<T>} items
 * @param {(item: T) => number[]} figures
 */
export const sortedBy = (items, figures) =>
  [...items]
    .map((item) => ({ item, key: figures(item) }))
    .sort((one, other) => one.key.map((each, index) => each - other.key[index]).find(Boolean) ?? 0)
    .map(({ item }) => item);

/** @param {Played} match */
export const seedsOf = (match) => match.sides.map(({ seed }) => seed);

/** @param {number} field */
const depth = (field) => 32 - Math.clz32(field - 1);

/** @param {number[][]} through */
const pairUp = (through) => upTo(through.length / 2).map((index) => through.slice(2 * index, 2 * index + 2).flat());

/** @param {number} field */
function firstRound(field) {
  let order = [1];
  while (order.length < field) order = order.flatMap((seed, _, all) => [seed, 2 * all.length + 1 - seed]);
  return pairUp(order.map((seed) => (seed <= field ? [seed] : [])));
}

/**
 * @param {number[]} seeds
 * @param {number} count
 */
function snake(seeds, count) {
  /** @param {number} index */
  const handOf = (index) => Math.min(index % (2 * count), 2 * count - 1 - (index % (2 * count)));
  return upTo(count).map((hand) => seeds.filter((_, index) => handOf(index) === hand));
}

/** @param {Played[][]} history */
const hasHadFinal = (history) => history.at(-1)?.length === 1;

/** @type {Pairing} */
export function knockout({ field }, history) {
  const last = history.at(-1);
  if (!last) return firstRound(field);
  return hasHadFinal(history) ? [] : pairUp(last.map(({ winners }) => winners));
}

/** @type {Pairing} */
export function heats({ free }, history) {
  const through = history.at(-1)?.flatMap(({ winners }) => winners);
  const left = sortedBy(free, (seed) => [seed]).filter((seed) => !through || through.includes(seed));
  return hasHadFinal(history) ? [] : snake(left, Math.max(1, Math.ceil(left.length / 9)));
}

/** @param {number} field */
const groupsOf = (field) =>
  snake(
    upTo(field).map((index) => index + 1),
    Math.ceil(field / 5),
  );

/** @param {number} size */
const roundsOf = (size) => size - 1 + (size % 2);

/** @param {number} field */
export const groupRounds = (field) => Math.max(...groupsOf(field).map(({ length }) => roundsOf(length)));

/**
 * The first stays, and the others go round it. Whoever faces the gap rests.
 * @param {number[]} group
 * @param {number} round
 */
function meetings(group, round) {
  const turning = roundsOf(group.length);
  /** @param {number} place */
  const at = (place) => group[place && 1 + ((place - 1 - round + turning) % turning)];
  const pairs = round < turning ? upTo((turning + 1) / 2).map((place) => [at(place), at(turning - place)]) : [];
  return pairs.filter((pair) => pair.every(Boolean)).map((pair) => sortedBy(pair, (seed) => [seed]));
}

/** @type {Pairing} */
export function groups(draw, history) {
  const drawn = groupsOf(draw.field);
  if (history.length < groupRounds(draw.field)) return drawn.flatMap((group) => meetings(group, history.length));
  if (history.length > groupRounds(draw.field)) return knockout(draw, history);
  const played = history.flat();
  const sides = played.flatMap((match) => match.sides);
  /** @param {number} seed */
  const merit = (seed) => [
    Number(!draw.free.includes(seed)),
    -played.filter(({ winners }) => winners.includes(seed)).length,
    -sides.reduce((total, side) => total + (side.seed === seed ? side.score : 0), 0),
    seed,
  ];
  const tables = drawn.map((group) => sortedBy(group, merit));
  const ranked = [0, 1].flatMap((place) => tables.map((table) => table[place]));
  const pairs = firstRound(ranked.length);
  // A runner-up who would meet their own group's winner swaps with the one above.
  const own = pairs.find(([one, other]) => other - one === tables.length)?.[1];
  if (own) [ranked[own - 2], ranked[own - 1]] = [ranked[own - 1], ranked[own - 2]];
  return pairs.map((pair) => pair.map((rank) => ranked[rank - 1]));
}

/**
 * If neither came, the better seed goes on.
 * @param {Played} match
 */
const survivor = (match) =>
  match.winners.length ? match.winners : sortedBy(seedsOf(match), (seed) => [seed]).slice(0, 1);

/** @type {Pairing} */
export function double({ field }, history) {
  const [round, final] = [history.length, 2 * depth(field) - 1];
  if (!round) return firstRound(field);
  if (round > final) {
    const [played] = history[final];
    const isLevel = round === final + 1 && played.sides[1]?.seed === survivor(played)[0] && played.sides.length === 2;
    return isLevel ? [seedsOf(played)] : [];
  }
  /** @param {number} number */
  const upperCount = (number) => (number && number % 2 === 0 ? 0 : 2 ** (depth(field) - 1 - Math.ceil(number / 2)));
  const upperRound = Math.max(0, round - 1 - (round % 2));
  const upper = history[upperRound].slice(0, upperCount(upperRound));
  const dropped = upper.map((match) => seedsOf(match).filter((seed) => !survivor(match).includes(seed)));
  const lower = round === 1 ? dropped : history[round - 1].slice(upperCount(round - 1)).map(survivor);
  if (round === final) return [[...survivor(upper[0]), ...lower[0]]];
  if (round % 2) return [...pairUp(upper.map(survivor)), ...pairUp(lower)];
  return (round % 4 ? dropped.toReversed() : dropped).map((seeds, index) => [...seeds, ...lower[index]]);
}
