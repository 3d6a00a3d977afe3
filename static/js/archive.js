// An archived campaign refuses all but housekeeping, so its other controls are switched off.

import { all, hear, one } from "./dom.js";

const PLAY = "[data-post], form:is([data-act], [method=post]) :is(button:not([data-opens]), select, textarea, input:not([type=radio]))";

hear("painted", () => {
  if (!one("#live[data-archived]")) return;
  const controls = all(PLAY, one("#live")).filter((control) => !control.closest("[data-housekeeping]"));
  for (const control of [...controls, ...all("[data-save]")]) control.disabled = true;
});
