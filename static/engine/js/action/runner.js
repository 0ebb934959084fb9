// Plays an action game in the browser, a little behind the server's clock, and sends the inputs that it played.
// It keeps no time of its own, and touches no page.

import { CHUNK_MS, CHUNK_TICKS, playTick, TICK_MS } from "./rules.js";

// The server refuses a chunk that comes before its end, and two clocks never run quite alike.
const MARGIN_MS = 15;
const CLOCK_READINGS = 8;
// After a stall the game catches up gently. It leaps only before the server would go on without it.
const CATCH_UP_RATE = 1.08;
const MAX_BEHIND_MS = 4500;
const RESEND_AFTER_MS = 1500;
// A second window on the same play has no inputs. It sends late, so that its chunks never replace the player's.
const IDLE_AFTER_TICKS = 80;
const IDLE_DELAY_MS = 300;
// A longer gap between frames is a stall, in which the player could not act.
const LONGEST_FRAME_MS = 120;

/** @template {World} W */
export class Runner {
  /** @type {Map<number, number>} The controls that the server has yet to store, by tick. */
  #controls = new Map();
  /** @type {number[]} From the first chunk that is not stored. */
  #dice = [];
  /** @type {number[]} The play's time less the browser's, as the latest states gave it. */
  #offsets = [];
  #originMs = 0;
  #stored = 0;
  #sent = 0;
  #waitsSince = 0;
  #ticks = 0;
  #lastInputTick = -Infinity;
  #playedMs = 0;
  #frameAt = 0;
  #lastChunk = Infinity;
  #stopChunk = Infinity;
  #isRunning = false;

  /**
   * @param {ActionRules<W>} rules
   * @param {Controls<W>} input
   * @param {{ send: (message: object) => boolean, emit: Emit }} listeners
   */
  constructor(rules, input, { send, emit }) {
    this.rules = rules;
    this.input = input;
    this.send = send;
    this.emit = emit;
    this.world = rules.firstWorld();
  }

  /** The number of the next chunk to send, which any other move has as its turn. */
  get turn() {
    return this.#sent;
  }

  /** When the last tick that can count ends, on the scale of performance.now(). */
  get endsAt() {
    return this.#lastChunk * CHUNK_MS - this.#clockMs(0);
  }

  /** True once all is sent that was played before `windDown`. */
  get hasWoundDown() {
    return !this.#isRunning || this.#sent >= this.#stopChunk;
  }

