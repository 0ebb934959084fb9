// Keeps what a visitor has typed or chosen through a live refresh, a reload, Back and a refused form.

const STORED = `draft:${location.pathname}`;
const RESUMING = "draft:resuming";
const NEVER_KEPT = "[type=hidden], [type=password], [type=file], [autocomplete=one-time-code]";

const controls = (root) => [...root.querySelectorAll(":is(input, select, textarea)[name]")].filter((each) => !each.matches(NEVER_KEPT));
const isTicked = (control) => control.matches("[type=checkbox], [type=radio]");
const keyOf = (control) => [control.form?.getAttribute("action"), control.name, isTicked(control) ? control.value : ""].join(" ");

function isChanged(control) {
  if (isTicked(control)) return control.checked !== control.defaultChecked;
  if (!control.options) return control.value !== control.defaultValue;
  return control.selectedIndex > -1 && control.selectedIndex !== Math.max(0, [...control.options].findIndex((each) => each.defaultSelected));
}

/** The values under `root` that differ from those the server sent. */
export function draftOf(root) {
  return Object.fromEntries(controls(root).filter(isChanged).map((each) => [keyOf(each), isTicked(each) ? each.checked : each.value]));
}

/** Returns the controls that it has filled. */
export function restore(root, draft) {
  const isOffered = (control) => !control.options || [...control.options].some(({ value }) => value === draft[keyOf(control)]);
  const filled = controls(root).filter((each) => keyOf(each) in draft && isOffered(each));
  for (const control of filled) control[isTicked(control) ? "checked" : "value"] = draft[keyOf(control)];
  return filled;
}

function withStorage(use) {
  try {
    use(sessionStorage);
  } catch {
    // A browser that blocks cookies blocks this too, and the page must work on.
  }
}

/** The page that is loaded next carries on from its draft. */
export const resumeNext = () => withStorage((storage) => storage.setItem(RESUMING, "yes"));

function resume(storage) {
  const isReturn = storage.getItem(RESUMING) || performance.getEntriesByType("navigation")[0]?.type !== "navigate";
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
  addEventListener("pagehide", () => withStorage((storage) => storage.setItem(STORED, JSON.stringify(draftOf(main)))));
}

document.addEventListener("click", ({ target }) => target.closest("[data-resume]") && resumeNext());

// After a login in another tab the page's tokens are stale. Once that is told, pressing again must work.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const token = detail.xhr.getResponseHeader("X-Fresh-CSRF-Token");
  if (token) for (const field of document.querySelectorAll("[name=csrfmiddlewaretoken]")) field.value = token;
});

// The server would drop the connection, and the form with it.
document.addEventListener("change", ({ target }) => {
  const { maxBytes, tooLarge } = target.dataset;
  if (!maxBytes) return;
  target.setCustomValidity(target.files[0]?.size > maxBytes ? tooLarge : "");
  target.reportValidity();
});
