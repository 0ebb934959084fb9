// Folds a log by a game's rules, as engine/rules.py does. It shares no code with the server, so that it can check it.

export class Foul extends Error {}

/** @template S */
export class Fold {
  /**
   * @param {Rules<S>} rules
   * @param {S} state
   * @param {(state: S, atMs: number) => void} [changed] Hears of each new state.
   */
  constructor(rules, state, changed = () => {}) {
    this.rules = rules;
    this.state = state;
    this.changed = changed;
    /** The first standing, and each in which the score, the lives or the ending had changed. */
    this.history = [rules.standing(state)];
  }

  get standing() {
    return this.rules.standing(this.state);
  }

  /** @param {Move} move */
  add(move) {
    this.#advance(move.at_ms);
    this.state = this.rules.apply(this.state, move);
    if (move.kind !== "close") this.#note(move.at_ms);
  }

  /**
   * Adds a log as it counts in a game that was over at `lastMs`.
   * @param {Move[]} moves
   * @param {number} lastMs
   */
  closedAt(moves, lastMs) {
    for (const move of moves) if (move.kind !== "close" && move.at_ms <= lastMs) this.add(move);
    this.add({ kind: "close", at_ms: lastMs });
    return this;
  }

  /** @param {number} toMs */
  #advance(toMs) {
    const { rules } = this;
    while (rules.advance) {
      const dueMs = rules.nextDeadline?.(this.state) ?? Infinity;
      if (dueMs > toMs) return;
      this.state = rules.advance(this.state, dueMs);
      this.#note(dueMs);
    }
  }

  /** @param {number} atMs */
  #note(atMs) {
    const [old, next] = [this.history[this.history.length - 1], this.standing];
    if (old.score !== next.score || old.lives !== next.lives || old.ending !== next.ending) this.history.push(next);
    this.changed(this.state, atMs);
  }
}
