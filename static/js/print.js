// The Print button, and the buttons that tick a part of the party.

import { all, on } from "./dom.js";

on("click", "[data-print]", () => print());

on("click", "[data-ticks]", ({ dataset }) => {
  for (const box of all("[data-among]")) box.checked = box.dataset.among.split(" ").includes(dataset.ticks);
});
