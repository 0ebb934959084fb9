// On every page, so it holds only what is small. The code that talks to wallets loads when it is needed.

customElements.define("browser-wallet", class extends HTMLElement {
  async connectedCallback() {
    (await import("./signer.js")).offerWallets(this);
  }
});

// Counts from the server's figure, so a wrong clock in the browser does no harm.
customElements.define("count-down", class extends HTMLElement {
  connectedCallback() {
    const end = Date.now() + this.dataset.seconds * 1000;
    const show = () => {
      const left = Math.max(0, Math.round((end - Date.now()) / 1000));
      const [hours, minutes, seconds] = [left / 3600, (left / 60) % 60, left % 60].map(Math.floor);
      const parts = hours ? [hours, minutes, seconds] : [minutes, seconds];
      this.textContent = parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
    };
    show();
    this.timer = setInterval(show, 1000);
  }

  disconnectedCallback() {
    clearInterval(this.timer);
  }
});

document.addEventListener("click", ({ target }) => {
  const pick = target.closest("button[data-amount]");
  if (pick) pick.form.elements.amount.value = pick.dataset.amount;
});

// A poll that fails is just tried again, and must not open the modal to say so.
function hushFailedPoll(event) {
  const { requestConfig, xhr } = event.detail;
  if (!requestConfig?.elt.matches("[data-poll]") || (xhr.status && xhr.status < 400)) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const name of ["htmx:sendError", "htmx:beforeSwap"]) document.addEventListener(name, hushFailedPoll, true);

// A tab that nobody looks at asks the node nothing.
document.addEventListener("htmx:confirm", (event) => {
  if (document.hidden && event.target.matches("[data-poll]") && !event.detail.triggeringEvent) event.preventDefault();
});
