// A room's forms: the player's share of the seed, and the link to copy.

import { randomBytes } from "../../game/js/bytes.js";

function addBytes(form) {
  for (const field of form.querySelectorAll("[data-random-bytes]")) field.value = randomBytes();
}

document.addEventListener("submit", ({ target }) => addBytes(target));

// A multiplayer room has no Ready, and its creator could not add bytes before seeing the commitment.
for (const form of document.querySelectorAll("[data-send-at-once]")) {
  addBytes(form);
  fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual" }).catch(() => {});
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    // A page on plain http has no clipboard. The selection is then ready to be copied by hand.
    if (!navigator.clipboard) return;
    await navigator.clipboard.writeText(field.value);
    button.textContent = button.dataset.done;
  });
}

const chat = document.getElementById("chat");
const showNewest = () => (chat.scrollTop = chat.scrollHeight);
chat?.addEventListener("live:changed", showNewest);
if (chat) showNewest();
