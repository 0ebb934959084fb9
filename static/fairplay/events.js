// An event's record: every round is drawn again from the results before it, and every pot is shared out again.

import { gettext } from "../engine/js/gettext.js";
import { sha256, toHex, utf8 } from "../engine/js/sha256.js";
import { double, groupRounds, groups, heats, knockout, sortedBy, upTo } from "./brackets.js";
import { agree, Disagreement } from "./checks.js";
import { arena, arenaTable, swiss, swissTable } from "./tables.js";

/**
 * @import { Draw, Played, Side } from "./brackets.js"
 * @typedef {{ round: number, players: (Side & { outcome: string, fee_units: number })[] }} Match
 * @typedef {{ for: string, address: string | null, units: number }} Prize
 * @typedef {object} Tournament
 * @property {string} status
 * @property {(string | null)[]} seeds
 * @property {number[]} disqualified
 * @property {number[]} passed_over
 * @property {Draw[]} draws
 * @property {Match[]} matches
 * @typedef {object} EventRecord
 * @property {string} style
 * @property {number} rounds
 * @property {number[]} shares
 * @property {number} tickets
 * @property {number} tour_percent
 * @property {number | null} only_tournament
 * @property {{ units: number }[]} added
 * @property {string[]} disqualified
 * @property {string[]} voided
 * @property {Tournament[]} tournaments
 * @property {Prize[]} prizes
 */

/** @type {Map<string, typeof swiss>} */
const PAIRINGS = new Map(Object.entries({ knockout, groups, heats, double, swiss, arena }));
const TABLES = new Map(Object.entries({ swiss: swissTable, arena: arenaTable }));

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @param {Side[]} sides */
const inOrder = (sides) =>
  sortedBy(sides, ({ place, lives, seed }) => [Number(place === null), place ?? 0, -lives, seed]);

/**
 * In proportion, with the odd units for the first.
 * @param {number} units
 * @param {number[]} weights
 */
function split(units, weights) {
  const parts = weights.map((weight) => Number((BigInt(units) * BigInt(weight)) / BigInt(sum(weights))));
  return parts.map((part, index) => part + Number(index < units - sum(parts)));
}

/**
 * @param {string} where
 * @param {Match} match
 * @param {number} advancing
 * @param {boolean} mayDraw
 * @returns {Played}
 */
function judge(where, { players }, advancing, mayDraw) {
  const present = inOrder(players).filter(({ place }) => place !== null);
  const isDraw = mayDraw && present.length === 2 && present[0].place === present[1].place;
  const due = players.filter((side) => !isDraw && present.slice(0, advancing).includes(side));
  const winners = players.filter(({ outcome }) => outcome === "won").map(({ seed }) => seed);
  agree(
    gettext("{where}, who won", { where }),
    winners,
    due.map(({ seed }) => seed),
  );
  return { sides: players, winners };
}

/**
 * @param {string} where
 * @param {EventRecord} event
 * @param {Tournament} tournament
 */
function redraw(where, { style, rounds }, { draws, matches, seeds, disqualified }) {
  const [pair, history] = [PAIRINGS.get(style), /** @type {Played[][]} */ ([])];
  if (!pair) throw new Disagreement("style: this site has no such format.");
  for (const [round, draw] of draws.entries()) {
    const here = `${where}.draws[${round}]`;
    const isWhole = upTo(seeds.length).every(
      (index) => draw.free.includes(index + 1) || disqualified.includes(index + 1),
    );
    if (draw.field > seeds.length || !(TABLES.has(style) || (draw.field === seeds.length && isWhole))) {
      throw new Disagreement("{where}: it leaves out a player who was not disqualified.", { where: here });
    }
    const stated = matches.filter((match) => match.round === round);
    const drawn = pair(draw, history, rounds).map((each) => each.filter((seed) => draw.free.includes(seed)));
    agree(
      gettext("{where}, its pairings", { where: here }),
      stated.map(({ players }) => players.map(({ seed }) => seed)),
      drawn,
    );
    if (!drawn.length) break;
    const mayDraw = TABLES.has(style) || (style === "groups" && round < groupRounds(draw.field));
    history.push(stated.map((match) => judge(here, match, style === "heats" ? 3 : 1, mayDraw)));
  }
  if (history.flat().length !== matches.length || draws.length !== history.length + Number(style !== "arena")) {
    throw new Disagreement("{where}.draws: they do not lead from its first match to its end.", { where });
  }
  return history;
}

