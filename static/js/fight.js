// The fight page. Moves and the stream both deliver a stage; this files its news in the log, once and in order.

import { markLog, scrollToNewest } from "./fight-log.js";

const page = document.querySelector(".fight");
const [stage, log, trouble, announcer] = ["#stage", "#log", "#trouble", "#announcer"].map((id) => page.querySelector(id));
const title = document.title;
const turn = () => stage.querySelector("#turn");

let shown = Number(turn().dataset.number); // the last entry that the stage is true for
let logged = shown; // the last entry in the log
let heard = shown; // the last entry that the stream has told of
let busy = false;
let before = {};
let target = null;
let overdue = null;

// The log

function file(news) {
  const following = log.scrollHeight - log.scrollTop - log.clientHeight < 80 || before.mine;
  const said = [];
  for (const entry of [...news.content.children]) {
    if (Number(entry.dataset.number) <= logged) continue;
    logged = Number(entry.dataset.number);
    entry.classList.add("fresh");
    log.append(entry);
    said.push(...[...entry.querySelectorAll("h3, .event > p, .remark")].map((part) => part.textContent));
  }
  news.remove();
  markLog(log);
  if (following) scrollToNewest(log);
  return said;
}

function announce(sentences) {
  if (!sentences.length) return;
  announcer.append(Object.assign(document.createElement("p"), { textContent: sentences.join(" ") }));
  if (announcer.children.length > 5) announcer.firstElementChild.remove();
}

// The stage

function bars() {
  return [...stage.querySelectorAll(".fighter .bar")].map((bar) => {
    const card = bar.closest(".fighter");
    return { card, bar, key: `${card.dataset.body} ${bar.firstElementChild.textContent}`, meter: bar.querySelector("progress") };
  });
}

function remember(mine) {
  before = {
    mine,
    status: stage.querySelector("#status").textContent,
    levels: new Map(bars().map(({ key, meter }) => [key, meter.value])),
    focus: stage.contains(document.activeElement) || (mine && document.activeElement === document.body),
  };
}

function slideBars() {
  for (const { card, bar, key, meter } of bars()) {
    const [from, to] = [before.levels?.get(key), meter.value];
    if (from === undefined || from === to) continue;
    meter.value = from;
    requestAnimationFrame(() => requestAnimationFrame(() => (meter.value = to)));
    if (to < from && !bar.previousElementSibling) card.classList.add("struck");
  }
}

function aim() {
  const choices = [...stage.querySelectorAll('[name="aim"]')];
  const chosen = choices.find(({ value }) => value === target) ?? choices[0];
  if (chosen) chosen.checked = true;
  for (const figure of stage.querySelectorAll("[data-at]")) figure.hidden = figure.dataset.at !== chosen?.value;
  for (const card of stage.querySelectorAll(".fighter")) card.classList.toggle("aimed", card.dataset.body === chosen?.value);
}

function settle() {
  const status = stage.querySelector("#status");
  const said = file(stage.querySelector(".news"));
  shown = logged;
  announce(before.status && before.status !== status.textContent ? [...said, `${status.textContent}.`] : said);
  stage.querySelector(".latest")?.replaceChildren(said.at(-1) ?? "");
  slideBars();
  aim();
  if (before.focus && !stage.contains(document.activeElement)) status.focus({ preventScroll: true });
  if (before.mine && !inView(status) && !document.activeElement.matches(".move")) status.scrollIntoView({ block: "center" });
  document.title = stage.querySelector("header.mine") ? `Your move! ${title}` : title;
  clearTimeout(overdue);
  const left = new Date(stage.querySelector("#deadline time")?.dateTime) - Date.now();
  if (left > 0 && left < 2 ** 30) overdue = setTimeout(refresh, left + 2000);
}

function inView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}

function refresh() {
  htmx.trigger("#refresher", "refresh");
}

function catchUp() {
  if (!busy && heard > shown) refresh();
}

// Requests

const forStage = ({ requestConfig }) => requestConfig?.target === stage;
const ticked = [];

page.addEventListener("htmx:configRequest", ({ detail }) => {
  detail.parameters.seen = shown;
  // Where several answers are ticked, their order is the order of ticking.
  for (const box of ticked.filter((each) => each.checked && each.form === detail.elt)) {
    const others = detail.formData.getAll(box.name).filter((value) => value !== box.value);
    detail.formData.delete(box.name);
    for (const value of [...others, box.value]) detail.formData.append(box.name, value);
  }
});

page.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (!forStage(detail)) return;
  busy = true;
  if (detail.requestConfig.verb === "post") trouble.replaceChildren();
});

page.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target === stage) remember(detail.requestConfig.verb === "post" && detail.requestConfig.elt.id !== "say");
});

page.addEventListener("htmx:afterSwap", ({ target: swapped }) => {
  if (swapped === stage) settle();
});

page.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!forStage(detail)) return;
  busy = false;
  if (detail.xhr.status === 200 && detail.elt.id === "say") detail.elt.querySelector("textarea").value = "";
  setTimeout(catchUp, detail.xhr.status === 200 ? 0 : 2000);
});

// The answer to a first click can arrive before the second, which would then land on the next screen's button.
stage.addEventListener("click", (event) => event.detail > 1 && event.target.closest("#moves button") && event.preventDefault());

stage.addEventListener("change", ({ target: field }) => {
  if (field.name === "aim") target = field.value;
  if (field.type === "checkbox") ticked.push(field);
  aim();
});

stage.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".option input")) return;
  event.preventDefault();
  event.target.closest(".option").querySelector("button").click();
});

trouble.addEventListener("click", () => trouble.replaceChildren());

// The stream

function hear({ lastEventId, data }) {
  heard = Number(lastEventId);
  if ("private" in page.dataset) return catchUp();
  const parcel = Object.assign(document.createElement("template"), { innerHTML: data });
  if (!parcel.content.querySelector("#turn")) return announce(file(parcel.content.querySelector(".news")));
  if (heard <= shown) return;
  remember(false);
  stage.replaceChildren(parcel.content);
  settle();
}

function listen() {
  const stream = new EventSource(`${page.dataset.stream}?after=${heard}`);
  const connected = (open) => page.classList.toggle("adrift", !open);
  stream.onmessage = hear;
  stream.onopen = () => connected(true);
  stream.onerror = () => {
    connected(false);
    // A browser resumes a dropped stream by itself, but gives up on one that is refused.
    if (stream.readyState === EventSource.CLOSED) setTimeout(listen, 3000);
  };
}

settle();
// htmx wires the page up when it has loaded.
addEventListener("DOMContentLoaded", () => {
  page.classList.add("wired");
  if (turn().dataset.status === "live" || "private" in page.dataset) listen();
});
