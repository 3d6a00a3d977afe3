// Controls with data-save, each of which saves itself alone.

import { fixedValues, given, isChanged, on, one } from "./dom.js";
import { refresh } from "./live.js";
import { send } from "./outbox.js";

const ASKED = [409, 428];

const post = (control, values) => send(control.dataset.save, [...Object.entries(values), ...fixedValues(control)]);

async function saveSwitch(box) {
  const wanted = box.checked;
  const status = await post(box, { field: box.name, value: wanted ? "1" : "" });
  if (status >= 200 && status < 300) box.defaultChecked = wanted;
  else box.checked = box.defaultChecked;
}

async function save(control) {
  if (control.type === "checkbox") return saveSwitch(control);
  const value = control.value;
  const was = control.sent ?? given(control);
  if (value === was) return control.removeAttribute("aria-invalid");
  control.sent = value;
  const status = await post(control, { field: control.name, value, was });
  if (control.sent === value) delete control.sent;
  // Refused text stays, marked, for its author to mend. If there is a question, that now holds it.
  if (status >= 200 && status < 300) settle(control, value);
  else if (ASKED.includes(status) || control.options) revert(control);
  else control.setAttribute("aria-invalid", "true");
  if (status === 204) refresh(0, { force: true });
}

function settle(control, value) {
  const now = control.value;
  control.removeAttribute("aria-invalid");
  if (control.options) for (const option of control.options) option.defaultSelected = option.value === value;
  else control.defaultValue = value;
  if (control.value !== now) control.value = now;
}

export function revert(control) {
  control.value = given(control);
  control.removeAttribute("aria-invalid");
  refresh(0, { force: true });
}

on("change", "[data-save]", save);
on("focusin", "[data-select]", (control) => control.select());

// A phone that is locked in mid-sentence sends no change event.
function saveFocused() {
  const control = one("[data-save]:focus");
  if (control && isChanged(control)) save(control);
}
document.addEventListener("visibilitychange", () => document.hidden && saveFocused());
addEventListener("pagehide", saveFocused);
