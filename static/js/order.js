// On a phone the order of play is one line that scrolls. It follows the turn.

import { hear, one } from "./dom.js";

let shown;

hear("painted", () => {
  const acting = one("#order [aria-current]");
  if (acting && acting.id !== shown) acting.parentElement.scrollLeft = acting.offsetLeft - 60;
  shown = acting?.id;
});
