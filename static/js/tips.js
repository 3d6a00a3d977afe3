// A number explains itself in its title. A finger cannot hover, so a tap shows it too.

import { one } from "./dom.js";

const tip = one("#tip");

document.addEventListener("click", ({ target }) => {
  const number = target.closest(".why");
  tip.hidden = !number;
  if (!number) return;
  tip.textContent = number.title;
  const box = number.getBoundingClientRect();
  tip.style.left = "0";
  tip.style.left = `${Math.max(4, Math.min(box.left, innerWidth - tip.offsetWidth - 8))}px`;
  tip.style.top = `${box.top + scrollY - tip.offsetHeight - 4}px`;
});
