// What a race sounds like from one wizard's broom: its events, the countdown, warnings, and music that rises at the end.

import { countOf, metresToGo } from "./hud.js";
import { placesNow } from "./rules/log.js";
import { TICK_MS } from "./rules/state.js";
import { CASTS, SOUNDS } from "./sounds.js";
import { threatTo } from "./targets.js";
import { LAST_STRETCH } from "./track.js";

/** @import { Race } from "./rules/state.js" */
/** @import { Notes } from "./sounds.js" */

// By map: the keynote in Hz, a chord for each bar in semitones above it, and which of its notes each half beat plays.
const TUNES = [
  {
    key: 73.42,
    chords: [
      [0, 4, 7],
      [7, 11, 14],
      [9, 12, 16],
      [5, 9, 12],
    ],
    tune: [0, -1, 1, 2, -1, 1, 2, -1],
  },
  {
    key: 82.41,
    chords: [
      [0, 3, 7],
      [8, 12, 15],
      [3, 7, 10],
      [10, 14, 17],
    ],
    tune: [2, -1, -1, 1, 0, -1, 1, -1],
  },
  {
    key: 69.3,
    chords: [
      [0, 3, 7],
      [0, 3, 8],
      [5, 8, 12],
      [7, 11, 14],
    ],
    tune: [0, 2, -1, 0, 2, -1, 1, 2],
  },
];
const [BEAT_TICKS, FINAL_BEAT_TICKS] = [8, 6];
const CHEER_EVERY_TICKS = 40;
const WARN_EVERY_TICKS = { now: 3, wait: 5, brace: 6 };

/** @type {(map: number, beat: number, seconds: number, isFinal: boolean) => Notes} */
function beatOf(map, beat, seconds, isFinal) {
  const { key, chords, tune } = TUNES[map];
  const chord = chords[(beat >> 2) % chords.length];
  /** @type {(start: number, length: number, semitones: number, wave: string) => Notes[0]} */
  const note = (start, length, semitones, wave) => {
    const hz = key * 2 ** ((semitones + (isFinal ? 2 : 0)) / 12);
    return [start * seconds, length, hz, hz, wave];
  };
  const notes = [note(0.5, 0.2, chord[0] + 12, "sawtooth"), [0, 0.07, 130, 45, "sine"]];
  // The tune rests in every third round, so that it does not wear.
  for (const half of isFinal || (beat >> 4) % 3 ? [0, 1] : []) {
    const step = tune[(2 * beat + half) % tune.length];
    if (step >= 0 || isFinal) notes.push(note(half / 2, 0.11, chord[Math.abs(step)] + 24, "square"));
    if (isFinal) notes.push(note(half / 2 + 0.25, 0.08, chord[(beat + half) % 3] + 36, "square"));
  }
  return notes;
}

export class Soundtrack {
  #count = Infinity;
  #beat = 0;
  #nextBeat = 0;
  #nextWarning = 0;
  #wasFinal = false;
  #place = 0;
  #nextCheer = 0;

  /** @param {(notes: Notes) => void} sound */
  constructor(sound) {
    this.sound = sound;
  }

  /**
   * @param {import("./flyer.js").Moment} moment
   * @param {number} seat
   * @param {import("./events.js").RaceEvent[]} events That seat's.
   */
  play({ before, after: race, part }, seat, events) {
    for (const { name, bolt } of events) {
      const notes = name === "cast" && bolt ? CASTS[bolt.spell] : SOUNDS[name];
      if (notes) this.sound(notes);
    }
    const count = countOf(race);
    if (count < this.#count && count >= 0 && count <= 3) this.sound(count ? SOUNDS.count : SOUNDS.go);
    this.#count = Math.min(count, this.#count);
    if (count > 0 || before === race || race.wizards[seat].timeMs) return;
    this.#warn(race, seat);
    this.#cheer(race, seat);
    const isFinal = metresToGo(race, seat) <= LAST_STRETCH;
    if (isFinal && !this.#wasFinal) this.sound(SOUNDS.final);
    this.#wasFinal ||= isFinal;
    this.#keepTime(race.course.map, before.tick + part);
  }

  /**
   * Overtaking into the first three.
   * @type {(race: Race, seat: number) => void}
   */
  #cheer(race, seat) {
    const place = placesNow(race)[seat];
    if (place < this.#place && place <= 3 && race.tick >= Math.max(this.#nextCheer, race.start + CHEER_EVERY_TICKS)) {
      this.#nextCheer = race.tick + CHEER_EVERY_TICKS;
      this.sound(place === 1 ? SOUNDS.lead : SOUNDS.overtake);
    }
    this.#place = place;
  }

  /** @type {(race: Race, seat: number) => void} */
  #warn(race, seat) {
    const advice = /** @type {keyof typeof WARN_EVERY_TICKS | "safe"} */ (threatTo(race, seat)?.advice ?? "safe");
    if (advice === "safe" || race.tick < this.#nextWarning) return;
    this.#nextWarning = race.tick + WARN_EVERY_TICKS[advice];
    this.sound(advice === "now" ? SOUNDS.reflectNow : SOUNDS.incoming);
  }

  /**
   * Each beat is handed over a little ahead, with its delay, so that it does not depend on when a frame comes.
   * @type {(map: number, ticks: number) => void}
   */
  #keepTime(map, ticks) {
    if (this.#nextBeat - ticks > 2) return;
    const length = this.#wasFinal ? FINAL_BEAT_TICKS : BEAT_TICKS;
    const at = Math.max(this.#nextBeat, ticks);
    const notes = beatOf(map, this.#beat++, (length * TICK_MS) / 1000, this.#wasFinal);
    this.sound(notes.map(([start, ...rest]) => [Number(start) + ((at - ticks) * TICK_MS) / 1000, ...rest]));
    this.#nextBeat = at + length;
  }
}
