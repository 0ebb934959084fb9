// The rules of Hot Potato, as docs/exact-rules.md gives them. It shares no code with the server, so that it can check it.

import { Foul } from "../engine/js/rules.js";
import { draw, pick } from "../engine/js/seeds.js";
import { deal, LAG_MS, score } from "../game/js/rules.js";

const COUNTDOWN_MS = 5000;
const BREAK_MS = 2000;

function insist(condition, foul) {
  if (!condition) throw new Foul(foul);
}

export class Table {
  // Every deal that a holder saw, in the shape that the replay takes from a run.
  deals = [];
  out = [];
  atMs = 0;
  winner = null;
  #passes = 0;
  #isPaused = false;

  constructor(seed, bankSize, players, isOrdered = false) {
    Object.assign(this, { seed, players, isOrdered, lastLevel: Math.min(bankSize, 1900) });
    this.owners = players.flatMap(({ hands }, seat) => Array(hands).fill(seat));
    this.tallies = players.map(({ hands }) => ({ passes: 0, failed_passes: 0, score: 0, level: 8, fastest_ms: null, hands_left: hands, place: 1 }));
    this.#light(COUNTDOWN_MS);
  }

  get #seat() { return this.owners[this.holder]; }
  get #deal() { return this.deals.at(-1); }
  get score() { return this.tallies[this.#seat].score; }
  get lives() { return this.tallies[this.#seat].hands_left; }

  apply({ kind, at_ms: atMs, seat, top, bottom, to }) {
    insist(this.winner === null, "over");
    insist(atMs >= this.atMs, "out_of_order");
    const isDue = !this.#isPaused && atMs >= this.explodesMs;
    insist(kind === "explode" ? isDue && atMs === this.explodesMs && (seat ?? top ?? bottom ?? to ?? null) === null : !isDue, "wrong_fuse");
    insist(this.#isPaused === (kind === "resume"), this.#isPaused ? "paused" : "not_paused");
    const pausedMs = this.atMs;
    this.atMs = atMs;
    if (kind === "explode") return this.#explode();
    this.#isPaused = kind === "pause";
    if (kind === "pause") return this.#leave("stop");
    if (kind === "resume") {
      this.explodesMs += atMs + BREAK_MS - Math.max(pausedMs, this.landsMs);
      this.landsMs = atMs + BREAK_MS;
      return this.#hold(this.current.level, this.landsMs);
    }
    insist(seat === this.#seat && atMs >= this.landsMs, "no_potato");
    insist(atMs >= this.current.lockedUntilMs, "locked");
    if (kind === "drop") return this.#drop(top, bottom, to);
    insist(atMs >= this.current.nextShuffleMs, "too_soon");
    this.#leave("shuffle");
    this.current.shuffles++;
    this.current.nextShuffleMs = atMs + 250;
    this.#show(atMs);
  }

  #drop(topSlot, bottomSlot, to) {
    insist(this.owners[to] !== undefined, "no_such_hand");
    insist(!this.out.includes(to), "hand_is_out");
    insist(this.owners[to] !== this.#seat, "own_hand");
    insist(!this.isOrdered || to === this.#nextHand(), "not_next");
    insist([topSlot, bottomSlot].every((slot) => Number.isInteger(slot) && slot < 6), "no_such_slot");
    const [current, own] = [this.current, this.tallies[this.#seat]];
    const [top, bottom] = deal(this.seed, current);
    const isTwin = top[topSlot] === bottom[bottomSlot];
    this.#deal.drops.push({ atMs: this.atMs, topSlot, bottomSlot, isTwin });
    if (!isTwin) {
      own.failed_passes++;
      current.lockedUntilMs = this.atMs + 1000;
      return;
    }
    const tookMs = this.atMs - current.beganMs;
    current.found = top[topSlot];
    own.passes++;
    own.score += score(current.level, tookMs, current.shuffles);
    own.fastest_ms = Math.min(tookMs, own.fastest_ms ?? tookMs);
    own.level = Math.min(current.level + 1, this.lastLevel);
    this.#leave("find");
    this.#passes++;
    this.holder = to;
    this.#hold(own.level, this.atMs);
  }

  #nextHand() {
    const order = pick(this.seed, `order:${this.out.length}`, this.players.length, this.players.length);
    const place = order.indexOf(this.#seat);
    const next = [...order.slice(place + 1), ...order.slice(0, place)].find((seat) => this.tallies[seat].hands_left);
    return this.owners.findIndex((seat, hand) => seat === next && !this.out.includes(hand));
  }

  #explode() {
    const own = this.tallies[this.#seat];
    const standing = () => this.tallies.filter((each) => each.hands_left);
    if (own.hands_left === 1) own.place = standing().length;
    own.hands_left--;
    this.out.push(this.holder);
    this.#leave("timeout");
    if (standing().length === 1) this.winner = this.tallies.indexOf(standing()[0]);
    else this.#light(this.atMs + BREAK_MS);
  }

  #light(atMs) {
    const left = [...this.owners.keys()].filter((hand) => !this.out.includes(hand));
    const half = Math.max(8000, 30000 - 1000 * this.#passes) / 2;
    this.holder = left[draw(this.seed, "hand", this.out.length, left.length)];
    this.landsMs = atMs;
    this.explodesMs = atMs + half + draw(this.seed, "fuse", this.out.length, half + 1);
    this.#hold(this.current?.level ?? Math.min(8, this.lastLevel), atMs);
  }

  #hold(level, beganMs) {
    const attempt = this.current?.level === level ? this.current.attempt + 1 : 0;
    // The replay's clock is the fuse, which no longer needs hiding.
    this.current = { level, attempt, shuffles: 0, beganMs, lockedUntilMs: 0, nextShuffleMs: 0, deadlineMs: this.explodesMs + LAG_MS };
    this.#show(beganMs);
  }

  #show(fromMs) {
    const { level, attempt, shuffles } = this.current;
    const { name } = this.players[this.#seat];
    this.deals.push({ level, attempt, shuffles, of: this.current, fromMs, toMs: fromMs, end: "stop", name, score: this.score, lives: this.lives, drops: [] });
  }

  #leave(end) {
    Object.assign(this.#deal, { end, toMs: this.atMs });
  }
}
