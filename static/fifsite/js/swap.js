// Showing the next stage of a page, such as a room's board or its result, without loading a page.
// Both stages have <meta name="swappable">, which says that their scripts are ready for this.

import { draftOf, restore, resumeNext } from "./drafts.js";

/** @import { Draft } from "./drafts.js" */

const SWAPPABLE = "meta[name=swappable]";
const STYLES = "link[rel=stylesheet]";

// A board's scripts run once in the life of a document.
let hasHadBoard = Boolean(document.getElementById("board"));
/** @type {Draft} */
let draft = {};

/** @param {string} address */
export function load(address) {
  resumeNext();
  // Not reload(), which would send a form again.
  location.replace(address);
}

export const isSwappable = (page = document) => Boolean(page.querySelector(SWAPPABLE));

/** @param {Document} page */
export function canShow(page) {
  // Another release has other addresses for its scripts.
  const main = (root = document) => root.querySelector("script[type=module]")?.getAttribute("src");
  return isSwappable(page) && main(page) === main() && !(hasHadBoard && page.getElementById("board"));
}

/** @param {ParentNode} root */
const stylesOf = (root) => [...root.querySelectorAll(STYLES)].map((link) => link.getAttribute("href"));

/**
 * Loads the page's styles without applying them, and returns a function that does.
 * @param {Document} page
 */
async function prepareStyles(page) {
  const [have, wanted] = [stylesOf(document.head), stylesOf(page.head)];
  const added = wanted
    .filter((href) => !have.includes(href))
    .map((href) => Object.assign(document.createElement("link"), { rel: "stylesheet", href, media: "not all" }));
  const loaded = added.map(
    (link) => new Promise((resolve, reject) => Object.assign(link, { onload: resolve, onerror: reject })),
  );
  document.head.append(...added);
  await Promise.all(loaded);
  return () => {
    for (const link of added) link.media = "all";
    for (const link of document.head.querySelectorAll(STYLES)) {
      if (!wanted.includes(link.getAttribute("href"))) link.remove();
    }
  };
}

/**
 * @param {Document} page
 * @param {() => void} notePage Called before any script sees the new stage.
 */
export async function show(page, notePage) {
  const applyStyles = await prepareStyles(page);
  const scripts = [...page.querySelectorAll("script[type=module]")].map((each) => each.getAttribute("src"));
  const modal = /** @type {HTMLDialogElement} */ (document.getElementById("modal"));
  const hasBoard = Boolean(page.getElementById("board"));
  draft = { ...draft, ...draftOf(document.querySelector("main") ?? document) };
  page.getElementById("modal")?.remove();
  for (const each of [...document.body.childNodes]) if (each !== modal) each.remove();
  modal.before(...page.body.childNodes);
  if (hasBoard) modal.close();
  hasHadBoard ||= hasBoard;
  document.title = page.title;
  document.body.className = page.body.className;
  applyStyles();
  notePage();
  for (const control of restore(document, draft)) control.dispatchEvent(new Event("input", { bubbles: true }));
  if (!hasBoard) draft = {};
  htmx.process(document.body);
  scrollTo(0, 0);
  // A screen reader has no page load to announce.
  const heading = document.querySelector("main h1");
  if (heading instanceof HTMLElement && !hasBoard && !modal.open) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
  for (const name of ["live:changed", "live:swapped"]) document.body.dispatchEvent(new Event(name, { bubbles: true }));
  await Promise.all(scripts.map((src) => import(String(src))));
}