  /**
   * Begins again from the server's world, and plays the inputs since then once more.
   * @param {GameState} state
   */
  hear({ turn, world, dice, at_ms, origin_ms, is_paused, status, ends_in_ms, receivedAt }) {
    if (origin_ms !== this.#originMs || !this.#isRunning) this.#offsets = [];
    if (!this.#isRunning) [this.#sent, this.#frameAt] = [turn, receivedAt];
    if (turn > this.#stored) this.#waitsSince = receivedAt;
    this.#offsets = [...this.#offsets.slice(1 - CLOCK_READINGS), at_ms - origin_ms - receivedAt];
    [this.#originMs, this.#stored, this.#dice, this.world] = [origin_ms, turn, dice, structuredClone(world)];
    this.#sent = Math.max(this.#sent, turn);
    this.#isRunning = status === "playing" && !is_paused;
    // A chunk has to arrive before the end.
    if (typeof ends_in_ms === "number") this.#lastChunk = Math.floor((at_ms + ends_in_ms - origin_ms) / CHUNK_MS) - 1;
    if (status !== "playing") return;

    const first = turn * CHUNK_TICKS;
    for (const tick of this.#controls.keys()) if (tick < first) this.#controls.delete(tick);
    this.#playedMs = Math.max(this.#playedMs, first * TICK_MS);
    for (this.#ticks = first; this.#controls.has(this.#ticks) && this.#die !== undefined; this.#ticks++) {
      playTick(this.rules, this.world, this.#controls.get(this.#ticks) ?? 0, this.#die);
    }
  }

  /** Stand still until the next state. */
  stop() {
    this.#isRunning = false;
  }

  /** What was sent may not have arrived. */
  sendAgain() {
    this.#sent = this.#stored;
  }

  /** Play no further than the end of this chunk, so that no point is lost to a quit. */
  windDown() {
    this.#stopChunk = Math.min(this.#lastChunk, Math.ceil(this.#ticks / CHUNK_TICKS));
  }

  /**
   * How long the game has yet to wait for the clock, as after a pause.
   * @param {number} now
   */
  waitMs(now) {
    return this.#isRunning ? Math.max(0, this.#playedMs - this.#clockMs(now)) : 0;
  }

  /**
   * Plays and sends all that is due, and returns what to draw. `next` has the control that is held now.
   * @param {number} now
   * @returns {Moment<W>}
   */
  frame(now) {
    if (this.#isRunning) this.#run(now);
    const { world } = this;
    const die = this.#die;
    if (die === undefined || world.ending) return { world, next: world, share: 0 };
    const next = playTick(this.rules, structuredClone(world), this.input.peek(world), die);
    return { world, next, share: Math.min(1, this.#playedMs / TICK_MS - this.#ticks) };
  }

  get #die() {
    return this.#dice.at(Math.floor(this.#ticks / CHUNK_TICKS) - this.#stored);
  }

  /**
   * The quickest state tells the time best. It never tells a time later than the server's.
   * @param {number} now
   */
  #clockMs(now) {
    return now + Math.max(...this.#offsets) - MARGIN_MS;
  }

  /** @param {number} now */
  #run(now) {
    const clockMs = this.#clockMs(now);
    const passedMs = Math.min(LONGEST_FRAME_MS, Math.max(0, now - this.#frameAt));
    const wantedMs = Math.max(this.#playedMs + passedMs * CATCH_UP_RATE, clockMs - MAX_BEHIND_MS);
    const limitMs = CHUNK_MS * Math.min(this.#stored + this.#dice.length, this.#lastChunk, this.#stopChunk);
    this.#playedMs = Math.max(this.#playedMs, Math.min(wantedMs, clockMs, limitMs));
    this.#frameAt = now;
    for (; (this.#ticks + 1) * TICK_MS <= this.#playedMs; this.#ticks++) {
      const control = this.world.ending ? 0 : this.input.take(this.world);
      this.#controls.set(this.#ticks, control);
      if (control) this.#lastInputTick = this.#ticks;
      playTick(this.rules, this.world, control, this.#die ?? 0, this.emit);
    }
    if (this.#sent > this.#stored && now - this.#waitsSince > RESEND_AFTER_MS) this.sendAgain();
    while (this.#isDue(this.#sent, clockMs) && this.#sendChunk(this.#sent, now)) this.#sent++;
  }

  /**
   * @param {number} chunk
   * @param {number} clockMs
   */
  #isDue(chunk, clockMs) {
    const isAfterTheEnd = this.world.ending && chunk * CHUNK_TICKS >= this.world.tick;
    const isIdle = chunk * CHUNK_TICKS - this.#lastInputTick > IDLE_AFTER_TICKS;
    const delayMs = isIdle && chunk + 1 < this.#lastChunk ? IDLE_DELAY_MS : 0;
    return !isAfterTheEnd && (chunk + 1) * CHUNK_MS <= Math.min(clockMs - delayMs, this.#ticks * TICK_MS);
  }

  /**
   * @param {number} turn
   * @param {number} now
   */
  #sendChunk(turn, now) {
    if (turn === this.#stored) this.#waitsSince = now;
    const controls = Array.from({ length: CHUNK_TICKS }, (_, n) => this.#controls.get(turn * CHUNK_TICKS + n) ?? 0);
    return this.send({ type: "inputs", turn, controls });
  }
}
