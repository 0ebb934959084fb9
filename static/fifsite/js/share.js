// A Share button: the device's own sheet where there is one, and otherwise the clipboard.

document.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("[data-share]");
  if (!(button instanceof HTMLElement)) return;
  const { share, text = "", done = "", ask } = button.dataset;
  const url = new URL(String(share), location.href).href;
  const whole = `${text}\n${url}`.trim();
  try {
    if (navigator.share) return await navigator.share({ text, url });
    await navigator.clipboard.writeText(whole);
    button.querySelector("span")?.replaceChildren(done);
  } catch (error) {
    // A page on plain http has neither.
    if (!(error instanceof DOMException && error.name === "AbortError")) prompt(ask, whole);
  }
});
