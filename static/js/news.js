// In a fight on a small screen the journal is out of sight, so its newest entry shows as a notice.

import { all, hear, one } from "./dom.js";
import { mention } from "./outbox.js";

const newest = () => one(":is(#mine, #encounter-board, #delve) #entries .entry");
const number = (entry) => Number(entry?.id.slice(1) ?? 0);
let seen = number(newest());

hear("painted", () => {
  const entry = newest();
  if (number(entry) <= seen) return;
  seen = number(entry);
  const typing = document.activeElement.matches("textarea, input:not([type=checkbox], [type=radio])");
  if (!typing && !one(".panel[open], .question")) mention(seen, all(":scope > p", entry).slice(0, 3));
});
