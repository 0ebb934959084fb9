// Keeps what a visitor has typed or chosen through a live refresh, a reload, Back and a refused form.

const STORED = `draft:${location.pathname}`;
const RESUMING = "draft:resuming";
const NEVER_KEPT = "[type=hidden], [type=password], [type=file], [autocomplete=one-time-code]";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {Record<string, string | boolean>} Draft */

/** @param {ParentNode} root */
function controls(root) {
  /** @type {NodeListOf<Control>} */
  const named = root.querySelectorAll("input[name], select[name], textarea[name]");
  return [...named].filter((each) => !each.matches(NEVER_KEPT));
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & { type: "checkbox" | "radio" }}
 */
const isTicked = (control) => control.matches("[type=checkbox], [type=radio]");

/** @param {Control} control */
const keyOf = (control) =>
  [control.form?.getAttribute("action"), control.name, isTicked(control) ? control.value : ""].join(" ");

/** @param {Control} control */
function isChanged(control) {
  if (isTicked(control)) return control.checked !== control.defaultChecked;
  if (!(control instanceof HTMLSelectElement)) return control.value !== control.defaultValue;
  const sent = [...control.options].findIndex((each) => each.hasAttribute("selected"));
  return control.selectedIndex > -1 && control.selectedIndex !== Math.max(0, sent);
}

/**
 * The values under `root` that differ from those the server sent.
 * @param {ParentNode} root
 * @returns {Draft}
 */
export function draftOf(root) {
  return Object.fromEntries(
    controls(root)
      .filter(isChanged)
      .map((each) => [keyOf(each), isTicked(each) ? each.checked : each.value]),
  );
}

/**
 * Returns the controls that it has filled.
 * @param {ParentNode} root
 * @param {Draft} draft
 */
export function restore(root, draft) {
  /** @param {Control} control */
  const isOffered = (control) =>
    !(control instanceof HTMLSelectElement) ||
    [...control.options].some(({ value }) => value === draft[keyOf(control)]);
  const filled = controls(root).filter((each) => keyOf(each) in draft && isOffered(each));
  for (const each of filled) Object.assign(each, { [isTicked(each) ? "checked" : "value"]: draft[keyOf(each)] });
  return filled;
}

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A browser that blocks cookies blocks this too, and the page must work on.
  }
}

/** The page that is loaded next carries on from its draft. */
export const resumeNext = () => withStorage((storage) => storage.setItem(RESUMING, "yes"));

/** @param {Storage} storage */
function resume(storage) {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const isReturn = storage.getItem(RESUMING) || arrival?.type !== "navigate";
  storage.removeItem(RESUMING);
  if (isReturn) {
    const filled = restore(document, JSON.parse(storage.getItem(STORED) ?? "{}"));
    // Quotes and previews follow their fields.
    for (const control of filled) control.dispatchEvent(new Event("input", { bubbles: true }));
  }
  storage.removeItem(STORED);
}

// A page that only reports a refusal stands at the form's address, and must leave its draft alone.
const main = document.getElementById("main");
if (main && !main.querySelector("[data-refusal]")) {
  addEventListener("load", () => withStorage(resume));
  const draft = () => JSON.stringify(draftOf(document.getElementById("main") ?? main));
  addEventListener("pagehide", () => withStorage((storage) => storage.setItem(STORED, draft())));
}

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("[data-resume]")) resumeNext();
});

// After a login in another tab the page's tokens are stale. Once that is told, pressing again must work.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const token = detail.xhr.getResponseHeader("X-Fresh-CSRF-Token");
  if (!token) return;
  for (const field of document.querySelectorAll("[name=csrfmiddlewaretoken]")) field.setAttribute("value", token);
});

// The server would drop the connection, and the form with it.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const { maxBytes, tooLarge = "" } = target.dataset;
  if (!maxBytes) return;
  target.setCustomValidity((target.files?.[0]?.size ?? 0) > Number(maxBytes) ? tooLarge : "");
  target.reportValidity();
});
