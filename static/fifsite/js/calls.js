// Shows a call to a game straight from the socket, since a busy site may be slow to send the toasts.

import { required } from "./elements.js";
import { moveOn } from "./live.js";
import { markChanged } from "./parts.js";

/**
 * @param {HTMLElement} toasts
 * @param {Call} call
 */
function show(toasts, { text, page, until, starts_at }) {
  const template = /** @type {HTMLTemplateElement} */ (required(document, "#call-toast"));
  const toast = required(document.importNode(template.content, true), ".toast");
  const startsAt = starts_at ?? until;
  Object.assign(toast.dataset, { page, showUntil: until });
  required(toast, "a").setAttribute("href", page);
  required(toast, "[data-text]").textContent = text;
  required(toast, "a > span").dataset.showUntil = startsAt;
  required(toast, "a > span + span").dataset.showFrom = startsAt;
  required(toast, ".countdown").dataset.until = startsAt;
  [...toasts.children].find((each) => each.getAttribute("data-page") === page)?.remove();
  toasts.prepend(toast);
  markChanged(toasts);
  toasts.dispatchEvent(new CustomEvent("live:changed", { bubbles: true }));
}

document.addEventListener("live:news", ({ detail: { call } }) => {
  const toasts = document.getElementById("toasts");
  if (!call || !toasts) return;
  if (call.page !== location.pathname) show(toasts, call);
  // A hidden tab stays, or its board would count as being looked at.
  else if (call.starts_at && !document.hidden && !document.getElementById("board")) moveOn();
});

// A page may have its own link to the game, marked data-call. The toast is left out while that is in sight.
const watcher = new IntersectionObserver(
  (links) => {
    for (const { target, intersectionRatio } of links) {
      for (const toast of document.querySelectorAll(".toast")) {
        if (toast.getAttribute("data-page") === target.getAttribute("href"))
          toast.classList.toggle("repeated", intersectionRatio >= 0.5);
      }
    }
  },
  // A phone's menu covers the bottom.
  { threshold: 0.5, rootMargin: "0px 0px -60px" },
);

function watchCalls() {
  watcher.disconnect();
  const links = [...document.querySelectorAll("a[data-call]")];
  for (const link of links) watcher.observe(link);
  if (!links.length)
    for (const toast of document.querySelectorAll(".toast.repeated")) toast.classList.remove("repeated");
}

watchCalls();
document.addEventListener("live:changed", watchCalls);
