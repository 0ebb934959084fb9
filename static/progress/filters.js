// On a phone a row of filters scrolls sideways. It starts with the first chosen one in sight.

for (const row of document.querySelectorAll(".filters")) {
  const chosen = row.querySelector("[aria-current]")?.getBoundingClientRect();
  if (chosen) row.scrollLeft += chosen.left + chosen.width / 2 - innerWidth / 2;
}
