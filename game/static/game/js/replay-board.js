// One player's board in a replay, at any instant.

import { figure } from "../../fifsite/js/numbers.js";
import { deal, LAG_MS } from "./rules.js";

const WRONG_SHOWN_MS = 1000;
const PRELOADED_DEALS = 3;

const seconds = (ms) => (ms / 1000).toFixed(2);

// Adds each deal's decks and twins, and tells the shuffles and time-outs that passed a twin from the others.
export function annotate(run) {
  run.stops = run.deals.map((each) => each.fromMs);
  run.marks = [];
  for (const each of run.deals) {
    const [top, bottom] = (each.decks = deal(run.seed, each));
    each.twins = top.filter((place) => bottom.includes(place));
    each.verdict = (each.twins.length && { shuffle: "miss", timeout: "late" }[each.end]) || each.end;
    each.isMissed = each.verdict === "miss" || each.verdict === "late";
    if (each.end === "find" || each.end === "timeout") run.marks.push([each.end, each.toMs]);
    // The middle of the deal, so that one missed at the very start is still ahead.
    if (each.isMissed) run.marks.push(["miss", Math.floor((each.fromMs + each.toMs) / 2)]);
    for (const drop of each.drops) if (!drop.isTwin) run.marks.push(["wrong", drop.atMs]);
  }
  return run;
}

export class Board {
  #drawn;

  constructor(element, pictures) {
    this.words = element.querySelector(".replay-caption").dataset;
    this.pictures = pictures;
    this.element = element;
  }

  show(run, atMs) {
    const index = Math.max(0, run.deals.findLastIndex((each) => each.fromMs <= atMs));
    const shown = run.deals[index];
    const figures = atMs >= run.atMs ? run : shown;
    const boostToCome = shown.of.boost?.atMs > atMs ? 10000 : 0;
    const leftMs = shown.of.deadlineMs - boostToCome - LAG_MS - Math.min(atMs, run.atMs);
    this.#write("score", figure(figures.score / 100, { maximumFractionDigits: 2 }));
    if (shown.name) this.element.querySelector(".replay-name").textContent = shown.name;
    this.#write("level", shown.level);
    this.#write("lives", figures.lives);
    this.#write("clock", `${Math.max(0, Math.ceil(leftMs / 1000))} s`);
    this.element.classList.toggle("over", atMs >= run.atMs);
    const wrong = shown.drops.find((drop) => !drop.isTwin && drop.atMs <= atMs && atMs < drop.atMs + WRONG_SHOWN_MS);
    if (this.#drawn === (wrong ?? shown)) return;
    this.#drawn = wrong ?? shown;
    this.#draw(shown, wrong);
    for (const coming of run.deals.slice(index + 1, index + 1 + PRELOADED_DEALS)) {
      for (const place of coming.decks.flat()) this.pictures[place].loaded ??= Object.assign(new Image(), { src: this.pictures[place].url });
    }
  }

  #write(name, text) {
    this.element.querySelector(`[data-stat=${name}]`).textContent = text;
  }

  #draw(shown, wrong) {
    const slots = this.element.querySelectorAll(".replay-deck > span");
    shown.decks.flat().forEach((place, slot) => {
      const { url, title } = this.pictures[place];
      const isTwin = shown.end === "find" ? place === shown.of.found : shown.twins.includes(place);
      const isWrong = wrong && (slot === wrong.topSlot || slot === 6 + wrong.bottomSlot);
      slots[slot].dataset.mark = isWrong ? "wrong" : !isTwin ? "" : shown.end === "find" ? "find" : shown.isMissed ? "miss" : "twin";
      Object.assign(slots[slot].firstChild, { src: url, alt: isTwin ? this.words.twin.replace("{title}", () => title) : title });
    });
    const caption = this.element.querySelector(".replay-caption");
    caption.textContent = this.words[wrong ? "wrong" : shown.verdict].replace("{s}", seconds(shown.toMs - shown.fromMs));
    caption.dataset.end = wrong ? "wrong" : shown.isMissed ? "miss" : shown.verdict;
  }
}
