// Adds and removes the rows of a proposal's payments.

const form = document.getElementById("draft");
const rows = form.querySelector("[data-payments]");
const adder = form.querySelector("[data-add]");
const most = Number(rows.dataset.most);

function add() {
  // The server reads rows in the order of their numbers, so a gap is filled only when there is no other room.
  const taken = [...rows.children].map(({ dataset }) => Number(dataset.prefix.slice("pay".length)));
  let number = (Math.max(-1, ...taken) + 1) % most;
  while (taken.includes(number)) number = (number + 1) % most;
  rows.insertAdjacentHTML("beforeend", form.querySelector("[data-blank]").innerHTML.replaceAll("payN", `pay${number}`));
  rows.lastElementChild.querySelector("input").focus();
}

form.addEventListener("click", ({ target }) => {
  const removed = target.closest("[data-remove]")?.parentElement;
  if (!removed && target !== adder) return;
  removed?.remove();
  adder.disabled = false;
  if (removed && rows.children.length) adder.focus();
  else add();
  adder.disabled = rows.children.length >= most;
  form.dispatchEvent(new Event("input"));
});

adder.disabled = rows.children.length >= most;
