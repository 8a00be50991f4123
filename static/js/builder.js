// An answer redraws the choices as they were when it was asked for. If the player has chosen again since,
// it would undo that click, so it is dropped: the request that is queued behind it has the newer choices.

const builder = document.querySelector("#builder");
let changed = false;

builder.addEventListener("change", () => { changed = true; }, { capture: true });
builder.addEventListener("htmx:beforeRequest", () => { changed = false; });
builder.addEventListener("htmx:beforeSwap", ({ detail }) => { detail.shouldSwap &&= !changed; });
