// Choose who, choose whom, press one key. Those chosen first act on those chosen after.

import { all, hear, on, one, write } from "./dom.js";
import { band, keys, row, side, sourceOf, takes } from "./aims.js";
import { complain } from "./outbox.js";

let who = [];
let whom = [];
let aiming = false;
let sourceChosen = false;

const IN_PLAY = "[data-one]:is([data-standing], [data-able])";
/** The whole party is those who march: the camp is chosen only by itself. */
const inPlay = (within) => keys(IN_PLAY, within).filter((key) => band(key) === within || !("camp" in band(key).dataset));
const everyone = () => [...new Set([...who, ...whom])];
const taken = (how) => takes[how](who, whom, sourceChosen);

function choose(chosen, wanted) {
  const others = (list) => list.filter((key) => !chosen.includes(key));
  const targets = who.length && (aiming || whom.length || side(chosen[0]) !== side(who[0]));
  if (!wanted) [who, whom] = [others(who), others(whom)];
  else if (targets) whom = [...others(whom), ...chosen.filter((key) => !who.includes(key))];
  else who = [...others(who), ...chosen];
  paint();
}

function clear() {
  [who, whom, aiming, sourceChosen] = [[], [], false, false];
  paint();
}

function describe(list) {
  const bands = new Map();
  for (const key of list) bands.set(band(key), [...(bands.get(band(key)) ?? []), key]);
  const party = list.filter((key) => side(key) === "party");
  const mixed = party.length > 2 && new Set(party.map(band)).size > 1;
  const words = [...bands].flatMap(([{ dataset }, members]) => {
    if (dataset.side === "party" && mixed) return [];
    if (members.length > 2) return `${members.length} ${dataset.band}`;
    return members.map((key) => row(key).dataset.one);
  });
  return [...(mixed ? [`${party.length} of the party`] : []), ...words].join(", ");
}

function paint() {
  const bar = one("#bar");
  [who, whom] = [who, whom].map((list) => list.filter(row));
  if (!who.length) [who, whom, aiming] = [whom, [], false];
  if (!bar) return;
  const chosen = everyone();
  for (const box of all("[data-pick]")) {
    box.checked = chosen.includes(box.dataset.pick);
    box.toggleAttribute("data-aimed", whom.includes(box.dataset.pick));
  }
  for (const box of all("[data-pick-all]")) {
    const members = inPlay(one(box.dataset.pickAll));
    box.checked = members.length > 0 && members.every((key) => chosen.includes(key));
    box.indeterminate = !box.checked && members.some((key) => chosen.includes(key));
  }
  if (!sourceChosen && one("#effect-source")) one("#effect-source").value = sourceOf(who, whom);
  const [caster, castOn] = taken("cast");
  const lists = { who, all: chosen, subjects: taken("effect")[1], doer: taken("doer")[0], caster, castOn, harmOn: taken("harm")[1] };
  if (one("#harm-on")) one("#harm-on").hidden = castOn !== caster || !lists.harmOn.length;
  for (const output of all("[data-shows]")) {
    write(output, describe(lists[output.dataset.shows]) || (output.dataset.else ?? "nobody yet"));
  }
  for (const spells of all("[data-for]")) {
    spells.hidden = caster.length ? ![caster[0], side(caster[0])].includes(spells.dataset.for) : spells.dataset.for !== "nobody";
  }
  paintAim(bar);
}

function paintAim(bar) {
  const [attackers, targets] = "fight" in bar.dataset && !aiming ? taken("attack") : [who, whom];
  const pair = attackers.length && [describe(attackers), describe(targets) || (aiming && "…")].filter(Boolean).join(" → ");
  write(one("#aim"), who.length ? pair || describe(who) : pair ? `${pair}, unless you choose` : "Choose who, then whom");
  one("#aim").classList.toggle("idle", !who.length);
  one("#aim").classList.toggle("ready", Boolean(pair));
  one("#aim-tools").hidden = !who.length;
  one("#aim-next").setAttribute("aria-pressed", aiming);
}

on("change", "[data-pick]", (box) => choose([box.dataset.pick], box.checked));
on("change", "[data-pick-all]", (box) => {
  const within = one(box.dataset.pickAll);
  const members = box.checked ? inPlay(within) : keys("[data-one]", within);
  if (members.length) choose(members, box.checked);
  else paint();
});
on("click", "tr[data-one]", (tr, { target }) => {
  if (!target.closest("a, button, input, label, select, .why")) one("[data-pick]", tr).click();
});
on("change", "#effect-source", () => {
  sourceChosen = true;
  paint();
});
on("click", "#aim-next", () => {
  aiming = !aiming;
  paint();
});
on("click", "#aim-swap", () => {
  [who, whom] = whom.length ? [whom, who] : taken("attack").reverse();
  paint();
});
on("click", "#aim-clear", clear);

hear("collect", (request) => {
  const { origin, values } = request;
  if (!origin.dataset.takes) return;
  const harms = all("[data-harms]", origin).some((spell) => spell.value === values.get(spell.name));
  const how = harms ? "harm" : origin.dataset.takes;
  const [first, second] = taken(how);
  const needed = { all: second, effect: second, harm: second, any: [true], whoever: [true] }[how] ?? first;
  if (!needed.length) {
    request.cancelled = true;
    return request.weighing || complain("Choose somebody first: tick a name, a rank or a group of foes.");
  }
  values.set("who", first.join(" "));
  values.set("whom", second.join(" "));
  if (one("#spread")) values.set("spread", one("#spread").value);
});
hear("done", ({ origin }) => origin.dataset.takes && clear());
hear("escape", clear);
hear("painted", paint);
