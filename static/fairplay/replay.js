// The replay viewer: boards side by side, on one timeline.

import { annotate, Board } from "./replay-board.js";
import { Table } from "./potato.js";
import { Run } from "./rules.js";
import { fromHex } from "./sha256.js";

const MOST_BOARDS = 2;
// A frame after the tab was hidden must not leap ahead.
const LONGEST_FRAME_MS = 250;

const clock = (ms) => `${Math.floor(ms / 60000)}:${((Math.floor(ms / 100) % 600) / 10).toFixed(1).padStart(4, "0")}`;

class Viewer {
  #runs = [];
  #frame = null;
  atMs = 0;

  constructor(root, game) {
    Object.assign(this, { root, game });
    if (game.table) this.#followThePotato();
    this.controls = root.querySelector(".replay-controls");
    this.slider = this.controls.querySelector("input");
    this.slider.max = this.lastMs = Math.max(...game.players.map((_, seat) => this.#endOf(seat)));
    const rank = (seat) => (String(seat) === root.dataset.firstSeat ? 0 : (game.players[seat].place ?? 1));
    const ranking = [...game.players.keys()].sort((one, other) => rank(one) - rank(other));
    this.boards = ranking.slice(0, MOST_BOARDS).map((seat) => this.#board(seat, ranking));
    root.querySelector(".replay-boards").append(...this.boards.map((board) => board.element));
    this.#listen();
    this.#survey();
    this.controls.hidden = false;
  }

  // A table has one log, so it gets one board, which shows whoever holds the potato.
  #followThePotato() {
    const { seed, bank, players, table: moves } = this.game;
    const table = new Table(fromHex(seed), bank.size, players.map(({ name, lives }) => ({ name, hands: lives })));
    for (const move of moves) table.apply(move);
    this.#runs = [annotate(table)];
    this.game.players = [{ name: "", ended_ms: table.atMs }];
    this.atMs = table.deals[0].fromMs;
  }

  #endOf(seat) {
    const player = this.game.players[seat];
    return player.ended_ms ?? player.moves.at(-1).at_ms;
  }

  #runOf(seat) {
    return (this.#runs[seat] ??= annotate(Run.until(fromHex(this.game.seed), this.game, this.game.players[seat], this.#endOf(seat))));
  }

  #board(seat, ranking) {
    const { players, pictures } = this.game;
    const board = Object.assign(new Board(this.root, pictures), { run: this.#runOf(seat) });
    const [name, choice] = board.element.children;
    const label = ({ place, name }) => (place ? `${place}. ${name}` : name);
    name.textContent = label(players[seat]);
    choice.append(...ranking.map((each) => new Option(label(players[each]), each, false, each === seat)));
    choice.addEventListener("change", () => {
      board.run = this.#runOf(Number(choice.value));
      this.#survey();
    });
    (players.length > MOST_BOARDS ? name : choice).remove();
    return board;
  }

  #button(name) {
    return this.controls.querySelector(`[data-do=${name}]`);
  }

  #listen() {
    const next = (times) => times.find((each) => each > this.atMs);
    const targets = {
      back: () => this.stops.findLast((each) => each < this.atMs) ?? 0,
      on: () => next(this.stops) ?? this.lastMs,
      miss: () => next(this.misses) ?? this.misses[0],
    };
    for (const [name, target] of Object.entries(targets)) this.#button(name).addEventListener("click", () => this.#stopAt(target()));
    this.#button("play").addEventListener("click", () => (this.#frame ? this.#stopAt(this.atMs) : this.#play()));
    this.slider.addEventListener("input", () => this.#stopAt(this.slider.valueAsNumber));
    // The slider's own step is a millisecond, which would take an arrow key nowhere.
    this.slider.addEventListener("keydown", (event) => {
      const target = { ArrowLeft: targets.back, ArrowDown: targets.back, ArrowRight: targets.on, ArrowUp: targets.on }[event.key];
      if (!target) return;
      event.preventDefault();
      this.#stopAt(target());
    });
  }

  #survey() {
    const deals = this.boards.flatMap((board) => board.run.deals).sort((one, other) => one.fromMs - other.fromMs);
    this.stops = deals.map((each) => each.fromMs);
    // The middle of the deal, so that one missed at the very start is still ahead.
    this.misses = deals.filter((each) => each.isMissed).map((each) => Math.floor((each.fromMs + each.toMs) / 2)).sort((a, b) => a - b);
    this.#button("miss").disabled = !this.misses.length;
    this.controls.querySelector(".replay-misses").textContent = this.misses.length;
    this.controls.querySelector(".replay-lanes").replaceChildren(...this.boards.map((board) => this.#lane(board.run)));
    this.#show(this.atMs);
  }

  #lane(run) {
    const lane = document.createElement("div");
    const mark = (end, atMs) => {
      const tick = lane.appendChild(document.createElement("i"));
      tick.dataset.end = end;
      tick.style.left = `${(100 * atMs) / (this.lastMs || 1)}%`;
    };
    for (const each of run.deals) {
      if (each.end === "find" || each.end === "timeout") mark(each.end, each.toMs);
      if (each.isMissed) mark("miss", (each.fromMs + each.toMs) / 2);
      for (const drop of each.drops) if (!drop.isTwin) mark("wrong", drop.atMs);
    }
    return lane;
  }

  #play() {
    let before;
    const step = (now) => {
      const passedMs = Math.min(now - (before ?? now), LONGEST_FRAME_MS) * this.controls.querySelector("select").value;
      before = now;
      if (this.atMs + passedMs >= this.lastMs) return this.#stopAt(this.lastMs);
      this.#show(this.atMs + passedMs);
      this.#frame = requestAnimationFrame(step);
    };
    if (this.atMs >= this.lastMs) this.#show(0);
    this.#button("play").textContent = this.root.dataset.pause;
    this.#frame = requestAnimationFrame(step);
  }

  #stopAt(atMs) {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    this.#button("play").textContent = this.root.dataset.play;
    this.#show(atMs);
  }

  #show(atMs) {
    this.slider.value = this.atMs = atMs;
    this.slider.ariaValueText = this.controls.querySelector(".replay-time").textContent = `${clock(atMs)} / ${clock(this.lastMs)}`;
    for (const board of this.boards) board.show(atMs);
  }
}

for (const root of document.querySelectorAll("[data-replay]")) {
  const note = root.querySelector(".replay-note");
  const answer = await fetch(root.dataset.replay).catch(() => null);
  if (answer?.ok) {
    new Viewer(root, await answer.json());
    note.remove();
  } else {
    note.textContent = root.dataset.failed;
  }
}
