// What a form offers to save typing: buttons that fill a field, and a tick that the first real choice replaces.

import { all, on } from "./dom.js";

const chosenIn = new WeakSet();

on("click", "[data-fills]", (button) => (document.getElementById(button.dataset.fills).value = button.value));
on("change", "[data-suggests] input", (ticked) => {
  if (chosenIn.has(ticked.form)) return;
  chosenIn.add(ticked.form);
  for (const box of all("input", ticked.closest("[data-suggests]"))) box.checked = box === ticked;
});
on("reset", "form", (form) => chosenIn.delete(form));
