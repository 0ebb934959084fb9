import assert from "node:assert/strict";
import { test } from "node:test";
import { find, load } from "./browser.mjs";

const board = (top = "qwerty") => `
  <div data-top-keys="${top}" data-bottom-keys="asdfgh" data-shuffle-key=" ">
    <button aria-keyshortcuts="q" aria-label="Top card q"><kbd>q</kbd></button>
  </div>`;

test("the default keys go by their place, in any layout", async () => {
  const { keyOf } = await load("game/js/keys.js", board());
  assert.equal(keyOf({ key: "й", code: "KeyQ" }), "q");
  assert.equal(keyOf({ key: "A", code: "KeyQ" }), "q");
  assert.equal(keyOf({ key: " ", code: "Space" }), " ");
});

test("chosen keys go by their character, and by place in a layout that lacks it", async () => {
  const { keyOf } = await load("game/js/keys.js", board("azertы"));
  assert.equal(keyOf({ key: "A", code: "KeyQ" }), "a");
  assert.equal(keyOf({ key: "ы", code: "KeyS" }), "ы");
  assert.equal(keyOf({ key: "у", code: "KeyE" }), "e");
});

for (const [top, label] of [
  ["qwerty", "a"],
  ["qwertz", "q"],
]) {
  test(`on a French keyboard the first of the keys ${top} is labelled ${label}`, async () => {
    await load("game/js/keys.js", board(top), ({ navigator }) => {
      navigator.keyboard = { getLayoutMap: async () => new Map([["KeyQ", "a"]]) };
    });
    assert.equal(find("kbd").textContent, label);
    assert.equal(find("button").getAttribute("aria-keyshortcuts"), label);
  });
}
