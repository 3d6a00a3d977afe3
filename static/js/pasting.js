// Text pasted anywhere on the page goes to its box with data-pastes, as if that had been chosen first.

import { one, TYPING } from "./dom.js";

document.addEventListener("paste", (event) => {
  const box = one("[data-pastes]");
  if (!box || event.target.closest?.(TYPING)) return;
  event.preventDefault();
  box.focus();
  box.setRangeText(event.clipboardData.getData("text/plain"), 0, box.value.length, "end");
  box.dispatchEvent(new Event("input", { bubbles: true }));
});
