// The switch in Settings that asks this browser for web pushes, and renewing them when the site's key has changed.

import { required } from "../../fifsite/js/elements.js";

const WORKER = "/worker.js";

const subscription = async () => (await navigator.serviceWorker.getRegistration(WORKER))?.pushManager.getSubscription();

/**
 * Whether it was made with another key than the site's, so that its push service refuses the site.
 * @param {PushSubscription} own
 * @param {string} key in base64url
 */
function isStale(own, key) {
  const used = own.options.applicationServerKey;
  const present = atob(key.replaceAll("-", "+").replaceAll("_", "/"));
  return used !== null && String.fromCharCode(...new Uint8Array(used)) !== present;
}

/** @param {string} key */
async function subscribe(key) {
  const earlier = await subscription();
  // A browser refuses a second key while it has a subscription.
  if (earlier && isStale(earlier, key)) await earlier.unsubscribe();
  await navigator.serviceWorker.register(WORKER);
  const { pushManager } = await navigator.serviceWorker.ready;
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
}

/**
 * @param {string} url
 * @param {FormData} body
 * @param {PushSubscription | null | undefined} own
 */
async function tellSite(url, body, own) {
  body.set("endpoint", own?.endpoint ?? "");
  const answer = await fetch(url, { method: "POST", body }).catch(() => null);
  if (!answer?.ok) {
    await own?.unsubscribe();
    throw new Error("The site did not store the change");
  }
}

async function renew() {
  const form = document.querySelector("[data-push-renewal]");
  if (!(form instanceof HTMLFormElement && "PushManager" in window)) return;
  const key = String(form.dataset.key);
  const own = await subscription();
  if (own && isStale(own, key))
    await tellSite(String(form.dataset.pushRenewal), new FormData(form), await subscribe(key));
}

// If it fails, the switch shows that pushes are off.
const renewal = renew().catch(() => {});

async function show() {
  const root = document.querySelector("[data-push]");
  if (!(root instanceof HTMLElement && "PushManager" in window)) return;
  await renewal;
  const own = await subscription();
  const checked = Boolean(own && !isStale(own, String(root.dataset.key)));
  Object.assign(required(root, "input"), { checked, disabled: false });
  required(root, "[role=status]").textContent = "";
}

/**
 * @param {HTMLElement} root
 * @param {HTMLInputElement} box
 */
async function change(root, box) {
  const body = new FormData(box.form ?? undefined);
  const isOn = box.checked;
  const own = await (isOn ? subscribe(String(root.dataset.key)) : subscription());
  if (!isOn) {
    body.set("stop", "yes");
    await own?.unsubscribe();
  }
  await tellSite(String(root.dataset.push), body, own);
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
