// "Do it anyway" is for one moment. It goes when its reader does something else, or the turn moves on.

import { all, hear, on, one } from "./dom.js";

const turnNow = () => [one("#live").dataset.round, one("#bar")?.dataset.side, one("#order [aria-current]")?.id].join();
const withdraw = () => all("[data-overrules]").forEach((question) => question.remove());

let turn = turnNow();

hear("sent", withdraw);
hear("painted", () => {
  if (turn !== turnNow()) withdraw();
  turn = turnNow();
});
on("change", "[data-pick], [data-pick-all], [data-target]", withdraw);
on("click", ".bar summary", withdraw);
