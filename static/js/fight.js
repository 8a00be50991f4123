// The fight page. Moves and the stream both deliver a stage; this files its news in the log, once and in order.

import { dressCards, readCards } from "./fight-cards.js";
import { lastTurn, markLog, scrollToNewest } from "./fight-log.js";
import { follow } from "./fight-stream.js";

const page = document.querySelector(".fight");
const [stage, log, trouble, announcer] = ["#stage", "#log", "#trouble", "#announcer"].map((id) => page.querySelector(id));
const title = document.title;
const turn = () => stage.querySelector("#turn");
const { seats } = turn().dataset;

let shown = Number(turn().dataset.number); // the last entry that the stage is true for
let logged = shown; // the last entry in the log
let heard = shown; // the last entry that the stream has told of
let posting = false;
let overtaken = false; // whether something was posted since the last refresh set out
let before = {};
let overdue = null;

// The log

const atNewest = () => log.scrollHeight - log.scrollTop - log.clientHeight < 80;

function file(news, following = atNewest()) {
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

function remember(mine) {
  before = {
    mine,
    // Judged now, since a new stage can change the log's height.
    following: mine || atNewest(),
    status: stage.querySelector("#status").textContent,
    cards: readCards(),
    focus: stage.contains(document.activeElement) || (mine && document.activeElement === document.body),
  };
}

function settle() {
  // The title and the tools outside the stage depend on who is in the fight.
  if (turn().dataset.seats !== seats) return location.reload();
  const status = stage.querySelector("#status");
  const said = file(stage.querySelector(".news"), before.following);
  shown = logged;
  const passed = before.status && before.status !== status.textContent;
  announce(passed ? [...said, `${status.textContent}.`] : said);
  stage.querySelector(".latest")?.replaceChildren(before.mine ? said.join(" ") : "");
  const recap = Object.assign(document.createElement("a"), { className: "recap", href: "#log", textContent: lastTurn(log) });
  if (recap.textContent && (passed || !before.mine)) stage.querySelector("#turn > .mine")?.after(recap);
  const [only, ...others] = stage.querySelectorAll(".option");
  if (only && !others.length) only.open = true;
  dressCards(before.cards);
  if (before.mine) stage.querySelector("#faces")?.focus();
  if (before.focus && !stage.contains(document.activeElement)) status.focus({ preventScroll: true });
  if (before.mine && !inView(status) && (passed || !document.activeElement.matches(".move, #faces"))) showTheMove();
  document.title = stage.querySelector("header.mine") ? `Your move! ${title}` : title;
  clearTimeout(overdue);
  // Those who wait ask again until the server agrees that the time is up, since the reader's clock may be fast.
  const left = new Date(stage.querySelector("#deadline time")?.dateTime) - Date.now();
  if (left < 2 ** 30 && !stage.querySelector(".mine, #late")) overdue = setTimeout(refresh, Math.max(left, 0) + 3000);
}

function inView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}

// A duel's cards fit on a phone above the turn. A team's do not.
function showTheMove() {
  (stage.querySelector(".duel") ?? turn()).scrollIntoView();
}

function refresh() {
  if (!posting) htmx.trigger("#refresher", "refresh");
}

function catchUp() {
  if (heard > shown) refresh();
}

// Requests

const forStage = ({ requestConfig }) => requestConfig?.target === stage;
const isPost = ({ requestConfig }) => requestConfig.verb === "post";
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
  posting = overtaken = isPost(detail);
  if (posting) trouble.replaceChildren();
});

page.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = event;
  if (detail.target !== stage) return;
  if (overtaken && !isPost(detail)) return event.preventDefault();
  remember(isPost(detail) && detail.requestConfig.elt.id !== "say");
});

page.addEventListener("htmx:afterSwap", ({ target: swapped }) => {
  if (swapped === stage) settle();
});

page.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!forStage(detail)) return;
  if (isPost(detail)) posting = false;
  if (detail.xhr.status === 200 && detail.elt.id === "say") roleplay.value = sessionStorage[draft] = "";
  setTimeout(catchUp, detail.xhr.status === 200 ? 0 : 2000);
});

// The answer to a first click can arrive before the second, which would then land on the next screen's button.
stage.addEventListener("click", (event) => event.detail > 1 && event.target.closest("#moves button") && event.preventDefault());

stage.addEventListener("change", ({ target: field }) => {
  if (field.type === "checkbox") ticked.push(field);
});

stage.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  const field = event.target.matches(".option input, #faces");
  // A key that is held down would play one move after another.
  if (field || event.repeat) event.preventDefault();
  if (field && !event.repeat) event.target.closest(".option, form").querySelector("button").click();
});

// A long post outlives a reload.
const roleplay = page.querySelector("#roleplay");
const draft = `draft ${location.pathname}`;
if (roleplay) {
  roleplay.value ||= sessionStorage[draft] ?? "";
  roleplay.oninput = () => (sessionStorage[draft] = roleplay.value);
}

const wordy = page.querySelector("#wordy");
if (wordy) {
  wordy.checked = localStorage.wordy === "true";
  wordy.onchange = () => (localStorage.wordy = wordy.checked);
}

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

settle();
// On a phone, a player who comes to make a move starts with that move in view.
if (!scrollY && stage.querySelector(".mine")?.getBoundingClientRect().top > innerHeight * 0.4) showTheMove();
// htmx wires the page up when it has loaded.
addEventListener("DOMContentLoaded", () => {
  if (turn().dataset.status !== "live" && !("private" in page.dataset)) return;
  follow(() => `${page.dataset.stream}?after=${heard}`, hear, (open) => page.classList.toggle("adrift", !open));
});
