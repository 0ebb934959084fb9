// The switch in Settings that asks this browser for web pushes.

import { required } from "../../fifsite/js/elements.js";

const WORKER = "/worker.js";

const subscription = async () => (await navigator.serviceWorker.getRegistration(WORKER))?.pushManager.getSubscription();

async function show() {
  const root = document.querySelector("[data-push]");
  if (!(root instanceof HTMLElement && "PushManager" in window)) return;
  Object.assign(required(root, "input"), { checked: Boolean(await subscription()), disabled: false });
  required(root, "[role=status]").textContent = "";
}

/**
 * @param {HTMLElement} root
 * @param {HTMLInputElement} box
 */
async function change(root, box) {
  const body = new FormData(box.form ?? undefined);
  let own = await subscription();
  if (box.checked) {
    await navigator.serviceWorker.register(WORKER);
    const { pushManager } = await navigator.serviceWorker.ready;
    own = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: root.dataset.key });
  } else {
    body.set("stop", "yes");
    await own?.unsubscribe();
  }
  body.set("endpoint", own?.endpoint ?? "");
  const answer = await fetch(String(root.dataset.push), { method: "POST", body });
  if (!answer.ok) {
    await own?.unsubscribe();
    throw new Error(answer.statusText);
  }
}

document.addEventListener("change", async ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  const root = target.closest("[data-push]");
  if (!(root instanceof HTMLElement)) return;
  const status = required(root, "[role=status]");
  try {
    await change(root, target);
    status.textContent = target.checked ? String(root.dataset.on) : "";
  } catch {
    [target.checked, status.textContent] = [false, String(root.dataset.failed)];
  }
});

show();
document.addEventListener("htmx:afterSwap", show);
