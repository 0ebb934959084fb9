// The default keys are places on the keyboard, named as on a US one, so they work in any layout.
// Keys that a player chose are the characters that they typed.

const DEFAULTS = "qwertyasdfgh ";
const holder = document.querySelector("[data-top-keys]");
const { topKeys, bottomKeys, shuffleKey } = holder.dataset;
const byPlace = topKeys + bottomKeys + shuffleKey === DEFAULTS;

/** The pressed key in lower case, as the settings name it. */
export function keyOf({ key, code }) {
  const typed = key.toLowerCase();
  const place = /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? typed;
  if (byPlace) return place;
  // Chosen keys go on working after a switch to a layout that does not have them.
  return /^[a-z]$/.test(typed) || (topKeys + bottomKeys + shuffleKey).includes(typed) ? typed : place;
}

async function labelForTheLayout() {
  const layout = await navigator.keyboard.getLayoutMap();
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
if (byPlace && navigator.keyboard) labelForTheLayout().catch(() => {});
