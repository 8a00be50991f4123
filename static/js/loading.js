// A page shows before its other scripts have run. A click meanwhile would be lost, or would skip a confirmation.
{
  const page = document.documentElement.classList;
  page.add("loading");
  addEventListener("submit", (event) => page.contains("loading") && event.preventDefault());
  addEventListener("DOMContentLoaded", () => page.remove("loading"));
}
