// What a button or a form would send: for doing it, or only for asking its odds.

import { emit, fixedValues } from "./dom.js";

/** `origin` is a button with data-post, or a form that `button` submits. Null if a listener cancels it. */
export function requestOf(origin, button, { weighing = false } = {}) {
  const values = origin === button ? new FormData() : new FormData(origin);
  if (button?.name) values.append(button.name, button.value);
  for (const [name, value] of fixedValues(origin)) values.set(name, value);
  const request = { origin, values, weighing, cancelled: false };
  emit("collect", request);
  const url = origin.dataset.post ?? button?.getAttribute("formaction") ?? origin.getAttribute("action");
  return request.cancelled ? null : { url, values };
}
