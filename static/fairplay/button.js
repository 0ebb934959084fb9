// The Verify button.

import { setCatalogue } from "../engine/js/gettext.js";

async function load(address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.json();
}

// If it fails, the verdict is still given, with its detail in English.
const loadCatalogue = (address) => load(address).then(({ catalog }) => setCatalogue(catalog), () => {});

async function check(words) {
  const [{ Disagreement }, { checkListing, verify }] = await Promise.all([import("./checks.js"), import("./modes.js"), loadCatalogue(words.catalogue)]);
  try {
    const record = await load(words.verify);
    const isEvent = record.format === "find-it-first/event";
    if (isEvent && record.version < 3) return ["", words.older];
    // Older records name no game, and then the page does.
    const module = !isEvent && new Map(Object.entries(JSON.parse(words.modules))).get(record.game ?? words.game);
    const recordHash = isEvent ? (await import("./events.js")).verifyEvent(record) : verify(record, module && (await import(module)).verify);
    if (!words.settlement) return ["good", words.agrees];
    const { batch } = await load(words.settlement);
    if (!batch) return ["good", `${words.agrees} ${words.unsettled}`];
    checkListing(batch, recordHash);
    const figures = { number: batch.number, transaction: batch.transaction, hash: `0x${batch.records_hash}` };
    return ["good", words.agrees, words.settled.replace(/\{(\w+)\}/g, (_, name) => figures[name])];
  } catch (error) {
    if (error instanceof Disagreement) return ["bad", `${words.differs} ${error.message}`];
    throw error;
  }
}

const paragraph = (className, textContent) => Object.assign(document.createElement("p"), { className, textContent });

// On the document, since a live part may bring the button later.
document.addEventListener("click", async ({ target }) => {
  const root = target.closest("[data-verify] button")?.closest("[data-verify]");
  if (!root) return;
  const status = root.querySelector("[role=status]");
  status.replaceChildren(paragraph("notice", root.dataset.working));
  const [mood, text, ...details] = await check(root.dataset).catch(() => ["bad", root.dataset.failed]);
  status.replaceChildren(paragraph(`notice ${mood}`, text), ...details.map((each) => paragraph("hint", each)));
});
