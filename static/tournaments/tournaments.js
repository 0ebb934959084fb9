// Brings the viewer's own place in a long chart into sight, and lets starts be typed in the viewer's zone.

const MINUTE_MS = 60000;
const FIRST_START_MS = 15 * MINUTE_MS;
const DAY_MS = 24 * 60 * MINUTE_MS;

function showOwn(scroller) {
  // A round that the viewer has chosen is a bracket's first column, and must stay in sight.
  const chosen = new URLSearchParams(location.search).has("round") && scroller.querySelector(".round");
  const last = (selector) => [...(chosen || scroller).querySelectorAll(selector)].at(-1)?.closest("li, tr");
  // A double elimination has no tabs, so a spectator gets its latest round.
  const own = last("[data-own]") ?? (scroller.closest("#sides") && last("a.match"));
  if (!own) return;
  const [outer, inner] = [scroller, own].map((element) => element.getBoundingClientRect());
  if (inner.bottom > outer.bottom || inner.top < outer.top) scroller.scrollTop += inner.top - outer.top - outer.height / 3;
  if (inner.right > outer.right + 1) scroller.scrollLeft += inner.right - outer.right;
}

/** A narrow screen shows one round of a bracket at a time. Marks that round's tab. */
function markRoundInSight() {
  const chart = document.getElementById("chart");
  const rounds = [...(chart?.querySelectorAll(".bracket .round") ?? [])];
  if (!chart || !rounds.length) return;
  const { left } = chart.getBoundingClientRect();
  const inSight = rounds.findIndex((round) => round.getBoundingClientRect().right - round.clientWidth / 2 > left);
  const tabs = [...document.querySelectorAll("#rounds a")].slice(-rounds.length);
  tabs.forEach((tab, index) => (tab.ariaCurrent = index === inSight ? "true" : null));
}

function prepare(form) {
  const { zone, size } = form.elements;
  zone.value ||= document.documentElement.dataset.timeZone || Intl.DateTimeFormat().resolvedOptions().timeZone;
  form.querySelector("[data-zone]").textContent = zone.value.replaceAll("_", " ");
  // Swedish writes dates as the field takes them.
  const typed = (ms) => new Date(ms).toLocaleString("sv", { timeZone: zone.value }).slice(0, 16).replace(" ", "T");
  const starts = [...form.querySelectorAll("[type=datetime-local]")];
  const show = () => {
    const count = size ? Math.max(2, parseInt(size.value) || 2) : 1;
    starts.forEach((input, index) => {
      input.closest(".field").hidden = input.disabled = index >= count;
      input.value ||= typed(Date.now() + FIRST_START_MS + index * DAY_MS);
    });
  };
  size?.addEventListener("input", show);
  show();
}

function showNewestMessage() {
  const chat = document.getElementById("chat");
  if (chat) chat.scrollTop = chat.scrollHeight;
}

// The two brackets of a double elimination are replaced whole, so each gets back the reader's place.
const places = new Map();

function keepPlaces(part) {
  for (const scroller of part.querySelectorAll(".scroller")) {
    if (places.has(scroller.id)) scroller.scrollTo(...places.get(scroller.id));
    else showOwn(scroller);
  }
}

function enter() {
  showNewestMessage();
  document.querySelectorAll(".scroller").forEach(showOwn);
  document.getElementById("chart")?.addEventListener("scroll", markRoundInSight);
}

enter();
document.addEventListener("live:swapped", enter);
document.querySelectorAll("[data-schedule]").forEach(prepare);
document.addEventListener("scroll", ({ target }) => target.id && places.set(target.id, [target.scrollLeft, target.scrollTop]), true);
document.addEventListener("live:changed", ({ target }) => {
  if (target.id === "chat") showNewestMessage();
  if (target.id === "sides") keepPlaces(target);
  if (target.id === "rounds") requestAnimationFrame(markRoundInSight);
  // A chart that moves on to a new round has another height. Otherwise the reader keeps their place.
  if (target.id === "rounds") requestAnimationFrame(() => showOwn(document.getElementById("chart")));
});
