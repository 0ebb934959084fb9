// Shows every <time datetime> in the viewer's zone, and counts down to each data-until by the server's clock.

const { lang, dataset } = document.documentElement;
const locale = navigator.language.startsWith(lang) ? navigator.language : lang;
const serverAheadMs = new Date(dataset.now) - performance.timeOrigin - performance.getEntriesByType("navigation")[0].responseStart;

export const zone = dataset.timeZone || Intl.DateTimeFormat().resolvedOptions().timeZone;
// Today's puzzle follows the visitor's own calendar.
document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;

/** @param {number} ms */
function timeLeft(ms) {
  const s = Math.max(0, Math.ceil(ms / 1000));
  const [days, hours] = [Math.floor(s / 86400), Math.floor(s / 3600) % 24];
  if (days) return dataset.daysAndHours.replace("{days}", String(days)).replace("{hours}", String(hours));
  const two = (n) => String(Math.floor(n)).padStart(2, "0");
  return s < 3600 ? `${Math.floor(s / 60)}:${two(s % 60)}` : `${hours}:${two((s / 60) % 60)}:${two(s % 60)}`;
}

const msUntil = (instant) => new Date(instant) - Date.now() - serverAheadMs;

function countDown() {
  for (const element of document.querySelectorAll("[data-until]")) {
    const text = timeLeft(msUntil(element.dataset.until));
    if (element.textContent !== text) element.textContent = text;
  }
  for (const element of document.querySelectorAll("[data-show-until]")) element.hidden = msUntil(element.dataset.showUntil) <= 0;
  for (const element of document.querySelectorAll("[data-show-from]")) element.hidden = msUntil(element.dataset.showFrom) > 0;
}

function localise() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short", timeZone: zone });
  }
  countDown();
}

localise();
setInterval(countDown, 250);
document.addEventListener("htmx:afterSwap", localise);
document.addEventListener("live:changed", localise);
