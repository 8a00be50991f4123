// The replay. The server draws each moment; this decides which one is wanted.

import { markLog, scrollToNewest } from "./fight-log.js";

const STEP_MS = 1400;
const MOST_FOLLOWED = 40; // entries kept in the log of a live fight

const player = document.querySelector(".player");
const [moment, slider, speed] = [".moment", "input", "select"].map((part) => player.querySelector(part));
const stops = JSON.parse(player.dataset.stops);
const marks = JSON.parse(document.querySelector(".charts")?.dataset.marks ?? "[]"); // [entry, x on the chart]

let wanted = Number(moment.dataset.number);
let fetching = false;
let timer = null;

const shown = () => Number(moment.dataset.number);
const last = () => Number(slider.max);
const playing = () => player.classList.contains("playing");

function address(base, name, number) {
  const url = new URL(base);
  url.searchParams.delete("at");
  url.searchParams.set(name, number);
  return url;
}

// Drawing

function along(value, from, to) {
  const next = marks.findIndex((mark) => mark[from] >= value);
  if (next <= 0) return marks.at(next)[to];
  const [a, b] = [marks[next - 1], marks[next]];
  return a[to] + ((b[to] - a[to]) * (value - a[from])) / (b[from] - a[from]);
}

function point() {
  slider.value = wanted;
  player.querySelector(".where").textContent = `${wanted} / ${last()}`;
  for (const cursor of document.querySelectorAll(".cursor")) cursor.setAttribute("transform", `translate(${along(wanted, 0, 1)})`);
}

function settle(number) {
  moment.dataset.number = number;
  const log = moment.querySelector(".log");
  markLog(log);
  scrollToNewest(log);
  for (const link of document.querySelectorAll("[data-follows]")) link.href = address(link.href, "at", number);
  for (const button of document.querySelectorAll("[data-link]")) button.dataset.copyText = address(location, "at", number);
}

function levels() {
  return new Map([...moment.querySelectorAll(".bar")].map((bar) => [`${bar.closest(".fighter").dataset.body} ${bar.firstElementChild.textContent}`, bar.querySelector("progress")]));
}

function redraw(number, change) {
  const before = levels();
  change();
  settle(number);
  for (const [key, meter] of levels()) {
    const [from, to] = [before.get(key)?.value, meter.value];
    if (from === undefined || from === to) continue;
    meter.value = from;
    requestAnimationFrame(() => requestAnimationFrame(() => (meter.value = to)));
  }
  const said = moment.querySelectorAll(".entry:last-child :is(h3, .event > p, .remark)");
  player.querySelector(".narrator").textContent = [...said].map((part) => part.textContent).join(" ");
}

// Moving

let remembering = null;

// One request at a time, always for the newest wish, so dragging the slider cannot flood the server.
async function go(number) {
  wanted = Math.min(Math.max(Math.round(number), 1), last());
  point();
  if (fetching) return;
  fetching = true;
  const trouble = player.querySelector(".trouble");
  try {
    while (wanted !== shown()) {
      const asked = wanted;
      const response = await fetch(address(location, "step", asked));
      if (!response.ok) throw new Error(response.statusText);
      const html = await response.text();
      redraw(asked, () => (moment.innerHTML = html));
    }
    trouble.hidden = true;
  } catch {
    trouble.hidden = false;
    wanted = shown();
    point();
    pause();
  }
  fetching = false;
  // Browsers allow only so many changes of address in a short time.
  clearTimeout(remembering);
  remembering = setTimeout(() => history.replaceState(null, "", address(location, "at", shown())), 300);
}

function pause() {
  player.classList.remove("playing");
  clearTimeout(timer);
}

async function play() {
  player.classList.add("playing");
  await go(wanted < last() ? wanted + 1 : 1);
  clearTimeout(timer);
  if (wanted === last()) pause();
  const silent = !moment.querySelector(".entry:last-child").textContent.trim();
  if (playing()) timer = setTimeout(play, silent ? 0 : STEP_MS / speed.value);
}

function jump(number) {
  pause();
  go(number);
}

const MOVES = {
  back: () => wanted - 1,
  on: () => wanted + 1,
  "turn-back": () => stops.findLast((stop) => stop < wanted) ?? 1,
  "turn-on": () => stops.find((stop) => stop > wanted) ?? last(),
};

slider.addEventListener("input", () => jump(Number(slider.value)));

document.addEventListener("click", (event) => {
  const [key, link, plot] = ["[data-go]", "a[data-at]", ".plot"].map((kind) => event.target.closest(kind));
  if (key) jump(MOVES[key.dataset.go]());
  if (event.target.closest("[data-play]")) playing() ? pause() : play();
  if (plot) {
    const { left, width } = plot.getBoundingClientRect();
    jump(along((1000 * (event.clientX - left)) / width, 1, 0));
  }
  if (link && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    jump(Number(link.dataset.at));
    player.scrollIntoView();
  }
});

document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "back", ArrowRight: "on" }[event.key];
  if (!way || event.altKey || event.ctrlKey || event.metaKey || event.target.matches("input, select, textarea")) return;
  jump(MOVES[event.shiftKey ? `turn-${way}` : way]());
});

// A live fight, embedded. The stream brings the cards and the log, so watchers ask the server for nothing.

function hear({ lastEventId, data }) {
  const number = Number(lastEventId);
  const following = !fetching && shown() === last();
  const { content } = Object.assign(document.createElement("template"), { innerHTML: data });
  const [board, news] = [content.querySelector(".board"), content.querySelector(".news").content];
  if (news.querySelector(".event.turn")) stops.push(number);
  slider.max = number;
  if (following) {
    wanted = number;
    redraw(number, () => {
      const log = moment.querySelector(".log");
      log.append(news);
      while (log.children.length > MOST_FOLLOWED) log.firstElementChild.remove();
      if (board) moment.querySelector(".board").replaceWith(board);
    });
  }
  point();
}

function listen() {
  const stream = new EventSource(`${player.dataset.stream}?after=${last()}`);
  stream.onmessage = hear;
  stream.onerror = () => stream.readyState === EventSource.CLOSED && setTimeout(listen, 3000);
}

settle(wanted);
point();
if (player.dataset.stream) listen();
