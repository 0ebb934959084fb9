// Shows a call to a game straight from the socket, since a busy site may be slow to send the toasts.

import { go, markChanged } from "./live.js";

const toasts = document.getElementById("toasts");

function show({ text, page, until, starts_at }) {
  const toast = document.getElementById("call-toast").content.firstElementChild.cloneNode(true);
  toast.dataset.page = toast.querySelector("a").href = page;
  toast.dataset.showUntil = until;
  toast.querySelector("[data-text]").textContent = text;
  const [before, running] = toast.querySelectorAll("a > span");
  before.dataset.showUntil = running.dataset.showFrom = toast.querySelector(".countdown").dataset.until = starts_at ?? until;
  [...toasts.children].find(({ dataset }) => dataset.page === page)?.remove();
  toasts.prepend(toast);
  markChanged(toasts);
  toasts.dispatchEvent(new CustomEvent("live:changed", { bubbles: true }));
}

document.addEventListener("live:news", ({ detail: { call } }) => {
  if (!call || !toasts) return;
  if (call.page !== location.pathname) show(call);
  // A hidden tab stays, or its board would count as being looked at.
  else if (call.starts_at && !document.hidden && !document.getElementById("board")) go(call.page);
});
