// The rules of a run, as docs/records.md gives them. It shares no code with the server, so that it can check it.

import { Foul } from "../../engine/js/rules.js";
import { draw, pick } from "../../engine/js/seeds.js";

export const LAG_MS = 300;
const MAX_LEVEL = 1900;

export const deal = (seed, { level, attempt, shuffles }) =>
  ["top", "bottom"].map((deck) => pick(seed, `${deck}:${level}:${attempt}:${shuffles}`, 6, level));
export const score = (level, elapsedMs, shuffles) => Math.max(0, 100000 * level + Math.floor(1e7 / Math.max(elapsedMs, 250)) - 1000 * shuffles);

export class Run {
  tries = [];
  // Every deal that the player saw, for the replay.
  deals = [];
  score = 0;
  atMs = 0;
  ending = null;
  used = { boost: 0, hint: 0 };
  #lockedUntilMs = 0;
  #nextShuffleMs = 0;

  constructor(seed, game, player) {
    Object.assign(this, { seed, game, player, lives: player.lives });
    this.#begin(game.first_difficulty);
  }

  // The run as it counts in a game that was over at `lastMs`.
  static until(seed, game, player, lastMs) {
    const run = new Run(seed, game, player);
    for (const move of player.moves) if (move.kind !== "close" && move.at_ms <= lastMs) run.apply(move);
    run.apply({ kind: "close", at_ms: lastMs });
    return run;
  }

  get current() { return this.tries.at(-1); }
  get #deal() { return this.deals.at(-1); }

  advance(toMs) {
    while (!this.ending && toMs >= this.current.deadlineMs) this.#timeOut();
  }

  apply({ kind, at_ms: atMs, top, bottom }) {
    if (atMs < this.atMs) throw new Foul("it is earlier than what came before it");
    this.advance(atMs);
    if (this.ending && kind === "close") return;
    if (this.ending) throw new Foul("the run was over by then");
    this.atMs = atMs;
    if (kind === "quit" || kind === "close") return this.#end(kind === "quit" ? "quit" : "closed", "stop");
    if (kind === "boost" || kind === "hint") return this.#powerUp(kind);
    if (atMs < this.#lockedUntilMs) throw new Foul("moves were locked after a wrong drop");
    return kind === "shuffle" ? this.#shuffle() : this.#drop(top, bottom);
  }

  #begin(wanted) {
    const level = Math.min(wanted, this.game.bank.size, MAX_LEVEL);
    const attempt = this.current?.level === level ? this.current.attempt + 1 : 0;
    const clockS = this.game.fixed_clock_s ?? 12 + draw(this.seed, `clock:${level}:${attempt}`, 0, 65);
    const deadlineMs = this.atMs + 1000 * clockS + LAG_MS;
    this.tries.push({ level, attempt, clockS, beganMs: this.atMs, deadlineMs, shuffles: 0, wrongDrops: 0, found: null, points: 0 });
    this.#show();
  }

  #show() {
    const { level, attempt, shuffles } = this.current;
    this.deals.push({ level, attempt, shuffles, of: this.current, fromMs: this.atMs, score: this.score, lives: this.lives, drops: [] });
  }

  #leave(end) {
    Object.assign(this.#deal, { end, toMs: this.atMs });
    if (end !== "shuffle") Object.assign(this.current, { endedMs: this.atMs, score: this.score, lives: this.lives });
  }

  #end(ending, end) {
    this.#leave(end);
    this.ending = ending;
  }

  #timeOut() {
    this.atMs = this.current.deadlineMs;
    if (--this.lives === 0) return this.#end("out_of_lives", "timeout");
    this.#leave("timeout");
    this.#begin(this.current.level);
  }

  #powerUp(kind) {
    const lastsFor = kind === "boost" ? this.current : this.#deal;
    if (this.used[kind] >= this.player[`${kind}s`]) throw new Foul("the run had no such power-up left");
    if (lastsFor[kind]) throw new Foul("that power-up was already in use");
    lastsFor[kind] = { atMs: this.atMs };
    this.used[kind]++;
    if (kind === "boost") this.current.deadlineMs += 10000;
  }

  #shuffle() {
    if (this.atMs < this.#nextShuffleMs) throw new Foul("it is within 250 ms of the last shuffle");
    this.#nextShuffleMs = this.atMs + 250;
    this.#leave("shuffle");
    this.current.shuffles++;
    this.#show();
  }

  #drop(topSlot, bottomSlot) {
    if (![topSlot, bottomSlot].every((slot) => Number.isInteger(slot) && slot < 6)) throw new Foul("a drop needs two slots from 0 to 5");
    const current = this.current;
    const [top, bottom] = deal(this.seed, current);
    const isTwin = top[topSlot] === bottom[bottomSlot];
    this.#deal.drops.push({ atMs: this.atMs, topSlot, bottomSlot, isTwin });
    if (!isTwin) {
      current.wrongDrops++;
      this.#lockedUntilMs = this.atMs + 1000;
      return;
    }
    current.found = top[topSlot];
    current.points = score(current.level, this.atMs - current.beganMs, current.shuffles);
    this.score += current.points;
    this.#leave("find");
    this.#begin(current.level + 1);
  }
}
