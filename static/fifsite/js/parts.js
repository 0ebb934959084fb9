// The live parts of a page, which are marked data-live="TOPIC …", and putting a new rendering in place of one.

import { draftOf, restore } from "./drafts.js";

const FOCUSABLE = "a, button, input, select, textarea, summary, [tabindex]";

/** @type {Map<string, string>} */
const known = new Map();

/** @param {string} [condition] */
export const parts = (condition = "") =>
  [...document.querySelectorAll(`[data-live]${condition}`)].filter((each) => each instanceof HTMLElement);

export const sharedParts = () => parts("[data-shared]");
export const ownParts = () => parts(":not([data-shared])");

/** @param {HTMLElement} part */
export const topicsOf = (part) => (part.dataset.live ?? "").split(" ").filter(Boolean);

/**
 * Each rendering masks the CSRF token anew, and has less time on its countdowns.
 * @param {Element} part
 */
const essence = (part) =>
  part.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "").replace(/(data-until="[^"]*">)[^<]*/g, "$1");

/** Notes the page as the server sent it, so call it before other scripts change it. */
export function notePage() {
  known.clear();
  for (const part of parts()) known.set(part.id, essence(part));
  sharedParts().forEach(markViewer);
}

/**
 * A script has changed this part, so the server's next rendering replaces it whatever it says.
 * @param {Element} part
 */
export const markChanged = (part) => known.delete(part.id);

/**
 * A shared part is the same for everyone, so the page finds its own player in it.
 * @param {HTMLElement} part
 */
function markViewer(part) {
  const { viewer, you } = document.documentElement.dataset;
  for (const name of viewer ? part.querySelectorAll(`[data-player="${viewer}"]`) : []) {
    const badge = Object.assign(document.createElement("span"), { className: "badge", textContent: you });
    name.toggleAttribute("data-own", true);
    // A chart cuts a long name off at its end.
    if (name.matches(".player")) name.append(" ", badge);
    else name.prepend(badge, " ");
  }
}

/**
 * Keeps what was typed, the focus, and what was unfolded.
 * @param {HTMLElement} part
 * @param {HTMLElement} fresh
 */
export function update(part, fresh) {
  if (essence(fresh) === known.get(part.id)) return;
  const active = /** @type {HTMLInputElement} */ (document.activeElement);
  const focused = [...part.querySelectorAll(FOCUSABLE)].indexOf(active);
  const { selectionStart, selectionEnd } = active;
  const draft = draftOf(part);
  const unfolded = [...part.querySelectorAll("details[open] > summary")].map((each) => each.textContent);
  known.set(part.id, essence(fresh));
  // The part itself stays, and so keeps its scroll position.
  part.replaceChildren(...fresh.childNodes);
  restore(part, draft);
  if ("shared" in part.dataset) markViewer(part);
  for (const each of part.querySelectorAll("details")) {
    each.open ||= unfolded.includes(each.querySelector("summary")?.textContent ?? "");
  }
  const again = /** @type {HTMLInputElement | undefined} */ (part.querySelectorAll(FOCUSABLE)[focused]);
  again?.focus({ preventScroll: true });
  if (Number.isInteger(again?.selectionStart)) again?.setSelectionRange(selectionStart, selectionEnd);
  htmx.process(part);
  part.dispatchEvent(new CustomEvent("live:changed", { bubbles: true }));
}
