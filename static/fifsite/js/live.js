// Keeps a page current. Its shared parts come over the socket, and its own are fetched when their topic has news.
// If a part's data-stage changes, the whole page moves on. If a shared part's data-phase does, its own are fetched.

import { Connection } from "./connection.js";
import { notePage, ownParts, parts, sharedParts, topicsOf, update } from "./parts.js";
import { canShow, isSwappable, load, show } from "./swap.js";

const GATHER_MS = 60;
const GAP_MS = 700;
const ANSWER_WITHIN_MS = 15000;
// A busy site may keep a request queued for 60 s. Asking again would go to the back of the queue.
const QUEUED_FOR_MS = 65000;
const MAX_BACKOFF_MS = 20000;
// Only while the socket is down.
const POLL_EVERY_MS = 4000;

const stale = new Set();
const askedAfter = new WeakMap(); // for each part, the last data-stale-at that it was fetched for
let marker = {};
let connection = null;
let listened = [];
let isListening = false;
let pieces = [];
let unshown = null; // the latest message with shared parts, while the tab is hidden
let busy = false;
let isResting = false;
let leaving = false;
let staying = null;
let failures = 0;
let staleTimer = 0;
let serverNow = Date.now;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const backOff = () => sleep(Math.min(MAX_BACKOFF_MS, GAP_MS * 2 ** ++failures) * (0.5 + Math.random() / 2));
const patience = () => AbortSignal.timeout(isListening ? QUEUED_FOR_MS : ANSWER_WITHIN_MS);
const here = () => location.pathname + location.search;

/** Returns false if the socket is down. Answers come as "live:answer" events. */
export const send = (content) => Boolean(connection?.send(content));

export function refresh(wanted = ownParts()) {
  for (const part of wanted) stale.add(part.id);
  catchUp();
}

/** The page is about to move on, so nothing more is fetched for it. */
export function rest() {
  isResting = true;
}

/** The page moves on to its next stage only once the promise is kept. */
export function stayFor(promise) {
  staying = promise;
}

async function catchUp() {
  if (busy || isResting || leaving || document.hidden || !stale.size) return;
  busy = true;
  const of = marker;
  await sleep(GATHER_MS);
  const wanted = leaving ? [] : parts().filter(({ id }) => stale.delete(id));
  if (!leaving) stale.clear();
  // The page's own address also has the parts that any page has of its player.
  const isWhole = wanted.some(({ dataset }) => !dataset.source);
  const sourceOf = (part) => (isWhole && topicsOf(part).includes("me") ? "" : (part.dataset.source ?? ""));
  try {
    await Promise.all([...new Set(wanted.map(sourceOf))].map((source) => fetchParts(source, wanted.filter((part) => sourceOf(part) === source))));
    failures = 0;
    await sleep(GAP_MS);
  } catch {
    for (const { id } of wanted) stale.add(id);
    await backOff();
  }
  if (of !== marker) return;
  busy = false;
  catchUp();
}

async function fetchParts(source, wanted) {
  const of = marker;
  const query = new URLSearchParams([["page", location.pathname], ...wanted.map(({ id }) => ["part", id])]);
  const headers = { "X-Live": wanted.some(({ dataset }) => "shared" in dataset) ? "all" : "own" };
  const answer = await fetch(source ? `${source}?${query}` : here(), { headers, signal: patience() });
  if (answer.status >= 500 || answer.status === 429) throw new Error(answer.statusText);
  const page = parse(await answer.text());
  if (answer.ok && of === marker) apply(page, wanted);
}

function apply(page, wanted, spreadMs = 0) {
  if (leaving) return;
  const freshOf = ({ id }) => page.getElementById(id);
  if (wanted.some((part) => "stage" in part.dataset && freshOf(part)?.dataset.stage !== part.dataset.stage)) return moveOn(spreadMs);
  for (const part of wanted.filter(freshOf)) {
    const { phase } = freshOf(part).dataset;
    update(part, freshOf(part));
    if (phase === part.dataset.phase) continue;
    part.dataset.phase = phase;
    setTimeout(() => refresh(ownParts().filter(({ dataset }) => !dataset.source)), spreadMs * Math.random());
  }
  watchTime();
}

