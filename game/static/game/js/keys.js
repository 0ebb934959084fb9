// The default keys are places on the keyboard, named as on a US one, so they work in any layout.
// Keys that a player chose are the characters that they typed.

import { required } from "../../fifsite/js/elements.js";

const DEFAULTS = "qwertyasdfgh ";
const { topKeys, bottomKeys, shuffleKey } = required(document, "[data-top-keys]").dataset;
const chosen = [topKeys, bottomKeys, shuffleKey].join("");
const byPlace = chosen === DEFAULTS;

/**
 * The pressed key in lower case, as the settings name it.
 * @param {KeyboardEvent} event
 */
export function keyOf({ key, code }) {
  const typed = key.toLowerCase();
  const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? typed;
  if (byPlace) return place;
  // Chosen keys go on working after a switch to a layout that does not have them.
  return /^[a-z]$/.test(typed) || chosen.includes(typed) ? typed : place;
}

/** @param {Map<string, string>} layout */
function labelFor(layout) {
  for (const label of document.querySelectorAll("kbd")) {
    const place = label.textContent;
    const engraved = layout.get(`Key${place.toUpperCase()}`);
    if (!engraved) continue;
    label.textContent = engraved;
    const button = label.closest("[aria-keyshortcuts]");
    button?.setAttribute("aria-keyshortcuts", engraved);
    if (button?.ariaLabel?.endsWith(` ${place}`)) button.ariaLabel = button.ariaLabel.slice(0, -1) + engraved;
  }
}

// Only some browsers tell the layout. The others keep the US letters.
if (byPlace) navigator.keyboard?.getLayoutMap().then(labelFor, () => {});
