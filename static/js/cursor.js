// The arrow keys, which go from one combatant's box to the next. Tab would stop at every button between.

import { all, one } from "./dom.js";

const STEPS = { ArrowUp: -1, ArrowDown: 1 };
const SIDES = { ArrowLeft: "#roster", ArrowRight: "#foes" };

/** Round and round. From outside the boxes, down is the first and up the last. */
function beside(box, step) {
  const boxes = all(":is(#roster, #foes) [data-pick]");
  const at = boxes.indexOf(box);
  return boxes.at(at < 0 ? Math.min(step, 0) : (at + step) % boxes.length);
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!target.matches("body, [data-pick], [data-pick-all], .deeds > button") || !one("#roster")) return;
  const next = key in SIDES ? one(`${SIDES[key]} [data-pick]`) : key in STEPS && beside(target, STEPS[key]);
  if (!next) return;
  event.preventDefault();
  next.focus();
});
