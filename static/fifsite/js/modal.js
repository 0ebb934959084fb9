// Opens the dialog whenever htmx puts something into it, and shows there what goes wrong with a request.

const dialog = document.getElementById("modal");
const body = document.getElementById("modal-body");
const WHOLE_PAGE = /^\s*<(!doctype|html)/i;

function focus(element) {
  if (element?.matches("h1, .notice")) element.tabIndex = -1;
  element?.focus();
  // The browser would leave the error under a field out of sight.
  element?.closest(".field:has(.error)")?.scrollIntoView({ block: "center" });
}

function problemIn(root) {
  return root?.querySelector("[aria-invalid=true]") ?? root?.querySelector(".notice[role=alert]");
}

function open() {
  const heading = body.querySelector("h1");
  dialog.setAttribute("aria-label", (heading ?? body).textContent.trim());
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  const news = body.querySelector(".notice[role=status]");
  focus(problemIn(body) ?? news ?? body.querySelector("[autofocus]") ?? heading);
}

// Adds to what the dialog holds, so that a form in it keeps what was typed.
function warn(text) {
  const notice = document.createElement("p");
  Object.assign(notice, { className: "notice bad failure", role: "alert", textContent: text });
  body.querySelector(".failure")?.remove();
  const form = body.querySelector("form");
  if (form) form.before(notice);
  else body.append(notice);
  open();
  focus(notice);
}

// A label would name the field of the page behind, when that page holds the same form.
function repeatsThePage(answer) {
  return [...answer.querySelectorAll("input[id]")].some(({ id }) => document.querySelector(`#main #${CSS.escape(id)}`));
}

function beforeSwap(event) {
  const { target, xhr, requestConfig } = event.detail;
  const failed = xhr.status >= 400;
  if (!failed && target !== body) return;
  const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
  const wholePage = WHOLE_PAGE.test(xhr.responseText);
  const refusal = answer.querySelector("[data-refusal]");
  const fetched = requestConfig.verb === "get";

  if (!failed) {
    if (!fetched || !(wholePage || repeatsThePage(answer))) return;
    location.assign(xhr.responseURL);
  } else if (refusal && dialog.open && !fetched) {
    warn(refusal.textContent);
  } else if (refusal) {
    body.replaceChildren(refusal.parentElement);
    body.firstElementChild.className = "stack";
    open();
  } else if (wholePage || !xhr.responseText.trim()) {
    warn(dialog.dataset.failed);
  } else {
    return;
  }
  event.preventDefault();
}

function closeOnBackdrop({ target, clientX: x, clientY: y }) {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
}

if (dialog) {
  document.addEventListener("htmx:beforeSwap", beforeSwap);
  document.addEventListener("htmx:afterSettle", ({ detail }) => detail.target === body && open());
  document.addEventListener("htmx:sendError", () => warn(dialog.dataset.offline));
  dialog.addEventListener("close", () => dialog.open || body.replaceChildren());
  dialog.addEventListener("pointerdown", closeOnBackdrop);
}

// Screen readers pass over alerts that arrive with the page.
const main = document.getElementById("main");
focus(problemIn(main) ?? main?.querySelector(".messages .notice"));
