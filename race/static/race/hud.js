// The figures over the picture: place, distance, standings, the countdown, warnings and shouts.

import { required } from "../fifsite/js/elements.js";
import { spellIcon } from "./art/icons.js";
import { clamp } from "./maths.js";
import { powerUpIn } from "./obstacles.js";
import { copyOf, paintIcon, setData, setShown, setStyle, setText } from "./page.js";
import { placesNow } from "./rules/log.js";
import { TICK_MS } from "./rules/state.js";
import { threatTo } from "./targets.js";
import { LAST_STRETCH } from "./track.js";

/** @import { Race } from "./rules/state.js" */

const SHOUT_MS = 1100;
const SHOUTED = ["hit", "block", "ram", "rammed", "smash"];

/**
 * Whole seconds to the start. 0 in the first moments after it, and below 0 from then on.
 * @param {Race} race
 */
export const countOf = ({ start, tick }) => Math.ceil(((start - tick) * TICK_MS) / 1000) || 0;

/** @type {(race: Race, seat: number) => number} */
export const metresToGo = (race, seat) => Math.max(0, Math.ceil((race.course.length - race.wizards[seat].z) / 1000));

/** @type {(ms: number, digits?: number) => string} */
export const inSeconds = (ms, digits = 2) =>
  (ms / 1000).toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });

export class Hud {
  /** @type {HTMLElement[]} */
  #dots = [];
  /** @type {HTMLElement[]} */
  #lines = [];
  /** @type {Animation | undefined} */
  #shouting;
  /** @type {import("./picture.js").Picture | undefined} */
  #warnedOf;
  #wasFinal = false;
  #tick = -1;

  /**
   * @param {HTMLElement} field
   * @param {Record<string, string>} words
   * @param {() => boolean} calm
   */
  constructor(field, words, calm) {
    this.field = field;
    this.words = words;
    this.calm = calm;
    const names = [
      "place",
      "of",
      "togo",
      "progress",
      "standings",
      "count",
      "shout",
      "warning",
      "edge",
      "result",
      "standin",
      "gap",
    ];
    this.parts = Object.fromEntries(names.map((name) => [name, required(field, `.race-${name}`)]));
  }

