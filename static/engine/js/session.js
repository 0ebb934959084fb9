// A run's socket, and all of its page that is the same in every game: the start, pauses, quitting and the end.

import { Connection } from "../../fifsite/js/connection.js";
import { required } from "../../fifsite/js/elements.js";
import { moveOn, rest } from "../../fifsite/js/live.js";
import { randomBytes } from "./bytes.js";
import { countdownIn, Pause } from "./countdown.js";
import { dropCurtain } from "./hud.js";
import { offerQuit } from "./quit.js";

const RESULT_AFTER_MS = 900;
// A match is decided a moment after its last run ends. Waiting for that saves a stage.
const VERDICT_WITHIN_MS = 3500;
const WARNING_S = 10;
// Free play starts too soon for a countdown to be of use.
const SHORTEST_COUNTDOWN_MS = 500;

/**
 * @typedef {object} Player What a game does with its states. Each call is awaited before the next.
 * @property {(state: GameState) => unknown} show A state that is `playing` or `over`.
 * @property {() => void} stop The game is paused or over.
 * @property {(text: string) => void} say A move was refused.
 * @property {(content: GameState | { type: "pong", sent?: number }) => void} [heard] Every state and pong, at once.
 * @property {() => void} [lost] The line is down.
 * @property {(ready: () => void) => void} [begin] Calls `ready` when its player is. By default that is at once.
 * @property {(send: () => void) => void} [quit] Calls `send` when it has sent its last move.
 * @property {(links: string[]) => Promise<unknown>} [load] Loads what a match waits for.
 */

/** @param {number} ms */
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Session {
  #isOnline = true;
  #isStale = false;
  #hasPlayed = false;
  /** @type {"waiting" | "playing" | "paused"} */
  #stage = "waiting";
  #drawing = Promise.resolve();

  /**
   * @param {HTMLElement} board
   * @param {Player} player
   */
  constructor(board, player) {
    this.board = board;
    this.player = player;
    this.pause = new Pause(board);
    this.start = countdownIn(this.#find("[data-curtain=countdown] > *"), Infinity);
    const timeLeft = board.querySelector("[data-time-left] b");
    this.end = timeLeft instanceof HTMLElement ? countdownIn(timeLeft, WARNING_S) : null;
    const listeners = { message: this.#hear.bind(this), online: this.#online.bind(this) };
    this.connection = new Connection(board.dataset.socket, listeners);
    this.verdict = new Promise((resolve) => {
      if (!board.querySelector("[data-standings][data-listen]")) resolve(null);
      document.addEventListener(
        "live:news",
        ({ detail: { status } }) => status && status !== "playing" && resolve(null),
      );
    });
    const quit = () => void this.send({ type: "quit" });
    offerQuit(board, () => (player.quit ? player.quit(quit) : quit()));
    document.addEventListener("visibilitychange", () => document.hidden || this.send({ type: "sync" }));
  }

  /**
   * Returns false if the line is down.
   * @param {object} content
   */
  send(content) {
    return this.connection.send(content);
  }

  /** @param {string} selector */
  #find(selector) {
    return required(this.board, selector);
  }

  /** @param {boolean} isOnline */
  #online(isOnline) {
    if (this.#isOnline && !isOnline) this.player.lost?.();
    this.#isStale ||= !isOnline;
    this.#isOnline = isOnline;
    this.#find("[data-offline]").hidden = isOnline;
    this.#mark();
  }

  #mark() {
    const { dataset } = this.board;
    if (dataset.state !== "over") dataset.state = this.#isOnline ? this.#stage : "offline";
  }

  /** @param {GameState | { type: "pong" } | { type: "refused", code: string, message: string }} content */
  #hear(content) {
    if (content.type === "state") {
      this.#isStale = false;
      content.receivedAt = performance.now();
      this.player.heard?.(content);
      this.#drawing = this.#drawing.then(() => this.#draw(content)).catch(reportError);
    } else if (content.type === "pong") {
      this.player.heard?.(content);
      // A line that was only slow brings no state by itself.
      if (this.#isStale) this.send({ type: "sync" });
    } else if (content.code === "logged_out" || content.code === "not_found") {
      this.#stop();
      required(dropCurtain(this.board, "refused"), "[data-reason]").textContent = content.message;
    } else {
      this.player.say(content.message);
    }
  }

  /** @param {GameState} state */
  async #draw(state) {
    this.#find("[data-curtain=boards]").hidden = !state.waits_for_boards;
    if (state.status === "waiting") return this.#wait(state);
    await this.player.show(state);
    document.dispatchEvent(new CustomEvent("board:state", { detail: state }));
    this.start.stop();
    this.pause.hide();
    this.#find("[data-curtain=countdown]").hidden = true;
    if (state.status === "over") return this.#finish();
    if (typeof state.ends_in_ms === "number") this.end?.run(state.receivedAt + state.ends_in_ms);
    this.board.dataset.turn = String(state.turn);
    [this.#stage, this.#hasPlayed] = ["playing", true];
    this.#mark();
  }

  /** @param {GameState} state */
  #wait({ paused, waits_for_boards, coming, starts_in_ms, receivedAt }) {
    const startsAt = typeof starts_in_ms === "number" ? receivedAt + starts_in_ms : null;
    const curtain = this.#find("[data-curtain=countdown]");
    const ready = () => this.send({ type: "ready", bytes: randomBytes() });
    this.#stage = paused ? "paused" : "waiting";
    this.#mark();
    if (paused) {
      this.#stop();
      curtain.hidden = true;
      return this.pause.show(startsAt);
    }
    this.pause.hide();
    if (waits_for_boards) {
      if (coming) this.player.load?.(coming).then(ready);
    } else if (startsAt === null) {
      if (this.player.begin) this.player.begin(ready);
      else ready();
    } else if (!curtain.hidden || startsAt - receivedAt >= SHORTEST_COUNTDOWN_MS) {
      curtain.hidden = false;
      this.start.run(startsAt);
    }
  }

  #stop() {
    this.start.stop();
    this.end?.stop();
    this.player.stop();
  }

  async #finish() {
    rest();
    this.connection.close();
    this.#stop();
    dropCurtain(this.board, "over");
    if (this.#hasPlayed)
      await Promise.all([sleep(RESULT_AFTER_MS), Promise.race([this.verdict, sleep(VERDICT_WITHIN_MS)])]);
    // The same address shows the result once the run is over.
    moveOn();
  }
}
