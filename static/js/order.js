// A long order of play scrolls, so that it leaves room for the foes. It follows the turn.

import { hear, one } from "./dom.js";

let shown;

hear("painted", () => {
  const acting = one("#order [aria-current]");
  if (acting && acting.id !== shown) acting.parentElement.scrollTo(acting.offsetLeft - 60, acting.offsetTop - 33);
  shown = acting?.id;
});
