// Marks what later entries did to earlier ones. The log's HTML never changes once it is sent.

export function markLog(log) {
  const entries = [...log.querySelectorAll(".entry")];
  const hidden = new Set();
  let stands = Infinity;
  for (const entry of entries.reverse()) {
    const { kind, number, refersTo } = entry.dataset;
    const undone = Number(number) > stands;
    entry.classList.toggle("undone", undone && kind !== "remark");
    if (kind === "rewind" && !undone) stands = Number(refersTo);
    if (kind === "hiding") hidden.add(refersTo);
    const text = hidden.has(number) && entry.querySelector(".remark p");
    if (text) Object.assign(text, { textContent: "This text was removed.", className: "muted" });
  }
}

// What came of the turn before this one, and what has been said since it began. Its attacks are shown as incoming.
export function lastTurn(log) {
  const lines = [...log.querySelectorAll(".entry:not(.undone) > :is(.event, .remark)")];
  const [from = 0, to] = lines.flatMap((line, place) => (line.matches(".turn") ? [place] : [])).slice(-2);
  const said = lines.slice(from).filter((line) => line.matches(".remark"));
  const done = lines.slice(from, to ?? from).filter((line) => line.matches(".event:not(.turn, .attack)"));
  return [...said, ...done].map((line) => [...line.querySelectorAll(":scope > :is(cite, p)")].map((part) => part.textContent).join(": ")).join(" ");
}

export function scrollToNewest(log) {
  log.scrollTop = log.scrollHeight;
}

const log = document.querySelector("#log");
markLog(log);
scrollToNewest(log);
document.fonts.ready.then(() => scrollToNewest(log));
log.addEventListener("htmx:afterSettle", () => markLog(log));
