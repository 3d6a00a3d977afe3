// Buttons with data-post and forms with data-act, turned into actions.

import { all, emit, isChanged, on, one } from "./dom.js";
import { isWaiting, send } from "./outbox.js";
import { requestOf } from "./requests.js";

const DOUBLE_TAP_MS = 350;
const QUESTION = 428;

let lastTap = null;
for (const type of ["change", "keydown"]) document.addEventListener(type, () => (lastTap = null), true);

async function act(origin, button, event) {
  const trigger = button ?? origin;
  // Steppers are meant to be tapped quickly. Anything else, tapped twice, is meant once.
  const repeats = "repeat" in origin.dataset;
  if (!repeats && lastTap?.trigger === trigger && event.timeStamp - lastTap.time < DOUBLE_TAP_MS) return;
  lastTap = { trigger, time: event.timeStamp };
  const request = requestOf(origin, button);
  if (!request) return;
  const { url, values } = request;
  const signature = `${url}?${new URLSearchParams(values)}`;
  if (!repeats && isWaiting(signature)) return;

  const typed = new Map(all("input, select, textarea", origin).map((control) => [control, control.value]));
  const status = await send(url, values, signature);
  const first = origin.askedFor ?? { origin, typed };
  const question = origin.closest(".question");
  if (status === QUESTION) return pose(first);
  if (status && (status < 300 || (status === 409 && !("asks" in origin.dataset)))) question?.remove();
  if (status >= 400 && origin.matches("form:has(> [data-submit])")) origin.reset();
  if (status >= 200 && status < 300) finish(first);
}

function pose(askedFor) {
  const questions = all("#questions [data-asks]");
  const newest = questions.pop();
  for (const older of questions) older.remove();
  newest.askedFor = askedFor;
  // On a phone the keyboard would cover the buttons for successes.
  if (matchMedia("(pointer: fine)").matches || !one("[role=group]", newest)) one("input:not([type=hidden]), button", newest).focus();
}

/** Empty the form for next time, except for what someone has typed on since. */
function finish({ origin, typed }) {
  if (origin.reset && !("stay" in origin.dataset)) {
    const since = [...typed].filter(([control, value]) => control.value !== value && isChanged(control));
    const kept = since.map(([control, sent]) => [control, control.value.slice(!control.options && control.value.startsWith(sent) ? sent.length : 0)]);
    origin.reset();
    for (const [control, value] of kept) control.value = value;
  }
  for (const text of all(`input[id="${origin.dataset.with}"]`)) text.value = "";
  emit("done", { origin });
}

on("click", "button[data-post]", (button, event) => act(button, button, event));
on("submit", "form[data-act]", (form, event) => {
  event.preventDefault();
  act(form, event.submitter, event);
});

// A box that is usually one line, and takes pasted pages too.
on("keydown", "textarea[data-enter]", (box, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  box.form.requestSubmit();
});
on("change", "select[data-submit]", (select) => select.form.requestSubmit());
on("click", "[data-dismiss]", (button) => button.closest(".toast, .question").remove());
