// Light or dark: as this browser was told, or else as its system is.
// Not a module, because it must run before the first paint.

{
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = "";

  const apply = () => {
    document.documentElement.dataset.theme = chosen || (system.matches ? "dark" : "light");
    for (const list of document.querySelectorAll("#theme")) list.value = chosen;
  };

  const load = () => {
    try {
      chosen = localStorage.getItem("theme") ?? "";
    } catch {}
    apply();
  };

  document.addEventListener("change", ({ target }) => {
    if (target.id !== "theme") return;
    chosen = target.value;
    apply();
    try {
      localStorage.setItem("theme", chosen);
    } catch {}
  });

  system.addEventListener("change", apply);
  for (const type of ["DOMContentLoaded", "pageshow", "storage"]) addEventListener(type, load);
  load();
}