  /**
   * @param {Race} race
   * @param {Race} confirmed
   * @param {{ seat: number, isOwn: boolean, names: string[], isCalm: boolean }} view
   */
  show(race, confirmed, { seat, isOwn, names, isCalm }) {
    const { field, parts, words } = this;
    const [me, timeMs] = [race.wizards[seat], confirmed.wizards[seat].timeMs];
    const places = placesNow(timeMs || confirmed.ending ? confirmed : race);
    const toGo = metresToGo(race, seat);
    const count = countOf(race);
    const isFinal = toGo <= LAST_STRETCH && !me.timeMs;
    setData(field, "phase", confirmed.ending ? "over" : timeMs ? "finished" : count > 0 ? "prepare" : "race");
    setData(field, "lane", me.lane);
    setData(field, "air", me.air > 0 ? "up" : me.air < 0 ? "down" : "");
    if (field.dataset.place !== String(places[seat])) this.#pop(parts.place, 1.25);
    setData(field, "place", places[seat]);
    setText(parts.place, words[`place${places[seat]}`]);
    setText(parts.of, `/${places.length}`);
    setText(parts.togo, String(isFinal || !toGo ? toGo : 10 * Math.ceil(toGo / 10)));
    if (isFinal && !this.#wasFinal) this.shout(words.final);
    this.#wasFinal = isFinal;

    const shownCount = count > 0 ? String(count) : race.tick < race.start + 14 ? words.go : "";
    if (shownCount && parts.count.textContent !== shownCount) this.#pop(parts.count, 1.8);
    setText(parts.count, shownCount);
    setData(parts.count, "near", count > 3 ? "" : count);
    setShown(parts.standin, isOwn && Boolean(me.away || me.left) && !me.timeMs);
    setShown(parts.result, Boolean(timeMs) && !confirmed.ending);
    if (timeMs) {
      setText(parts.result.children[0], words[`place${places[seat]}`]);
      setText(parts.result.children[1], words.seconds.replace("{n}", inSeconds(timeMs)));
    }

    const threat = confirmed.ending ? null : threatTo(race, seat);
    this.#warn(threat, isOwn);
    const isInDanger = threat && threat.advice !== "safe";
    setData(parts.edge, "mood", isCalm ? "" : isInDanger ? "danger" : isFinal ? "final" : "");
    // The rest changes slowly.
    if (Math.abs(race.tick - this.#tick) < 4 && parts.standings.dataset.followed === String(seat)) return;
    this.#tick = race.tick;
    this.#showField(race, places, seat, names);
    this.#showGap(race, places, seat, isFinal);
  }

  /** @param {import("./events.js").RaceEvent} event Of the followed wizard. */
  tell({ name, cell = 0 }, /** @type {number} */ kind) {
    if (name === "pickup") this.shout(this.words[`powerUp${powerUpIn(cell)}`] ?? "");
    else if (name === "ability") this.shout(this.words[`ability${kind}`]);
    else if (SHOUTED.includes(name)) this.shout(this.words[name], name === "rammed" ? "bad" : "");
  }

  /** @type {(text: string, tone?: "" | "bad" | "quiet") => void} */
  shout(text, tone = "") {
    const { shout } = this.parts;
    [shout.textContent, shout.dataset.tone] = [text, tone];
    this.#shouting?.cancel();
    const from = this.calm() ? 1 : 0.4;
    const frames = [
      { opacity: 1, scale: from },
      { opacity: 1, scale: 1, offset: 0.1 },
      { opacity: 1, offset: 0.8 },
      { opacity: 0, scale: 1 },
    ];
    this.#shouting = shout.animate(frames, SHOUT_MS);
    this.#shouting.onfinish = () => shout.replaceChildren();
  }

  /** @type {(element: HTMLElement, scale: number) => void} */
  #pop(element, scale) {
    if (!this.calm()) element.animate([{ scale }, { scale: 1 }], { duration: 260, easing: "ease-out" });
  }

  /** @type {(threat: ReturnType<typeof threatTo>, isOwn: boolean) => void} */
  #warn(threat, isOwn) {
    const { warning } = this.parts;
    const advice = threat && isOwn && threat.advice !== "safe" ? threat.advice : "";
    setShown(warning, Boolean(advice));
    setData(warning, "advice", advice);
    if (!threat || !advice) return;
    setText(required(warning, "b"), advice === "now" ? this.words.reflectNow : this.words.incoming);
    const icon = spellIcon(threat.bolt);
    if (this.#warnedOf !== icon) paintIcon(required(warning, "canvas"), icon);
    this.#warnedOf = icon;
  }

  /**
   * On the last stretch: how far it is to the next place, or how close the second is behind the leader.
   * @type {(race: Race, places: number[], seat: number, isFinal: boolean) => void}
   */
  #showGap({ wizards }, places, seat, isFinal) {
    const place = places[seat] > 1 ? places[seat] - 1 : 2;
    const rival = wizards[places.indexOf(place)];
    const isShown = isFinal && Boolean(rival) && !rival.timeMs && !rival.left;
    setShown(this.parts.gap, isShown);
    if (!isShown) return;
    const metres = Math.max(1, Math.round(Math.abs(rival.z - wizards[seat].z) / 1000));
    const words = this.words[place < places[seat] ? "ahead" : "behind"];
    setText(this.parts.gap, words.replace("{place}", this.words[`place${place}`]).replace("{n}", String(metres)));
  }

  /** @type {(race: Race, places: number[], followed: number, names: string[]) => void} */
  #showField(race, places, followed, names) {
    const { progress, standings } = this.parts;
    setData(standings, "followed", followed);
    race.wizards.forEach((me, seat) => {
      const kind = race.gear[seat].wizard;
      this.#dots[seat] ??= progress.appendChild(document.createElement("i"));
      if (!this.#lines[seat]) {
        this.#lines[seat] = standings.appendChild(document.createElement("li"));
        this.#lines[seat].append(copyOf(this.field, `wizard${kind}`), document.createElement("span"));
      }
      for (const element of [this.#dots[seat], this.#lines[seat]]) {
        setData(element, "kind", kind);
        element.classList.toggle("own", seat === followed);
      }
      setStyle(this.#dots[seat], "--along", clamp(me.z / race.course.length).toFixed(3));
      setStyle(this.#lines[seat], "--place", places[seat] - 1);
      setText(
        this.#lines[seat].children[1],
        me.away || me.left ? `${names[seat]} · ${this.words.standIn}` : names[seat],
      );
    });
  }
}
