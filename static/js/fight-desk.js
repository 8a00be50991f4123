// The GM's desk: a click in the log names an entry, and a list of everyone can be put in order.

import "./fight-log.js";

const number = document.querySelector('[name="answer-number"]');
const log = document.querySelector("#log");

log.classList.toggle("picking", Boolean(number));
log.addEventListener("click", ({ target }) => {
  const entry = target.closest(".entry");
  if (!number || !entry) return;
  number.value = entry.dataset.number;
  log.querySelector(".picked")?.classList.remove("picked");
  entry.classList.add("picked");
});

for (const name of document.querySelector("[data-orders]")?.dataset.orders.split(" ") ?? []) {
  for (const box of document.querySelectorAll(`[name="answer-${name}"]`)) {
    const row = box.closest("div");
    const up = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: "Earlier" });
    up.ariaLabel = `Move ${row.textContent.trim()} earlier`;
    up.onclick = () => {
      row.previousElementSibling?.before(row);
      up.focus();
    };
    box.hidden = true;
    row.className = "spread order";
    row.append(up);
  }
}
