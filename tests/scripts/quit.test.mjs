import assert from "node:assert/strict";
import { mock, test } from "node:test";
import { find, load } from "./browser.mjs";

const FREE = "<button data-quit></button>";
const STAKED = `${FREE}<div data-quitting hidden><button data-stay></button><button data-leave></button></div>`;

async function pressQuit(t, html) {
  const { offerQuit, window } = await load("engine/js/quit.js", html);
  const quit = mock.fn();
  t.mock.timers.enable({ apis: ["setTimeout"] });
  offerQuit(document, quit);
  find("[data-quit]").click();
  return { window, quits: () => quit.mock.callCount() };
}

test("a free game ends at one press", async (t) => {
  assert.equal((await pressQuit(t, FREE)).quits(), 1);
});

test("a staked game ends only at the second press, and a second tap on Quit is not it", async (t) => {
  const { quits } = await pressQuit(t, STAKED);
  find("[data-quit]").click();
  assert.equal(quits(), 0);
  assert.equal(document.activeElement, find("[data-stay]"));
  find("[data-leave]").click();
  assert.equal(quits(), 1);
});

const WAYS_BACK = {
  "Play on": () => find("[data-stay]").click(),
  Escape: (_, window) => window.dispatchEvent(new window.KeyboardEvent("keydown", { key: "Escape" })),
  waiting: (t) => t.mock.timers.tick(8000),
};
for (const [name, act] of Object.entries(WAYS_BACK)) {
  test(`${name} takes the question away`, async (t) => {
    const { quits, window } = await pressQuit(t, STAKED);
    assert.equal(find("[data-quitting]").hidden, false);
    act(t, window);
    assert.deepEqual([find("[data-quitting]").hidden, quits()], [true, 0]);
  });
}
