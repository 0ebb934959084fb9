// Keeps a page current. A part marked data-live="TOPIC …" is fetched again when the server has news of a topic,
// and now and then anyway, so that lost news costs only time. If its data-stage changes, the whole page is loaded.

import { Connection } from "./connection.js";
import { draftOf, restore, resumeNext } from "./drafts.js";

const GAP_MS = 700;
const CHECK_EVERY_MS = 15000;

const parts = () => [...document.querySelectorAll("[data-live]")];
const topicsOf = (part) => part.dataset.live.split(" ").filter(Boolean);
// Each rendering masks the CSRF token anew, and has less time on its countdowns.
const essence = (part) => part.outerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "").replace(/(data-until="[^"]*">)[^<]*/g, "$1");
const known = new Map(parts().map((part) => [part.id, essence(part)]));
const stale = new Set();
let busy = false;
let leaving = false;
let connection = null;

/** Returns false if the socket is down. Answers come as "live:answer" events. */
export const send = (content) => Boolean(connection?.send(content));

/** A script has changed this part, so the server's next rendering replaces it whatever it says. */
export const markChanged = (part) => known.delete(part.id);

export function refresh(wanted = parts()) {
  for (const part of wanted) stale.add(part.id);
  catchUp();
}

async function catchUp() {
  if (busy || leaving || document.hidden || !stale.size) return;
  busy = true;
  const sources = new Set([...stale].map((id) => document.getElementById(id)?.dataset.source ?? ""));
  stale.clear();
  // With the site out of reach, the next check tries again.
  await Promise.allSettled([...sources].map(load));
  await new Promise((resolve) => setTimeout(resolve, GAP_MS));
  busy = false;
  catchUp();
}

async function load(source) {
  const answer = await fetch(source || location.href, { headers: { "X-Live": "1" }, signal: AbortSignal.timeout(CHECK_EVERY_MS) });
  if (!answer.ok || leaving) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const part of parts().filter(({ dataset }) => (dataset.source ?? "") === source)) {
    const fresh = page.getElementById(part.id);
    if ("stage" in part.dataset && fresh?.dataset.stage !== part.dataset.stage) return go(source ? location.pathname + location.search : answer.url);
    if (fresh && essence(fresh) !== known.get(part.id)) replace(part, fresh);
  }
}

export function go(address) {
  if (leaving) return;
  leaving = true;
  resumeNext();
  // Not reload(), which would send a form again.
  location.replace(address);
}

function replace(part, fresh) {
  const focusable = (root) => [...root.querySelectorAll("a, button, input, select, textarea, summary, [tabindex]")];
  const focused = focusable(part).indexOf(document.activeElement);
  const { selectionStart, selectionEnd } = document.activeElement;
  const draft = draftOf(part);
  const unfolded = [...part.querySelectorAll("details[open] > summary")].map((each) => each.textContent);
  known.set(part.id, essence(fresh));
  // The part itself stays, and so keeps its scroll position.
  part.replaceChildren(...fresh.childNodes);
  restore(part, draft);
  for (const each of part.querySelectorAll("summary")) each.parentElement.open ||= unfolded.includes(each.textContent);
  const again = focusable(part)[focused];
  again?.focus({ preventScroll: true });
  if (Number.isInteger(again?.selectionStart)) again.setSelectionRange(selectionStart, selectionEnd);
  htmx.process(part);
  part.dispatchEvent(new CustomEvent("live:changed", { bubbles: true }));
}

function hear(content) {
  if (content.type === "listening") return refresh(); // News may have come before the socket did.
  if (content.type !== "news") return document.dispatchEvent(new CustomEvent("live:answer", { detail: content }));
  document.dispatchEvent(new CustomEvent("live:news", { detail: content }));
  if (content.topic === "me") document.body.dispatchEvent(new Event("purse-changed"));
  if (!content.standings) refresh(parts().filter((part) => topicsOf(part).includes(content.topic)));
}

if (known.size) {
  const listened = [...document.querySelectorAll("[data-listen]")].map(({ dataset }) => dataset.listen);
  const topics = new Set([...parts().flatMap(topicsOf), ...listened]);
  const query = new URLSearchParams([...topics].map((topic) => ["topic", topic]));
  connection = new Connection(`/ws/live/?${query}`, { message: hear, online() {}, pingAfterMs: 20000 });
  for (const { id, dataset } of parts()) {
    setInterval(() => refresh([{ id }]), Number(dataset.everyMs ?? CHECK_EVERY_MS));
  }
  document.addEventListener("visibilitychange", catchUp);
  document.addEventListener("live:refresh", () => refresh());
  document.getElementById("modal")?.addEventListener("close", () => refresh());
}