/**
 * By the round reached, then the standing in that match, then total score, then seed.
 * @param {Played[][]} history
 */
function byRoundReached(history) {
  const [reached, scores] = [new Map(), new Map()];
  for (const [round, matches] of history.entries()) {
    for (const [position, { seed, place, score }] of matches.flatMap(({ sides }) => [...inOrder(sides).entries()])) {
      reached.set(seed, [-round, Number(place === null), position]);
      scores.set(seed, (scores.get(seed) ?? 0) + score);
    }
  }
  return sortedBy(reached.keys(), (seed) => [...reached.get(seed), -scores.get(seed), seed]);
}

/**
 * @param {string} where
 * @param {EventRecord} event
 * @param {Tournament} tournament
 * @param {Played[][]} history
 * @param {number} units
 */
function prizesOf(where, { style, shares }, { seeds, disqualified, passed_over: passedOver }, history, units) {
  const isRight = (/** @type {number} */ seed) =>
    passedOver.includes(seed) ? !seeds[seed - 1] || disqualified.includes(seed) : seeds[seed - 1];
  if (!upTo(seeds.length).every((index) => isRight(index + 1))) {
    throw new Disagreement("{where}.passed_over: it is for the disqualified, and those without a wallet.", { where });
  }
  const table = TABLES.get(style);
  const met = history.flat().flatMap(({ sides }) => (sides.length > 1 ? sides : []));
  const present = met.filter(({ place }) => place !== null).map(({ seed }) => seed);
  const finalists = table ? present : history[history.length - 1][0].winners;
  const ranking = table ? table(seeds.length, history).map(({ seed }) => seed) : byRoundReached(history);
  const came = new Set([...present, ...finalists]);
  const order = ranking.filter(
    (seed) => finalists.length && !passedOver.includes(seed) && (!shares.length || came.has(seed)),
  );
  const weights = shares.length ? shares : [50, 30, 20].slice(0, finalists.length);
  return split(units, weights.slice(0, order.length)).map((won, index) => ({
    address: seeds[order[index] - 1],
    units: won,
  }));
}

/**
 * The best total score takes it, and equals split it.
 * @param {EventRecord} event
 * @param {Prize[]} stated
 * @param {number} units
 */
function checkTourPot(event, stated, units) {
  const totals = new Map();
  for (const { seeds, matches } of event.tournaments.filter(({ status }) => status === "finished")) {
    for (const { seed, score } of matches.flatMap(({ players }) => players)) {
      totals.set(seeds[seed - 1], (totals.get(seeds[seed - 1]) ?? 0) + score);
    }
  }
  for (const address of [null, ...event.disqualified, ...event.voided]) totals.delete(address);
  if (event.voided.length && !totals.size) return;
  agree(gettext("prizes, the sum of those for the tour"), sum(stated.map((prize) => prize.units)), units);
  if (stated.some(({ address }) => totals.get(address) !== Math.max(...totals.values()))) {
    throw new Disagreement("prizes: the tour's pot did not go to the best total score.");
  }
}

/**
 * Throws a Disagreement, or returns the record's hash.
 * @param {EventRecord} event
 */
export function verifyEvent(event) {
  const [added, isTour] = [sum(event.added.map(({ units }) => units)), event.tournaments.length > 1];
  /** @param {number | string} pot */
  const paidFor = (pot) => event.prizes.filter((prize) => prize.for.startsWith(`${pot}:`));
  let [tourUnits, checked] = [isTour ? added : 0, paidFor("tour").length];
  for (const [index, tournament] of event.tournaments.entries()) {
    if (tournament.status !== "finished" || !tournament.matches.length) continue;
    const where = `tournaments[${index}]`;
    const history = redraw(where, event, tournament);
    const fees = sum(tournament.matches.flatMap(({ players }) => players.map((side) => side.fee_units)));
    const share = Number((BigInt(fees) * BigInt(event.tour_percent)) / 100n);
    const units = fees - share + (isTour ? 0 : added);
    const due = event.tickets || units ? prizesOf(where, event, tournament, history, units) : [];
    agree(gettext("prizes, those for {number}", { number: index + 1 }), paidFor(index + 1), due);
    tourUnits += event.only_tournament ? 0 : share;
    checked += due.length;
  }
  checkTourPot(event, paidFor("tour"), tourUnits);
  agree(gettext("prizes, their number"), event.prizes.length, checked);
  return toHex(sha256(utf8(JSON.stringify(event))));
}
