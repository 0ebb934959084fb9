import assert from "node:assert/strict";
import { test } from "node:test";
import { find, load } from "./browser.mjs";

const BUTTON = `<div data-verify="record" data-catalogue="catalogue" data-modules="{}" data-differs="No coincide.">
  <button></button><div role="status"></div></div>`;

/** What the button says of a record in no known format, when the site has these other files. */
async function verdict(t, files) {
  const served = { record: { format: "other" }, ...files };
  t.mock.method(globalThis, "fetch", async (address) => ({ ok: address in served, json: async () => served[address] }));
  await load("fairplay/button.js", BUTTON);
  find("button").click();
  while (!find(".bad")) await new Promise(setImmediate);
  return find(".bad").textContent;
}

test("without its catalogue, Verify still says what differs", async (t) => {
  assert.equal(await verdict(t, {}), 'No coincide. format: "other" cannot stand here.');
});

test("Verify says what differs in the reader's language", async (t) => {
  const catalog = { "{where}: {value} cannot stand here.": "{where}: {value} no puede ir aquí." };
  assert.equal(await verdict(t, { catalogue: { catalog } }), 'No coincide. format: "other" no puede ir aquí.');
});
