// What every page shares: toasts, local times, copying, confirming, and what to say when a request fails.

export function toast(text, tone = "info") {
  const shelf = document.querySelector(".toasts");
  if (!shelf || [...shelf.children].some((shown) => shown.textContent === text)) return;
  const note = Object.assign(document.createElement("p"), { className: `toast ${tone}`, textContent: text });
  shelf.append(note);
  setTimeout(() => note.remove(), 4000 + 50 * text.length);
}

// Times

const FORMATS = {
  full: new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" }),
  date: new Intl.DateTimeFormat([], { dateStyle: "medium" }),
};
const RELATIVE = new Intl.RelativeTimeFormat("en");

function relative(moment) {
  const minutes = (moment - Date.now()) / 60000;
  const far = Math.abs(minutes);
  if (far < 1) return minutes > 0 ? "in under a minute" : "just now";
  if (far < 90) return RELATIVE.format(Math.round(minutes), "minute");
  if (far < 48 * 60) return RELATIVE.format(Math.round(minutes / 60), "hour");
  return far < 30 * 1440 ? RELATIVE.format(Math.round(minutes / 1440), "day") : FORMATS.date.format(moment);
}

export function localTimes() {
  for (const time of document.querySelectorAll("time[data-style]")) {
    const moment = new Date(time.dateTime);
    const text = FORMATS[time.dataset.style]?.format(moment) ?? relative(moment);
    if (time.textContent !== text) time.textContent = text;
    time.title = FORMATS.full.format(moment);
  }
}

localTimes();
setInterval(localTimes, 30000);
new MutationObserver(localTimes).observe(document.body, { childList: true, subtree: true });

// Clicks

async function copy(button) {
  const { copy: selector, copyText, copyUrl } = button.dataset;
  const source = selector && document.querySelector(selector);
  try {
    let text = copyText ?? source?.value ?? source?.textContent;
    if (copyUrl) {
      const response = await fetch(copyUrl);
      if (!response.ok) return toast("That could not be fetched. Try again.", "bad");
      text = await response.text();
    }
    await navigator.clipboard.writeText(text);
    toast("Copied.", "good");
  } catch {
    // Browsers offer no clipboard over plain HTTP.
    if (copyUrl) return location.assign(copyUrl);
    if (!source) return prompt("Copy this:", copyText);
    source.select ? source.select() : getSelection().selectAllChildren(source);
    toast("It is selected: copy it with your keyboard or a long press.");
  }
}

function switchTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = system === "dark" ? "light" : "dark";
  localStorage.theme = root.dataset.theme = root.dataset.theme === other ? "auto" : other;
}

document.addEventListener("click", ({ target }) => {
  const copier = target.closest("[data-copy], [data-copy-text], [data-copy-url]");
  if (copier) copy(copier);
  if (target.closest("[data-switch-theme]")) switchTheme();
  if (target.closest("[data-print]")) print();
  if (target.closest("[data-back]")) history.back();
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".menu[open] summary")?.click();
});

// Asking first, and sending once

function ask(question, proceed) {
  const dialog = document.querySelector("#confirm");
  dialog.querySelector("p").textContent = question;
  dialog.returnValue = "";
  dialog.onclose = () => dialog.returnValue === "yes" && proceed();
  dialog.showModal();
}

document.addEventListener("htmx:confirm", (event) => {
  if (!event.detail.question) return;
  event.preventDefault();
  ask(event.detail.question, () => event.detail.issueRequest(true));
});

let confirmed = null;

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const applies = !form.dataset.confirmIf || form.querySelector(form.dataset.confirmIf);
  const question = submitter?.dataset.confirm ?? (applies && form.dataset.confirm);
  if (form.classList.contains("sending")) {
    event.preventDefault();
  } else if (question && confirmed !== form) {
    event.preventDefault();
    ask(question, () => {
      confirmed = form;
      form.requestSubmit(submitter);
      confirmed = null;
    });
  } else {
    form.classList.add("sending");
    // A download, or the Back button, leaves this page in use.
    setTimeout(() => form.classList.remove("sending"), 4000);
  }
});

// A page that waits for news asks again when its reader comes back to it, and each minute that they leave it alone.

function freshen() {
  const part = document.querySelector("[data-keep-fresh]");
  if (part && !document.hidden && navigator.onLine && !part.querySelector(":focus-visible")) htmx.trigger(part, "stale");
}

document.addEventListener("visibilitychange", freshen);
setInterval(freshen, 60000);

// Failures

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const explained = xhr.status < 500 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const stale = xhr.status < 500 && "This page is out of date. Reload it and try again.";
  toast(explained ? xhr.responseText : stale || "The server had a problem. Try again in a moment.", "bad");
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => {
    if (!target.matches("[data-keep-fresh]")) toast("The server did not answer. Check your connection and try again.", "bad");
  });
}

document.addEventListener("toast", ({ detail }) => toast(detail.text, detail.tone));

for (const change of ["online", "offline"]) {
  addEventListener(change, () => document.querySelector(".offline")?.toggleAttribute("hidden", navigator.onLine));
}

// A form that comes back refused opens at its fault, which on a phone may be far down the page.
document.querySelector('main .callout[role="alert"]:not([hidden])')?.scrollIntoView({ block: "center" });
document.querySelector('main [aria-invalid="true"]')?.focus();
