// Imports nothing, so that it still runs when the rest of the page does not arrive.
document.getElementById("program")?.addEventListener("error", () => {
  const notice = document.getElementById("loading");
  if (notice) notice.textContent = "The page did not load. Reload it to try again.";
});
