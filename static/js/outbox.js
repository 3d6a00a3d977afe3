// Actions on their way to the server: sent in order, kept until answered, and never done twice.

import { ask, emit, hear, on, one, recall, remember, TYPING } from "./dom.js";
import { holdStill, moveTo, refresh } from "./live.js";

const overlay = one("#overlay");
const notice = one("#notice");
const STORE = `outbox-${overlay.dataset.seat}`;
const SLOW_MS = 3000;
const UNANSWERED = [0, 502, 503, 504];
const unsent = one("#unsent");
const NO_ANSWER = one("span", unsent).textContent;

const queue = recall(STORE) ?? [];
let sending = false;
let lastOwn = 0;
let retry, fade;

// crypto.randomUUID needs HTTPS, which a table's own network does not have.
const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("-");
const csrfToken = () => document.cookie.match(/(?:^|; )retinue_csrf=([^;]+)/)?.[1] ?? overlay.dataset.csrf;

export const isSending = () => queue.length > 0;
export const isWaiting = (signature) => queue.some((action) => action.signature === signature);

/** Resolves to the answer's status, or to 0 if the action was discarded. */
export function send(url, values, signature = "") {
  return new Promise((answered) => {
    queue.push({ url, values: [...values], signature, key: newKey(), answered });
    remember(STORE, queue);
    emit("sent");
    resume();
  });
}

export async function resume() {
  if (sending || !queue.length) return;
  clearTimeout(retry);
  sending = true;
  const action = queue[0];
  const values = new FormData();
  for (const [name, value] of action.values) values.append(name, value);
  const headers = { "X-CSRFToken": csrfToken(), "Idempotency-Key": action.key };
  const slow = setTimeout(() => (unsent.hidden = false), SLOW_MS);
  holdStill(SLOW_MS);
  const xhr = await ask("POST", action.url, { source: notice, target: notice, swap: "innerHTML", values, headers });
  clearTimeout(slow);
  sending = false;
  const leaves = xhr.status && xhr.getResponseHeader("HX-Redirect") && !xhr.stays;
  holdStill(leaves ? SLOW_MS : 0);
  const unanswered = UNANSWERED.includes(xhr.status) && queue[0] === action;
  // The server may have said why it cannot save. The same key makes trying again safe either way.
  const why = unanswered && xhr.status && xhr.getResponseHeader("Retinue-Answer") && xhr.responseText;
  one("span", unsent).textContent = why ? `${why} What you did is kept here and will be sent again.` : NO_ANSWER;
  unsent.hidden = !unanswered;
  emit("returned", { unanswered, settled: xhr.status >= 200 && xhr.status < 300 && !leaves });
  if (unanswered) {
    retry = setTimeout(resume, 2000);
    return;
  }
  if (queue[0] === action) queue.shift();
  remember(STORE, queue);
  if (xhr.status) report(xhr);
  action.answered?.(xhr.status);
  resume();
}

function report(xhr) {
  clearTimeout(fade);
  if (!xhr.getResponseHeader("Retinue-Answer")) {
    complain(`The server could not do that (error ${xhr.status}). Unless the journal shows it, try again.`);
  } else if (xhr.status === 413) {
    complain(xhr.responseText);
  } else if (xhr.status < 300) {
    if (!xhr.responseText) notice.replaceChildren();
    fadeSoon();
    lastOwn = Number(xhr.getResponseHeader("Retinue-Revision"));
    emit("answered", { revision: lastOwn });
    refresh(lastOwn, { own: true });
  } else if (xhr.getResponseHeader("HX-Retarget")) {
    notice.replaceChildren();
  } else if (xhr.status === 404) {
    refresh(0, { force: true }); // which finds out if it is the seat that has gone
  }
}

/** Show lines of someone else's entry, unless something of this tab's own is showing. Returns whether it did. */
export function mention(number, lines) {
  if (sending || number <= lastOwn || one(".error", notice)) return false;
  notice.innerHTML = '<div class="toast done"><div class="entry"></div></div>';
  one(".entry", notice).append(...lines.map((line) => line.cloneNode(true)));
  fadeSoon();
  return true;
}

function fadeSoon() {
  clearTimeout(fade);
  fade = setTimeout(() => notice.replaceChildren(), 5000);
}

export function complain(words) {
  clearTimeout(fade);
  notice.innerHTML = '<div class="toast error" role="alert"><span></span> <button data-dismiss aria-label="Dismiss">×</button></div>';
  one("span", notice).textContent = words;
}

// Loading a page loses the keys pressed meanwhile, so one that can draw the new address does.
notice.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr } = event.detail;
  const onward = xhr.getResponseHeader("HX-Redirect");
  const drawn = one("[data-draws]")?.dataset.draws;
  xhr.stays = drawn && onward?.startsWith(drawn);
  if (!xhr.stays) return;
  event.preventDefault();
  if (!document.activeElement.matches(TYPING)) document.activeElement.blur();
  moveTo(onward);
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.requestConfig.elt !== notice) return;
  detail.shouldSwap = ![204, ...UNANSWERED].includes(detail.xhr.status) && Boolean(detail.xhr.getResponseHeader("Retinue-Answer"));
  detail.isError = false;
});

on("click", "#discard", () => {
  for (const action of queue.splice(0)) action.answered?.(0);
  remember(STORE, queue);
  unsent.hidden = true;
});

hear("online", resume);
