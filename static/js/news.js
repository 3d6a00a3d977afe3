// A new result, whoever rolled it: spoken once, its dice set tumbling, and on a small screen shown as a notice.

import { all, hear, one, TYPING } from "./dom.js";
import { mention } from "./outbox.js";
import { speak } from "./speech.js";

const LINES = 4; // a title and what fits under it
const MOST_AT_ONCE = 3;
const MOST_TUMBLING = 40;
const TUMBLE = [{ rotate: "-200deg", scale: 0.6 }, { rotate: "15deg", scale: 1.15, offset: 0.7 }, {}];

const entries = () => all("#entries > .entry");
const number = (entry) => Number(entry?.id.slice(1) ?? 0);
const linesOf = (entry) => all(":scope > p:not(.offers, .hint)", entry).slice(0, LINES);

// One's own result comes twice, in the answer and in the journal, and either may be first.
const spoken = new Set();
let seen = number(entries()[0]);

function say(count, entry) {
  if (!spoken.has(count)) speak(linesOf(entry));
  spoken.add(count);
}

/** The faces are final from the first frame, and nothing waits for them to settle. */
function tumble(entry) {
  if (!entry.offsetParent || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const dice = all(":scope > p .die", entry).slice(0, MOST_TUMBLING);
  dice.forEach((die, at) => die.animate(TUMBLE, { duration: 260 + 30 * (at % 5), easing: "ease-out" }));
}

hear("answered", ({ revision }) => {
  const entry = one("#notice .entry");
  if (!entry) return;
  say(revision, entry);
  tumble(entry);
});

hear("painted", () => {
  const fresh = entries().filter((entry) => number(entry) > seen);
  // After a backup is restored, numbers are used again.
  if (number(entries()[0]) < seen) spoken.clear();
  seen = number(entries()[0]);
  for (const entry of fresh.slice(0, MOST_AT_ONCE).reverse()) {
    say(number(entry), entry);
    tumble(entry);
  }
  const busy = document.activeElement.matches(TYPING) || one(".panel[open], .question");
  if (!fresh.length || busy || !one("#mine, #encounter-board, #delve")) return;
  if (mention(seen, linesOf(fresh[0]))) tumble(one("#notice .entry"));
});
