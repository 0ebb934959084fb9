// A room's forms: the player's share of the seed, and the link to copy.

import { send } from "../../fifsite/js/live.js";
import { markChanged } from "../../fifsite/js/parts.js";
import { randomBytes } from "../../engine/js/bytes.js";

const ANSWER_WITHIN_MS = 3000;

function addBytes(form) {
  for (const field of form.querySelectorAll("[data-random-bytes]")) field.value = randomBytes();
}

document.addEventListener("submit", ({ target }) => addBytes(target));

// The call and Ready both travel on the socket, so a queue of pages holds up neither.
const readyForm = () => document.querySelector("[data-ready]");
let unanswered = 0;

document.addEventListener("live:news", ({ detail: { call } }) => {
  if (call?.page !== location.pathname || !readyForm()?.hidden) return;
  readyForm().hidden = false;
  markChanged(document.getElementById("room"));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form !== readyForm() || !send({ type: "ready", room: form.dataset.ready, bytes: form.elements.player_bytes.value })) return;
  event.preventDefault();
  form.querySelector("button").disabled = true;
  unanswered = setTimeout(postReady, ANSWER_WITHIN_MS);
});

// After a refusal too, since the page that answers says why.
function postReady() {
  if (!readyForm()) return;
  addBytes(readyForm());
  readyForm().submit();
}

document.addEventListener("live:answer", ({ detail: { type } }) => {
  if (!unanswered || type === "pong") return;
  clearTimeout(unanswered);
  unanswered = 0;
  if (type === "refused") postReady();
});

// The board then reaches the host as it does the guests. Only a refusal loads a page, which says why.
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-start]")) return;
  event.preventDefault();
  form.querySelector("button").disabled = true;
  const request = { method: "POST", body: new FormData(form), headers: { Prefer: "return=minimal" }, redirect: "manual" };
  const answer = await fetch(form.action, request).catch(() => null);
  if (answer?.ok) return;
  if (answer?.type !== "opaqueredirect" && form.isConnected) form.submit();
  else location.reload();
});

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // A page on plain http has no clipboard. The selection is then ready to be copied by hand.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  button.textContent = button.dataset.done;
});

function showNewest() {
  const chat = document.getElementById("chat");
  if (chat) chat.scrollTop = chat.scrollHeight;
}

function enter() {
  showNewest();
  // A multiplayer room has no Ready, and its creator could not add bytes before seeing the commitment.
  for (const form of document.querySelectorAll("[data-send-at-once]")) {
    addBytes(form);
    fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" }).catch(() => {});
  }
}

enter();
document.addEventListener("live:swapped", enter);
document.addEventListener("live:changed", ({ target }) => target.id === "chat" && showNewest());
