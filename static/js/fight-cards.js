// The fighters' cards arrive the same for everyone. This adds what changed, whose they are and who is aimed at.

const page = document.querySelector(".fight");
const stage = page.querySelector("#stage");
let target = null;

export function readCards() {
  return {
    levels: new Map(bars().map(({ key, bar, meter }) => [key, { share: meter.value, amount: BigInt(bar.dataset.value) }])),
    opened: new Set(folds().filter(([, fold]) => fold.open).map(([key]) => key)),
  };
}

export function dressCards({ levels, opened } = readCards()) {
  for (const [key, fold] of folds()) fold.open = opened.has(key);
  markMine();
  slideBars(levels);
  aim();
}

function bars() {
  return [...stage.querySelectorAll(".fighter .bar")].map((bar) => {
    const card = bar.closest(".fighter");
    return { card, bar, key: `${card.dataset.body} ${bar.firstElementChild.textContent}`, meter: bar.querySelector("progress") };
  });
}

function folds() {
  const nameOf = (fold) => `${fold.closest(".fighter").dataset.body} ${fold.className} ${fold.firstChild.firstChild?.textContent}`;
  return [...stage.querySelectorAll(".fighter details")].map((fold) => [nameOf(fold), fold]);
}

function slideBars(levels) {
  const now = bars();
  // A fighter who splits shares their bars out among new bodies, and is not hurt by it.
  const sameBodies = now.every(({ key, bar }) => bar.previousElementSibling || levels.has(key));
  for (const { card, bar, key, meter } of now) {
    const [from, to] = [levels.get(key), meter.value];
    const change = from ? BigInt(bar.dataset.value) - from.amount : 0;
    if (!change) continue;
    meter.value = from.share;
    requestAnimationFrame(() => requestAnimationFrame(() => (meter.value = to)));
    if (bar.previousElementSibling || !sameBodies) continue;
    card.classList.toggle("struck", change < 0);
    const pop = Object.assign(document.createElement("i"), { className: "pop", onanimationend: () => pop.remove() });
    pop.dataset.change = change.toLocaleString("en", { signDisplay: "always" });
    card.append(pop);
  }
}

function markMine() {
  const mine = page.dataset.mine.split(" ").filter(Boolean);
  if (mine.length === Number(stage.querySelector("#turn").dataset.seats)) return;
  for (const card of stage.querySelectorAll(".fighter:not(:has(.yours))")) {
    if (!card.dataset.entrants.split(" ").some((entrant) => mine.includes(entrant))) continue;
    card.querySelector("h3").after(Object.assign(document.createElement("span"), { className: "badge yours", textContent: "You" }));
  }
}

function aim() {
  const choices = [...stage.querySelectorAll('[name="aim"]')];
  const chosen = choices.find(({ value }) => value === target) ?? choices[0];
  if (chosen) chosen.checked = true;
  for (const figure of stage.querySelectorAll("[data-at]")) figure.hidden = figure.dataset.at !== chosen?.value;
  for (const card of stage.querySelectorAll(".fighter")) {
    const choice = choices.find(({ value }) => value === card.dataset.body);
    card.classList.toggle("aimable", Boolean(choice));
    card.classList.toggle("aimed", Boolean(choice?.checked));
    if (!choice || choice.parentElement.querySelector("small")) continue;
    const [label, amount] = card.querySelector(".bar").children;
    const textContent = `${amount.firstChild.textContent} ${label.textContent}`;
    choice.parentElement.append(Object.assign(document.createElement("small"), { textContent }));
  }
}

stage.addEventListener("click", ({ target: clicked }) => {
  const card = !clicked.closest("details") && clicked.closest(".aimable");
  if (!card) return;
  target = card.dataset.body;
  aim();
});

stage.addEventListener("change", ({ target: field }) => {
  if (field.name !== "aim") return;
  target = field.value;
  aim();
});