/** Shows whatever the page's address has now. A crowd spreads that over some time. */
export async function moveOn(spreadMs = 0) {
  if (leaving) return;
  leaving = true;
  send({ type: "follow", topics: [] });
  if (staying) await staying;
  await sleep(spreadMs * Math.random());
  if (!isSwappable()) return load(here());
  for (;;) {
    stale.clear();
    const answer = await fetch(here(), { signal: patience() }).catch(() => null);
    const html = answer?.status < 500 ? await answer.text().catch(() => null) : null;
    if (html !== null) {
      const page = parse(html);
      if (answer.redirected || !canShow(page)) return load(answer.url);
      return show(page, enter).catch(() => load(here()));
    }
    // Soon again, since a clock may be running.
    await sleep(GAP_MS * (1 + Math.random()));
  }
}

/** A part says with data-stale-at when time alone will change it. A slow answer may arrive after that time. */
function watchTime() {
  clearTimeout(staleTimer);
  const [next] = [...document.querySelectorAll("[data-live] [data-stale-at]")]
    .map((each) => ({ part: each.closest("[data-live]"), at: Date.parse(each.dataset.staleAt) }))
    .filter(({ part, at }) => at > (askedAfter.get(part) ?? marker.since - GAP_MS) && at - serverNow() < 2 ** 30)
    .sort((one, other) => one.at - other.at);
  if (!next) return;
  staleTimer = setTimeout(() => {
    askedAfter.set(next.part, next.at);
    refresh([next.part]);
    watchTime();
  }, next.at - serverNow() + GAP_MS);
}

function follow() {
  const topics = [...new Set(sharedParts().flatMap(topicsOf))];
  if (topics.length && !leaving) send({ type: "follow", topics, number: marker.number, since: marker.sharedSince });
}

function showShared() {
  if (!unshown || document.hidden) return;
  const { spread_ms: spreadMs } = unshown;
  unshown = null;
  apply(parse(pieces.join("")), sharedParts(), spreadMs);
}

function hearParts(content) {
  if (leaving) return;
  if (content.after !== null && content.after !== marker.number) return follow();
  pieces = content.pieces.flatMap((piece) => (typeof piece === "string" ? piece : pieces.slice(...piece)));
  [marker.number, marker.sharedSince, unshown] = [content.number, 0, content];
  showShared();
}

function hearOf(topic) {
  // While the page moves on, its next stage may have parts that this one lacks.
  if (leaving) stale.add(`topic ${topic}`);
  else refresh(ownParts().filter((part) => topicsOf(part).includes(topic)));
}

function hear(content) {
  if (content.type === "parts") return hearParts(content);
  if (content.type === "listening") {
    isListening = true;
    follow();
    return content.missed.forEach(hearOf);
  }
  if (content.type !== "news") return document.dispatchEvent(new CustomEvent("live:answer", { detail: content }));
  document.dispatchEvent(new CustomEvent("live:news", { detail: content }));
  const isForThisBoard = content.call?.page === location.pathname && document.getElementById("board");
  if (!content.standings && !isForThisBoard) hearOf(content.topic);
}

/** At the start of each stage. */
function enter() {
  const { page, number, since, sharedSince } = document.getElementById("live")?.dataset ?? {};
  const [missed, enteredAt] = [[...stale].map((each) => each.replace("topic ", "")), performance.now()];
  marker = { number: Number(number), since: Number(since), sharedSince: Number(sharedSince) };
  serverNow = () => Number(since) + performance.now() - enteredAt;
  [busy, isResting, leaving, unshown] = [false, false, false, null];
  stale.clear();
  notePage();
  watchTime();
  const named = [...document.querySelectorAll("[data-listen]")].map(({ dataset }) => dataset.listen);
  const topics = [...new Set([...ownParts().flatMap(topicsOf), ...named])];
  if (connection && topics.every((topic) => listened.includes(topic))) {
    missed.forEach(hearOf);
    if (isListening) follow();
  } else if (parts().length) {
    connection?.close();
    [listened, isListening] = [topics, false];
    // A room's result has these, and its board not.
    if (isSwappable()) listened = [...new Set([...topics, "stakes"])];
    const query = new URLSearchParams([...listened.filter((topic) => topic !== "me").map((topic) => ["topic", topic]), ["since", since], ["page", page]]);
    connection = new Connection(`/ws/live/?${query}`, { message: hear, online, pingAfterMs: 20000 });
  }
}

function online(isOnline) {
  if (!isOnline && !connection.isOpen) isListening = false;
}

enter();
setInterval(() => connection && !isListening && !connection.hasEnded && refresh(parts()), POLL_EVERY_MS);
document.addEventListener("visibilitychange", () => {
  showShared();
  catchUp();
});
document.addEventListener("live:refresh", () => refresh());
document.getElementById("modal")?.addEventListener("close", () => refresh());
