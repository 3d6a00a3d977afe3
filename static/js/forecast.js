// The referee's forecasts. Each is fetched only while it is open and in view, once play has paused.

import { all, drawnAt, hear, on, one, recall, remember } from "./dom.js";

const PAUSE_MS = 1000;
const PAUSE_IN_FIGHT_MS = 4000;
const RETRY_MS = 500;
const NOT_READY = 204;
// However quickly the fight moves, the server rests this many times as long as it last worked.
const REST = 3;
const MOST_REST_MS = 15000;

const shown = new WeakMap();
const met = new WeakSet();
const watcher = new IntersectionObserver(() => later(0));
let waiting, revision, subject;
let notBefore = 0;
let asking = false;
let eager = true;

const outlookOf = (panel) => one(".outlook", panel);
const addressOf = (panel) => panel.dataset.forecast + (one("select", panel) ? `?group=${one("select", panel).value}` : "");
const stateOf = (panel) => `${revision} ${addressOf(panel)}`;
const isStale = (panel) => shown.get(outlookOf(panel)) !== stateOf(panel);

function isInView(panel) {
  const [box, pane] = [outlookOf(panel), panel.closest(".scroll")].map((element) => element.getBoundingClientRect());
  return panel.open && !document.hidden && box.top < Math.min(innerHeight, pane.bottom) && box.bottom > Math.max(0, pane.top);
}

const isDue = (panel) => isStale(panel) && isInView(panel);

function dim() {
  for (const panel of all("[data-forecast]")) {
    outlookOf(panel).setAttribute("aria-busy", isStale(panel));
    // Set adds or removes a difference, which is right only for the numbers that it was drawn for.
    for (const button of all("button", outlookOf(panel))) button.disabled = isStale(panel);
  }
}

function later(pause) {
  notBefore = Math.max(notBefore, performance.now() + pause);
  clearTimeout(waiting);
  waiting = setTimeout(update, notBefore - performance.now());
  dim();
}

/** For what the referee has just asked to see. */
function atOnce() {
  notBefore = 0;
  later(0);
}

async function update() {
  const panel = all("[data-forecast]").findLast(isDue);
  if (asking || !panel) return;
  const [state, began] = [stateOf(panel), performance.now()];
  const isWanted = () => panel.isConnected && state === stateOf(panel) && isInView(panel);
  asking = true;
  let answer = await read(panel);
  while (answer.status === NOT_READY) {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (!isWanted()) break;
    answer = await read(panel);
  }
  asking = false;
  if (answer.status !== NOT_READY && state === stateOf(panel)) {
    const html = answer.status === 200 ? answer.html : '<p class="hint">The forecast did not load. Close it and open it to try again.</p>';
    Idiomorph.morph(outlookOf(panel), html, { morphStyle: "innerHTML" });
    shown.set(outlookOf(panel), state);
  }
  const others = all("[data-forecast]").some((other) => other !== panel && isDue(other));
  later(others && !isStale(panel) ? 0 : Math.min(REST * (performance.now() - began), MOST_REST_MS));
}

const read = (panel) =>
  fetch(addressOf(panel), { priority: "low", redirect: "error" })
    .then(async (response) => ({ status: response.status, html: await response.text() }))
    .catch(() => ({ status: 0 }));

hear("painted", () => {
  const before = revision;
  revision = drawnAt();
  for (const panel of all("[data-forecast]").filter((found) => !met.has(found))) {
    met.add(panel);
    // On a phone it would push the party a screen further down.
    panel.open = recall(panel.id) ?? ("unfolds" in panel.dataset && matchMedia("(min-width: 900px)").matches);
    watcher.observe(outlookOf(panel));
  }
  const was = subject;
  subject = one("[data-forecast]")?.dataset.forecast;
  if (was !== subject) for (const panel of all("[data-forecast]")) outlookOf(panel).replaceChildren();
  else if (before === revision) return;
  if (eager || was !== subject) atOnce();
  else later(one("#bar[data-fight]") ? PAUSE_IN_FIGHT_MS : PAUSE_MS);
  eager = false;
});

on("click", "[data-forecast] > summary", ({ parentElement: panel }) => {
  remember(panel.id, !panel.open);
  shown.delete(outlookOf(panel));
  atOnce();
  if (!panel.open) requestAnimationFrame(() => panel.scrollIntoView({ block: "nearest" }));
});
on("change", "[data-forecast] select", atOnce);
hear("done", ({ origin }) => {
  const panel = origin.closest("[data-forecast]");
  if (!panel) return;
  // The page may be refreshed before or after this is heard.
  eager = !isStale(panel);
  shown.delete(outlookOf(panel));
  if (eager) dim();
  else atOnce();
});
hear("online", () => {
  for (const panel of all("[data-forecast]")) shown.delete(outlookOf(panel));
  atOnce();
});
document.addEventListener("visibilitychange", () => later(0));
