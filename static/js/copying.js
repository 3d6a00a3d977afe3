// Copy buttons. Plain HTTP has no clipboard API, but a selection can still be copied.

import { on } from "./dom.js";

on("click", "[data-copies]", (button) => {
  const field = document.getElementById(button.dataset.copies);
  field.focus();
  field.setSelectionRange(0, field.value.length);
  button.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
  setTimeout(() => (button.textContent = "Copy"), 2000);
});
