// Opens the dialog whenever htmx puts something into it.

const dialog = document.getElementById("modal");
const body = document.getElementById("modal-body");

function open() {
  const heading = body.querySelector("h1");
  dialog.setAttribute("aria-label", heading?.textContent.trim() ?? document.title);
  if (!dialog.open) dialog.showModal();
  heading?.setAttribute("tabindex", "-1");
  const first = body.querySelector("[aria-invalid=true], [autofocus]") ?? heading;
  first?.focus();
}

document.addEventListener("htmx:beforeSwap", (event) => {
  const { target, xhr, requestConfig } = event.detail;
  // A link in the modal may lead to a page that is no modal.
  if (target === body && requestConfig.verb === "get" && /^\s*<!doctype/i.test(xhr.responseText)) {
    event.preventDefault();
    location.assign(xhr.responseURL);
  }
});

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.detail.target === body) open();
});

document.addEventListener("htmx:sendError", () => {
  const notice = Object.assign(document.createElement("p"), {
    className: "notice bad offline",
    role: "alert",
    textContent: dialog.dataset.offline,
  });
  body.querySelector(".offline")?.remove();
  body.append(notice);
  open();
  notice.scrollIntoView();
});

dialog?.addEventListener("close", () => body.replaceChildren());

dialog?.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = dialog.getBoundingClientRect();
  if (target === dialog && (x < left || x > right || y < top || y > bottom)) dialog.close();
});
