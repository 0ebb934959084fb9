// On every page, so it holds only what is small. The code that talks to wallets loads when it is needed.

customElements.define("browser-wallet", class extends HTMLElement {
  async connectedCallback() {
    (await import("./signer.js")).offerWallets(this);
  }
});

document.addEventListener("click", ({ target }) => {
  const pick = target.closest("button[data-amount]");
  if (pick) pick.form.elements.amount.value = pick.dataset.amount;
});

// The second half of a double click must not land on whatever the first half has put under the pointer.
document.addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("[data-polled]")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);

// A poll that fails is just tried again, and must not open the modal to say so.
function hushFailedPoll(event) {
  const { requestConfig, xhr } = event.detail;
  if (!requestConfig?.elt.matches("[data-poll]") || (xhr.status && xhr.status < 400)) return;
  event.preventDefault();
  event.stopPropagation();
}

for (const name of ["htmx:sendError", "htmx:beforeSwap"]) document.addEventListener(name, hushFailedPoll, true);

// A tab that nobody looks at asks the node nothing, and no poll replaces the part that waits for a wallet.
document.addEventListener("htmx:confirm", (event) => {
  const rests = document.hidden || document.querySelector("browser-wallet[aria-busy=true]");
  if (rests && event.target.matches("[data-poll]") && !event.detail.triggeringEvent) event.preventDefault();
});
