// Sends a player's moves: one at a time, and none that the rules' locks would refuse.

export class Mover {
  sent = null; // the move that awaits its answer
  #queued = 0; // the timer of a shuffle that was pressed too soon
  #connection;
  #shown;

  // `shown` gives the snapshot on screen.
  constructor(connection, shown) {
    this.#connection = connection;
    this.#shown = shown;
  }

  send(content) {
    if (this.sent) return;
    this.sent = content;
    this.#connection.send({ ...content, turn: this.#shown().turn });
  }

  drop(details) {
    const shown = this.#shown();
    if (this.sent || performance.now() < shown.receivedAt + shown.locked_ms) return;
    this.forgetShuffle();
    this.send({ type: "drop", ...details });
  }

  shuffle() {
    const shown = this.#shown();
    const sinceMs = performance.now() - shown.receivedAt;
    this.forgetShuffle();
    if (this.sent || sinceMs < shown.locked_ms) return;
    if (sinceMs < shown.next_shuffle_ms) this.#queued = setTimeout(() => this.shuffle(), shown.next_shuffle_ms - sinceMs + 1);
    else this.send({ type: "shuffle" });
  }

  forgetShuffle() {
    clearTimeout(this.#queued);
  }
}
