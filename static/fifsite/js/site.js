import "./live.js"; // First, since it notes the page as the server sent it.
import "./calls.js";
import "./drafts.js";
import "./modal.js";
import "./share.js";
import "./times.js";
import "../../players/js/push.js";

// A double click sends a form once.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("[data-once]")) return;
  if (form.dataset.sent) event.preventDefault();
  form.dataset.sent = "yes";
});

addEventListener("pageshow", (event) => {
  // A page restored from the history cache would show old figures.
  if (event.persisted) location.reload();
});
