// The admin's page for a pack: sends any number of files in requests that the server accepts, and follows their reading.

import { required } from "../../fifsite/js/elements.js";

const POLL_MS = 1000;

/** @param {File[]} files */
const bytesOf = (files) => files.reduce((sum, file) => sum + file.size, 0);

function chosenFiles() {
  const input = /** @type {HTMLInputElement | null} */ (document.querySelector("[name=files]"));
  return [...(input?.files ?? [])];
}

/**
 * @param {File[]} files
 * @param {number} maxBytes
 * @param {number} maxFiles
 */
function batchesOf(files, maxBytes, maxFiles) {
  /** @type {File[][]} */
  const batches = [];
  for (const file of files) {
    const last = batches.at(-1);
    if (last && last.length < maxFiles && bytesOf(last) + file.size <= maxBytes) last.push(file);
    else batches.push([file]);
  }
  return batches;
}

/**
 * Resolves to false if the request failed, or led elsewhere, as to the login page.
 * @param {HTMLFormElement} form
 * @param {File[]} batch
 */
async function send(form, batch) {
  const body = new FormData(form);
  body.delete("files");
  for (const file of batch) body.append("files", file);
  const headers = { Accept: "application/json" };
  const answer = await fetch(location.href, { method: "POST", body, headers, redirect: "error" }).catch(() => null);
  return Boolean(answer?.ok);
}

/**
 * @param {HTMLFormElement} form
 * @param {"tooLarge" | "failed"} text
 * @param {File} file
 */
function complain(form, text, file) {
  const textContent = form.dataset[text]?.replace("{name}", () => file.name);
  Object.assign(required(form, "[role=alert]"), { textContent, hidden: false });
}

/** @param {Event} event */
async function upload(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const files = chosenFiles();
  const maxBytes = Number(form.dataset.maxMb) * 2 ** 20;
  const tooLarge = files.find((file) => file.size > maxBytes);
  if (tooLarge) return complain(form, "tooLarge", tooLarge);
  const bar = /** @type {HTMLProgressElement} */ (required(form, "progress"));
  const button = /** @type {HTMLInputElement} */ (required(form, "[type=submit]"));
  required(form, "[role=alert]").hidden = true;
  Object.assign(bar, { hidden: false, max: bytesOf(files) || 1, value: 0 });
  button.disabled = true;
  for (const batch of batchesOf(files, maxBytes, Number(form.dataset.maxFiles))) {
    if (!(await send(form, batch))) {
      button.disabled = false;
      return complain(form, "failed", batch[0]);
    }
    bar.value += bytesOf(batch);
  }
  form.reset();
  location.reload();
}

/** @param {Element} reading */
async function follow(reading) {
  const answer = fetch(reading.getAttribute("data-reading") ?? "").then((response) => response.json());
  const counts = await answer.catch(() => null);
  if (counts) {
    Object.assign(required(reading, "progress"), { max: counts.total, value: counts.read });
    for (const name of ["read", "total"]) required(reading, `[data-count=${name}]`).textContent = counts[name];
    // A reload would lose the files that are chosen or on their way, and any refusal that is shown.
    const isInUse = chosenFiles().length || document.querySelector(".messagelist .error");
    if (!counts.waiting && !isInUse) return location.reload();
  }
  setTimeout(follow, POLL_MS, reading);
}

document.querySelector("[data-upload]")?.addEventListener("submit", upload);
document.querySelectorAll("[data-reading]").forEach(follow);
