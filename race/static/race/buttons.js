// The five buttons, with their cooldowns.

import { required } from "../fifsite/js/elements.js";
import { ABILITY_ICONS, BOOST_ICON, REFLECT_ICON, spellIcon } from "./art/icons.js";
import { labelOf } from "./keys.js";
import { paintIcon, setData, setStyle, setText } from "./page.js";
import { ABILITY_COOLDOWNS, BOOST_COOLDOWN, FIRST_ABILITY_WAIT, SHIELD_COOLDOWN, spellIn } from "./rules/actions.js";
import { SPELLS } from "./rules/spells.js";
import { TICK_MS } from "./rules/state.js";
import { rivalsInRange, threatTo } from "./targets.js";

/** @import { Race } from "./rules/state.js" */

// A cooldown's dial moves in this many steps.
const STEPS = 40;

/** @type {(race: Race, seat: number) => Record<string, { icon: import("./picture.js").Picture, word: string, kind: number | string, wait: number, of: number, isUrgent: boolean }>} */
function facesOf(race, seat) {
  const [me, kind] = [race.wizards[seat], race.gear[seat].wizard];
  const hasTarget = race.tick >= race.start && rivalsInRange(race, seat).length > 0;
  const [cast1, cast2] = [me.spell1Wait, me.spell2Wait].map((wait, slot) => {
    const { spell, affinity } = spellIn(race, seat, slot);
    return {
      icon: spellIcon({ spell, affinity }),
      word: `spell${spell}`,
      kind: affinity,
      wait,
      of: SPELLS[spell].cooldown,
      isUrgent: hasTarget,
    };
  });
  const abilityOf = race.tick <= race.start + FIRST_ABILITY_WAIT ? FIRST_ABILITY_WAIT : ABILITY_COOLDOWNS[kind];
  return {
    cast1,
    cast2,
    reflect: {
      icon: REFLECT_ICON,
      word: "reflect",
      kind: "",
      wait: me.shieldWait,
      of: SHIELD_COOLDOWN,
      isUrgent: threatTo(race, seat)?.advice === "now",
    },
    boost: {
      icon: BOOST_ICON,
      word: "boost",
      kind: "",
      wait: me.boosts ? me.boostWait : Infinity,
      of: BOOST_COOLDOWN,
      isUrgent: false,
    },
    ability: {
      icon: ABILITY_ICONS[kind],
      word: `ability${kind}`,
      kind,
      wait: me.abilityWait,
      of: abilityOf,
      isUrgent: false,
    },
  };
}

export class Buttons {
  /** @type {Map<HTMLElement, import("./picture.js").Picture>} What each canvas shows. */
  #icons = new Map();

  /**
   * @param {HTMLElement} field
   * @param {Record<string, string>} words
   * @param {() => boolean} calm
   */
  constructor(field, words, calm) {
    this.words = words;
    this.calm = calm;
    this.all = [...field.querySelectorAll("button[data-do]")].map((each) => {
      const button = /** @type {HTMLElement} */ (each);
      const [canvas, label, seconds] = ["canvas", "span", "b"].map((tag) => required(button, tag));
      return { action: String(button.dataset.do), button, canvas, label, seconds };
    });
    for (const key of field.querySelectorAll("kbd[data-key]")) {
      key.textContent = labelOf(String(key.getAttribute("data-key")), field.dataset.keys, words.space);
    }
  }

  /** @type {(race: Race, seat: number) => void} */
  show(race, seat) {
    const faces = facesOf(race, seat);
    for (const { action, button, canvas, label, seconds } of this.all) {
      const { icon, word, kind, wait, of, isUrgent } = faces[action];
      if (this.#icons.get(canvas) !== icon) paintIcon(canvas, icon);
      this.#icons.set(canvas, icon);
      setText(label, this.words[word]);
      setText(seconds, wait && wait < Infinity ? String(Math.ceil((wait * TICK_MS) / 1000)) : "");
      if (!wait && button.dataset.state === "waiting") this.#move(button, [{ scale: 1.25 }, { scale: 1 }]);
      setData(button, "state", wait ? "waiting" : isUrgent ? "urgent" : "ready");
      setData(button, "kind", kind);
      setStyle(button, "--wait", Math.min(1, Math.ceil((STEPS * wait) / of) / STEPS));
      if (action !== "boost") continue;
      const { boosts } = race.wizards[seat];
      setData(button, "left", boosts);
      setText(required(button, "small"), this.words.boostsLeft.replace("{n}", String(boosts)));
    }
  }

  /** @param {string} action */
  refuse(action) {
    const button = this.all.find((each) => each.action === action)?.button;
    if (button)
      this.#move(
        button,
        [0, -6, 6, -4, 0].map((x) => ({ translate: `${x}px` })),
      );
  }

  /** @type {(button: HTMLElement, frames: Keyframe[]) => void} */
  #move(button, frames) {
    if (!this.calm()) button.animate(frames, 220);
  }
}
