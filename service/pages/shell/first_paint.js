// Sets light or dark before anything is drawn. It is not a module, because modules run after the first paint.
document.documentElement.dataset.theme = (() => {
  try {
    const chosen = localStorage.getItem("paipu.theme");
    if (chosen === "light" || chosen === "dark") return chosen;
  } catch {
    // Storage is switched off, so the system's choice holds.
  }
  return matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
})();
