import assert from "node:assert/strict";
import { test } from "node:test";
import { find, load } from "./browser.mjs";

const form = (strengths = ["easy", "hard"]) => `
  <form action="/rooms/">
    <input name="title" value="Sent"><input name="secret" type="password"><input name="private" type="checkbox">
    <input name="csrfmiddlewaretoken" type="hidden" value="stale">
    <select name="strength">${strengths.map((each) => `<option value="${each}">${each}</option>`).join("")}</select>
  </form>
  <form action="/other/"><input name="title"></form>`;
const values = () => [...document.querySelectorAll("[name=title], [name=secret], select")].map(({ value }) => value);

async function filled() {
  const drafts = await load("fifsite/js/drafts.js", form());
  assert.deepEqual(drafts.draftOf(document), {});
  find("[name=title]").value = "Typed";
  find("[name=secret]").value = "hunter2";
  find("[name=private]").checked = true;
  find("select").value = "hard";
  return { ...drafts, draft: drafts.draftOf(document) };
}

test("what was typed or chosen comes back in its own form, but no password", async () => {
  const { restore, draft } = await filled();
  document.body.innerHTML = form();
  restore(document, draft);
  assert.deepEqual(values(), ["Typed", "", "hard", ""]);
  assert.equal(find("[name=private]").checked, true);
  assert.doesNotMatch(JSON.stringify(draft), /hunter2/);
});

test("a choice that is no longer offered is left as the server sent it", async () => {
  const { restore, draft } = await filled();
  document.body.innerHTML = form(["easy", "medium"]);
  restore(document, draft);
  assert.equal(find("select").value, "easy");
});

test("a fresh token from a refusal replaces the stale one", async () => {
  await load("fifsite/js/drafts.js", form());
  for (const [sent, kept] of [
    [null, "stale"],
    ["fresh", "fresh"],
  ]) {
    const xhr = { getResponseHeader: () => sent };
    document.dispatchEvent(new CustomEvent("htmx:afterRequest", { detail: { xhr } }));
    assert.equal(find("[name=csrfmiddlewaretoken]").value, kept);
  }
});
