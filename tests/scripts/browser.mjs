// Loads one of the site's scripts on a page of the given HTML, without a real browser.

import { Window } from "happy-dom";
import { served } from "./static.mjs";

const GLOBALS = [
  "CustomEvent",
  "Element",
  "Event",
  "HTMLElement",
  "HTMLInputElement",
  "HTMLSelectElement",
  "document",
  "location",
  "navigator",
  "sessionStorage",
];
let loads = 0;

export async function load(script, html, prepare = () => {}) {
  const window = new Window({ url: "http://localhost/page/" });
  window.document.body.innerHTML = html;
  for (const name of GLOBALS) Object.defineProperty(globalThis, name, { value: window[name], configurable: true });
  globalThis.addEventListener = window.addEventListener.bind(window);
  prepare(window);
  loads += 1;
  // The query makes Node run the script again.
  return { window, ...(await import(`${served(script)}?${loads}`)) };
}

export const find = (selector) => document.querySelector(selector);
