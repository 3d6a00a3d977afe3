// One key for one control: whatever carries that key in data-key.

import { all, emit, isChanged, one, TYPING } from "./dom.js";
import { revert } from "./fields.js";
import { closePanels } from "./panels.js";

function escape(focused) {
  const question = one("#questions [data-asks]");
  const error = one("#notice .error");
  if (question) question.remove();
  else if (focused.matches("input[data-save]") && isChanged(focused)) revert(focused);
  else if (closePanels()) return;
  else if (focused.matches(TYPING)) focused.blur();
  else if (!error) emit("escape");
  error?.remove();
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return escape(event.target);
  if (event.target.matches(TYPING) || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const control = all("[data-key]").find((one) => one.dataset.key === event.key.toLowerCase());
  if (!control) return;
  event.preventDefault();
  if (control.matches(TYPING)) control.focus();
  else control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 0 }));
});
