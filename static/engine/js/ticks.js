// Runs a ticked game ahead of the server, so that a player's input shows at once. Each snapshot corrects it.

import { Foul } from "./rules.js";

const PING_EVERY_MS = 1000;
const [TRIPS_KEPT, CLOCKS_KEPT] = [5, 20];
// On top of the round trip, so that an input is at the server just before its tick.
const MARGIN_MS = 30;
const MAX_LEAD_MS = 600;
// With no snapshot for this long, the game stands still.
const MAX_GUESS_MS = 1500;
// A clock that is further out than this jumps. One that is nearer runs a tenth faster or slower.
const [JUMP_MS, DRIFT] = [400, 0.1];

/** @template S */
export class Predictor {
  /** @type {number | null} */
  seat = null;
  /** @type {S | null} The server's latest. */
  confirmed = null;
  /** @type {S | null} */
  #first = null;
  /** @type {S[]} One for each tick from the snapshot's, with the player's own inputs. */
  #states = [];
  #tick = 0;
  /** @type {{ type: string, turn: number }[]} */
  #pending = [];
  /** @type {number[]} */
  #trips = [];
  /** @type {number[]} What each snapshot says of the game's time, less this browser's. */
  #offsets = [];
  /** @type {number | null} */
  #offset = null;
  #readAt = 0;
  #shownMs = 0;
  #isRunning = false;

  /**
   * @param {TickedRules<S>} rules
   * @param {(content: object) => boolean} send
   */
  constructor(rules, send) {
    this.rules = rules;
    this.send = send;
    // Pings also tell the server that the player is there, which one who cannot see the page is not.
    this.pinging = setInterval(() => document.hidden || this.#ping(), PING_EVERY_MS);
  }

  /** @param {GameState} snapshot Any state from the socket. */
  hear(snapshot) {
    if (snapshot.setting) {
      [this.#first, this.seat] = [this.rules.setUp(snapshot.setting), snapshot.seat];
      this.#ping();
    }
    if (!this.#first || snapshot.turn === undefined) return;
    const wasRunning = this.#isRunning;
    this.#isRunning = snapshot.status === "playing";
    if (!(wasRunning && this.#isRunning)) [this.#offsets, this.#offset, this.#pending] = [[], null, []];
    const offset = snapshot.turn * this.rules.tickMs - snapshot.receivedAt;
    this.#offsets = [...this.#offsets, offset].slice(-CLOCKS_KEPT);
    const heard = this.seat === null ? 0 : (snapshot.heard?.[this.seat] ?? 0);
    const oldest = snapshot.turn - MAX_GUESS_MS / this.rules.tickMs;
    this.#pending = this.#pending.filter(({ turn }) => turn > heard && turn > oldest);
    [this.confirmed, this.#tick, this.#states] = [this.rules.restore(this.#first, snapshot), snapshot.turn, []];
  }

  /** @param {{ sent?: number }} pong */
  timeTrip({ sent }) {
    if (sent !== undefined) this.#trips = [...this.#trips, performance.now() - sent].slice(-TRIPS_KEPT);
  }

  /**
   * The two ticks around this moment, and how far it is from one to the other. Null before the first snapshot.
   * @param {number} now On the scale of performance.now().
   */
  at(now) {
    if (!this.confirmed) return null;
    this.#shownMs = this.#clock(now);
    const ticks = this.#shownMs / this.rules.tickMs;
    const before = this.#stateAt(Math.floor(ticks));
    return { before, after: this.#isRunning ? this.#stateAt(Math.floor(ticks) + 1) : before, part: ticks % 1 };
  }

  /**
   * Makes an input at the next tick. Returns its foul, or "" if it was sent.
   * @param {{ type: string, [field: string]: string | number }} input
   */
  play(input) {
    if (!this.#isRunning || this.seat === null) return "not_started";
    const turn = Math.max(this.#tick, Math.floor(this.#shownMs / this.rules.tickMs) + 1);
    try {
      this.#states[turn - this.#tick] = this.#withInput(this.#stateAt(turn), input, turn);
    } catch (error) {
      if (error instanceof Foul) return error.message;
      throw error;
    }
    this.#states.length = turn - this.#tick + 1;
    this.#pending.push({ ...input, turn });
    this.send({ ...input, turn });
    return "";
  }

  stop() {
    clearInterval(this.pinging);
  }

  #ping() {
    this.send({ type: "ping", sent: Math.floor(performance.now()) });
  }

  /** @param {number} now */
  #clock(now) {
    const snapshotMs = this.#tick * this.rules.tickMs;
    if (!this.#isRunning) return snapshotMs;
    const trip = this.#trips.toSorted((one, other) => one - other)[this.#trips.length >> 1] ?? 0;
    // The quickest snapshot tells the time best.
    const wanted = Math.max(...this.#offsets) + Math.min(MAX_LEAD_MS, (this.seat === null ? 0 : trip) + MARGIN_MS);
    const [gap, most] = [wanted - (this.#offset ?? -Infinity), DRIFT * Math.max(0, now - this.#readAt)];
    this.#offset = Math.abs(gap) > JUMP_MS ? wanted : wanted - gap + Math.max(-most, Math.min(most, gap));
    this.#readAt = now;
    return Math.max(snapshotMs, Math.min(snapshotMs + MAX_GUESS_MS, now + this.#offset));
  }

  /** @param {number} tick */
  #stateAt(tick) {
    const states = this.#states;
    while (states.length <= tick - this.#tick) {
      const turn = this.#tick + states.length;
      let state = states.at(-1) ?? /** @type {S} */ (this.confirmed);
      if (states.length)
        state = unlessFoul(state, () => this.rules.apply(state, { kind: "tick", at_ms: turn * this.rules.tickMs }));
      // An input that the server has not had yet is late, and counts from the snapshot.
      for (const input of this.#pending.filter((each) => Math.max(each.turn, this.#tick) === turn)) {
        state = unlessFoul(state, () => this.#withInput(state, input, turn));
      }
      states.push(state);
    }
    return states[tick - this.#tick];
  }

  /** @type {(state: S, input: { type: string }, turn: number) => S} */
  #withInput(state, input, turn) {
    return this.rules.apply(state, { ...input, kind: input.type, at_ms: turn * this.rules.tickMs, seat: this.seat });
  }
}

/**
 * @template S
 * @param {S} state
 * @param {() => S} change
 */
function unlessFoul(state, change) {
  try {
    return change();
  } catch (error) {
    if (error instanceof Foul) return state;
    throw error;
  }
}
