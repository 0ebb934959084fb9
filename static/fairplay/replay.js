// The replay viewer: boards side by side, on one timeline.

import { scoreReplays } from "./score-replays.js";

const MOST_BOARDS = 2;
// A frame after the tab was hidden must not leap ahead.
const LONGEST_FRAME_MS = 250;

const clock = (ms) => `${Math.floor(ms / 60000)}:${((Math.floor(ms / 100) % 600) / 10).toFixed(1).padStart(4, "0")}`;

class Viewer {
  #runs = [];
  #frame = null;
  atMs = 0;

  // `replays` are the game's runs and boards. score-replays.js has those of a game of scores.
  constructor(root, game, replays) {
    Object.assign(this, { root, replays, game: { players: replays.players ?? game.players }, atMs: replays.startMs ?? 0 });
    game = this.game;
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

  #endOf(seat) {
    const player = this.game.players[seat];
    return player.ended_ms ?? player.moves.at(-1).at_ms;
  }

  #runOf(seat) {
    return (this.#runs[seat] ??= this.replays.runOf(this.game.players[seat], this.#endOf(seat)));
  }

  #board(seat, ranking) {
    const { players } = this.game;
    const element = document.importNode(this.root.querySelector("template").content.firstElementChild, true);
    const board = { element, show: this.replays.boardIn(element), run: this.#runOf(seat) };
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
    for (const [name, target] of Object.entries(targets)) this.#button(name)?.addEventListener("click", () => this.#stopAt(target()));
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
    const inOrder = (times) => times.sort((one, other) => one - other);
    this.stops = inOrder(this.boards.flatMap((board) => board.run.stops));
    this.misses = inOrder(this.boards.flatMap((board) => board.run.marks.filter(([end]) => end === "miss").map(([, atMs]) => atMs)));
    if (this.#button("miss")) {
      this.#button("miss").disabled = !this.misses.length;
      this.controls.querySelector(".replay-misses").textContent = this.misses.length;
    }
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
    for (const [end, atMs] of run.marks) mark(end, atMs);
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
    for (const board of this.boards) board.show(board.run, atMs);
  }
}

for (const root of document.querySelectorAll("[data-replay]")) {
  const note = root.querySelector(".replay-note");
  const answer = await fetch(root.dataset.replay).catch(() => null);
  if (answer?.ok) {
    const [game, module] = await Promise.all([answer.json(), import(root.dataset.module)]);
    new Viewer(root, game, module.replays?.(game) ?? scoreReplays(game, module, Number(root.dataset.scale)));
    note.remove();
  } else {
    note.textContent = root.dataset.failed;
  }
}
