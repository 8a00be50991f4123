// Runs before the first paint, so a chosen theme never flashes. The admin reads the same key.
try {
  document.documentElement.dataset.theme = localStorage.theme ?? "auto";
} catch {
  // Storage is off limits in some embedded frames, and the system's theme will do there.
}
