// The marching order, by dragging or with the arrow keys. The server decides where everyone ends up.

import { all, hear, on, one } from "./dom.js";
import { send } from "./outbox.js";

const STEPS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };
const SLACK_PX = 6;

let drag = null;
let dropped = false;
let stepping = null;

const march = (values) => send(one("#marching").dataset.march, Object.entries(values));

on("keydown", ".marcher[data-mine]", (marcher, event) => {
  if (!STEPS[event.key]) return;
  event.preventDefault();
  stepping = marcher.id;
  march({ whom: marcher.id, step: STEPS[event.key] });
});

// Moving an element to another rank can cost it the focus.
hear("painted", () => {
  if (stepping && document.activeElement === document.body) one(`#pick-${stepping}`)?.focus();
});
on("focusin", ":not(.marcher > input)", () => (stepping = null));

/** The rank under the pointer, and whom the dragged one would go ahead of. */
function landing({ clientX: x, clientY: y }) {
  const file = document.elementFromPoint(x, y)?.closest(".file");
  const others = file ? all(".marcher", file).filter((other) => other.id !== drag.key) : [];
  const before = others.find((other) => {
    const box = other.getBoundingClientRect();
    return y < box.top || (y <= box.bottom && x < box.left + box.width / 2);
  });
  return { file, before };
}

function mark({ file, before } = {}) {
  for (const marked of all(".landing")) marked.classList.remove("landing");
  for (const element of [file, before]) element?.classList.add("landing");
}

function release() {
  drag?.ghost?.remove();
  drag = null;
  mark();
}

// A finger drags only by the grip, so that the page can still be scrolled.
on("pointerdown", ".marcher[data-mine]", (marcher, event) => {
  [dropped, stepping] = [false, null];
  if (event.button || (event.pointerType !== "mouse" && !event.target.matches(".grip"))) return;
  drag = { key: marcher.id, name: marcher.dataset.one, x: event.clientX, y: event.clientY };
});

document.addEventListener("pointermove", (event) => {
  if (!drag || (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLACK_PX)) return;
  drag.ghost ??= document.body.appendChild(Object.assign(document.createElement("div"), { className: "ghost", textContent: drag.name }));
  drag.ghost.style.translate = `${event.clientX}px ${event.clientY}px`;
  mark(landing(event));
});

document.addEventListener("pointerup", (event) => {
  if (drag?.ghost) {
    const { file, before } = landing(event);
    if (file) march({ whom: drag.key, rank: file.dataset.rank, before: before?.id ?? "" });
    dropped = true;
    setTimeout(() => (dropped = false));
  }
  release();
});
document.addEventListener("pointercancel", release);

// The click that ends a drag must not also choose someone.
on("click", ".marcher", (marcher, event) => dropped && event.preventDefault());
