// The odds of what a button would do, asked with the very values that it would send.
//   .chance      in a button: its chance in brief
//   [data-odds]  a line, with detail on demand, for the buttons that its selector names

import { all, drawnAt, hear, on, one, write } from "./dom.js";
import { requestOf } from "./requests.js";

const PAUSE_MS = 120;
const MOST_ROLLS = 24;
const IRRELEVANT = ["real", "secret", "remark", "topic", "name", "mode"];
const here = one("#live").dataset.stream.replace(/live\/$/, "");

// Answers are looked up by the roll as it is now, so a late one to an older question is never shown.
let answers = new Map();
let revision, pointed, waiting;
let asking = false;

const isShown = (element) => element.offsetParent && !element.closest("details:not([open]) > :not(summary)");
const canRoll = (button) => isShown(button) && !button.disabled && !button.form?.matches(":invalid") && rollOf(button);

function rollOf(button) {
  const request = requestOf(button.dataset.post ? button : button.form, button, { weighing: true });
  if (!request) return null;
  const { url, values } = request;
  return `${url.slice(here.length)}?${new URLSearchParams([...values].filter(([name, value]) => value && !IRRELEVANT.includes(name)))}`;
}

/** The line speaks for the button that is pointed at, or else for the likeliest. */
function buttonsOf(line) {
  const buttons = all(line.dataset.odds).filter(canRoll);
  const likeliest = ["#cards > [aria-current] .primary", "#cards > [aria-current] *", ".primary", "*"].map((kind) => buttons.find((button) => button.matches(kind))).find(Boolean);
  const lead = buttons.includes(pointed) ? pointed : likeliest;
  return lead ? [lead, ...(line.open ? buttons.filter((button) => button !== lead) : [])] : [];
}

/** Show what is known, dim what is not, and return the rolls to ask about. */
function paint() {
  const now = drawnAt();
  if (now !== revision) [revision, answers] = [now, new Map()];
  const wanted = new Map();
  const answerTo = (button, detail = false) => {
    const roll = button && rollOf(button);
    if (!roll) return {};
    const known = answers.get(roll);
    if (known && (!detail || known.detail || !known.line)) return known;
    wanted.set(roll, detail || wanted.get(roll));
    return null;
  };
  for (const chance of all(".chance").filter(isShown)) {
    const button = chance.closest("button");
    const answer = answerTo(!button.disabled && button);
    chance.classList.toggle("stale", !answer);
    if (answer) label(chance, answer.brief, answer.line);
  }
  for (const line of all("[data-odds]").filter(isShown)) {
    const buttons = buttonsOf(line);
    const found = buttons.map((button) => answerTo(button, line.open));
    line.classList.toggle("stale", found.includes(null));
    if (!found.includes(null)) paintLine(line, found, buttons[0]?.closest("#cards > li"));
  }
  return wanted;
}

function label(element, text = "", title = "") {
  write(element, text);
  element.title = title;
}

function paintLine(line, found, card) {
  const [summary, workings] = line.children;
  const { title, line: words, why } = found[0] ?? {};
  const whose = card ? `${one(".name", card).textContent} · ` : "";
  label(summary, words ? whose + words : why, words ? `${title} · ${words}` : why);
  line.classList.toggle("none", !words);
  if (!line.open) return;
  const detail = [...new Set(found.map((answer) => answer.detail ?? ""))].join("");
  if (detail) Idiomorph.morph(workings, detail, { morphStyle: "innerHTML" });
  else line.open = false;
}

async function ask() {
  const wanted = paint();
  if (asking || !wanted.size || document.hidden) return;
  const [rolls, into] = [[...wanted.keys()].slice(0, MOST_ROLLS), answers];
  const query = new URLSearchParams(rolls.map((roll) => ["roll", roll]));
  if (rolls.some((roll) => wanted.get(roll))) query.set("detail", "1");
  asking = true;
  const { odds = [] } = await fetch(`${here}odds/?${query}`, { priority: "low", signal: AbortSignal.timeout?.(15000) })
    .then((response) => response.json())
    .catch(() => ({}));
  asking = false;
  // With no answer the line is left empty until the next revision, or the connection returns.
  rolls.forEach((roll, at) => into.set(roll, odds[at] ?? {}));
  ask();
}

/** After everything else that listens to the same event has had its say. */
function soon() {
  clearTimeout(waiting);
  waiting = setTimeout(() => {
    if (paint().size) waiting = setTimeout(ask, PAUSE_MS);
  });
}

function point(button) {
  if (button === pointed) return;
  pointed = button;
  soon();
}

on("pointerover", "*", (element, { pointerType }) => pointerType === "mouse" && point(element.closest("button")));
on("focusin", "button", point);
for (const type of ["change", "input", "click", "toggle", "visibilitychange"]) document.addEventListener(type, soon, true);
for (const name of ["painted", "done", "escape"]) hear(name, soon);
hear("online", () => {
  answers = new Map();
  soon();
});
