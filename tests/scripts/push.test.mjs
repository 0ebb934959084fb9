import assert from "node:assert/strict";
import { test } from "node:test";
import { find, load } from "./browser.mjs";

const [OLD_KEY, KEY] = [
  [4, 1, 2, 3],
  [4, 255, 254, 251],
].map((bytes) => Buffer.from(bytes).toString("base64url"));
const DATA = `data-key="${KEY}"`;
const RENEWAL = `<form data-push-renewal="/push/" ${DATA}><input name="csrfmiddlewaretoken" value="token"></form>`;
const SWITCH = `<form><div data-push="/push/" ${DATA}><input type="checkbox"><p role="status"></p></div></form>`;

const settle = () => new Promise((resolve) => setImmediate(resolve));

/** A page in a browser that is subscribed with `key`, if any. */
async function open(t, html, key, status = 204) {
  const browser = { key, sent: [] };
  const subscription = () => ({
    endpoint: `endpoint-${browser.key}`,
    options: { applicationServerKey: Uint8Array.from(Buffer.from(browser.key, "base64url")).buffer },
    unsubscribe: async () => Object.assign(browser, { key: null }),
  });
  const pushManager = {
    getSubscription: async () => browser.key && subscription(),
    async subscribe({ applicationServerKey }) {
      if (browser.key && browser.key !== applicationServerKey) throw new Error("Subscribed with another key");
      browser.key = applicationServerKey;
      return subscription();
    },
  };
  t.mock.method(globalThis, "fetch", async (_, { body }) => {
    browser.sent.push(Object.fromEntries(body));
    return new Response(null, { status });
  });
  await load("players/js/push.js", html, (window) => {
    const registration = async () => ({ pushManager });
    const serviceWorker = { getRegistration: registration, register: registration, ready: registration() };
    Object.assign(window, { PushManager: class {} });
    Object.assign(window.navigator, { serviceWorker });
    Object.assign(globalThis, { window, FormData: window.FormData, HTMLFormElement: window.HTMLFormElement });
  });
  await settle();
  return browser;
}

test("any page renews a subscription that was made with another key", async (t) => {
  const sent = [{ csrfmiddlewaretoken: "token", endpoint: `endpoint-${KEY}` }];
  assert.deepEqual(await open(t, RENEWAL, OLD_KEY), { key: KEY, sent });
});

for (const key of [KEY, null]) {
  test(`a browser with ${key ? "the present key" : "no subscription"} is left alone`, async (t) => {
    assert.deepEqual(await open(t, RENEWAL + SWITCH, key), { key, sent: [] });
    assert.equal(find("[type=checkbox]").checked, Boolean(key));
  });
}

for (const status of [204, 400]) {
  test(`the box shows whether a renewal that was answered with ${status} worked`, async (t) => {
    await open(t, RENEWAL + SWITCH, OLD_KEY, status);
    assert.equal(find("[type=checkbox]").checked, status === 204);
  });
}

test("an old subscription does not tick the box, and ticking it replaces that", async (t) => {
  const browser = await open(t, SWITCH, OLD_KEY);
  assert.equal(find("[type=checkbox]").checked, false);
  find("[type=checkbox]").click();
  await settle();
  assert.deepEqual(browser, { key: KEY, sent: [{ endpoint: `endpoint-${KEY}` }] });
});
