export const one = (selector, within = document) => within.querySelector(selector);
export const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Listen on the document, so that it holds for whatever a refresh brings in. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export const emit = (name, detail) => document.dispatchEvent(new CustomEvent(`retinue:${name}`, { detail }));
export const hear = (name, handle) => document.addEventListener(`retinue:${name}`, (event) => handle(event.detail));

/** A screen reader says an output again whenever it is written, even with the same words. */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Where a key or a paste is somebody's typing. */
export const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";

/** The values that a control's own attributes add to its action. */
export function fixedValues({ dataset }) {
  const other = document.getElementById(dataset.with);
  const fixed = ["who", "whom", "pool", "like"].filter((name) => dataset[name]).map((name) => [name, dataset[name]]);
  return other ? [...fixed, [dataset.as, other.value]] : fixed;
}

/** The revision at which all but the journal was last drawn. */
export const drawnAt = () => one("#live").dataset.drawn ?? one("#live").dataset.revision;

/** What the server last put in a control. */
export function given(control) {
  if (!control.options) return control.defaultValue;
  return ([...control.options].find((option) => option.defaultSelected) ?? control.options[0])?.value ?? "";
}

/** Whether someone has changed a control since. */
export function isChanged(control) {
  if (!control.matches?.("input, select, textarea")) return false;
  if (["checkbox", "radio"].includes(control.type)) return control.checked !== control.defaultChecked;
  return control.value !== given(control);
}

/** This tab's own storage, which a browser may refuse. */
export function remember(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value));
  } catch {}
}

export function recall(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key));
  } catch {
    return null;
  }
}

/** An htmx request that resolves to its XMLHttpRequest. Status 0 means that nothing came back. */
export async function ask(verb, url, options) {
  let xhr = { status: 0 };
  const note = (event) => (xhr = event.detail.xhr);
  options.source.addEventListener("htmx:beforeRequest", note, { once: true });
  await htmx.ajax(verb, url, options).catch(() => {});
  return xhr;
}
