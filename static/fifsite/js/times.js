// Shows every <time datetime> in the viewer's zone.

const { lang, dataset } = document.documentElement;
const locale = navigator.language.startsWith(lang) ? navigator.language : lang;

function localise() {
  const style = { dateStyle: "medium", timeStyle: "short", timeZone: dataset.timeZone || undefined };
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(locale, style);
  }
}

localise();
document.addEventListener("htmx:afterSwap", localise);
