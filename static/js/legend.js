// The list of keys, read from the page's own controls so that it is always true of this page.

import { all, hear, on, one } from "./dom.js";

const make = (tag, ...within) => {
  const element = document.createElement(tag);
  element.append(...within);
  return element;
};

function nameOf(control) {
  const given = control.dataset.does ?? control.ariaLabel;
  if (given) return given;
  const label = (control.labels?.[0] ?? control).cloneNode(true);
  for (const extra of all("kbd, small, textarea, .muted, .tag, .narrow-only, [data-keep]", label)) extra.remove();
  return ("pickAll" in control.dataset ? "Choose " : "") + label.textContent.trim();
}

const isInUse = (control) => !control.closest(":disabled, [inert]") && (control.closest(".panel") ?? control).getClientRects().length;
const isOffered = (control) => !control.closest("[data-archived]") || isInUse(control);

function list() {
  const keyed = new Map();
  // Where two controls have one key, the first gets it.
  for (const control of all("[data-key]").filter(isOffered)) if (!keyed.has(control.dataset.key)) keyed.set(control.dataset.key, control);
  const rows = [...keyed].map(([key, control]) => {
    const row = make("div", make("dt", make("kbd", key.toUpperCase())), make("dd", nameOf(control), " ", make("small", control.title)));
    return ["pickAll" in control.dataset ? 0 : control.closest("#top") ? 2 : 1, row];
  });
  // Choosing comes first, and the header last.
  one("#legend").replaceChildren(...rows.sort(([a], [b]) => a - b).map(([, row]) => row));
}

on("click", "#keys > summary", list);
hear("painted", () => one("#keys[open]") && list());
