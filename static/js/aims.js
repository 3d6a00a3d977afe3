// What each kind of action makes of those chosen first (who) and those chosen after (whom).

import { all, one } from "./dom.js";

export const row = (key) => document.getElementById(key);
export const band = (key) => row(key).closest("[data-band]");
export const side = (key) => band(key).dataset.side;
export const keys = (selector, within) => all(selector, within).map((element) => element.id);

const isMine = (key) => "mine" in row(key).dataset;
const isSingle = (list) => list.length === 1 || (list.length && side(list[0]) === "foes" && list.every((key) => band(key) === band(list[0])));

/** Under individual initiative, the one whose turn it is, if this screen plays them. */
function acting() {
  const { acting: key } = one("#bar").dataset;
  return key ? keys(`#${key}[data-one][data-mine], #${key} [data-one][data-mine][data-standing]`) : [];
}

function wholeSide() {
  const { side: turn, referee } = one("#bar").dataset;
  const ready = (ours) => keys(`${ours} [data-one][data-mine][data-able]:not([data-acted])`);
  const [party, foes] = ["[data-side=party]", "[data-side=foes]:not([data-hidden], :has([data-broken]))"].map(ready);
  const foesAct = turn === "foes" || (turn === "both" && !party.length);
  return foesAct && referee !== undefined ? foes : party;
}

/** Choosing only the other side, on one's own turn, is choosing a target. */
function withDoer(who, whom, usual) {
  if (whom.length || !who.length) return [who.length ? who : usual, whom];
  const turnTaken = one("#bar").dataset.acting && usual.length && side(usual[0]) !== side(who[0]);
  return turnTaken || !who.some(isMine) ? [usual, who] : [who, []];
}

function attack(who, whom) {
  const [attackers, targets] = withDoer(who, whom, one("#bar").dataset.acting ? acting() : wholeSide());
  if (!attackers.length || targets.length) return [attackers, targets];
  const enemy = side(attackers[0]) === "party" ? "foes" : "party";
  const bands = all(`[data-band][data-side=${enemy}]:has([data-standing]:not([data-stance=hidden]))`);
  // One who is chosen to attack with no foe in sight is not made to waste it on nobody.
  const inSight = bands.filter(({ dataset }) => !("hidden" in dataset));
  const nearest = inSight.find((them) => one("[data-standing][data-able]", them)) ?? inSight[0] ?? (who.length ? bands[0] : null);
  return [attackers, nearest ? keys("[data-standing]", nearest) : []];
}

/** The first chosen casts. With nobody else chosen, it is on themselves. */
function cast(who, whom) {
  if (!whom.length && who.length > 1 && isMine(who[0]) && side(who[0]) === "party") return [who.slice(0, 1), who.slice(1)];
  const [caster, targets] = withDoer(who, whom, acting());
  return [caster, targets.length ? targets : caster];
}

/** As cast, but a spell that harms is not meant for its caster: it goes at the nearest foe. */
function harm(who, whom) {
  const [caster, targets] = cast(who, whom);
  return [caster, caster.length && targets === caster ? attack(caster, [])[1].slice(0, 1) : targets];
}

/** As cast, but with no target the server decides: the caster, or a refusal if it would harm them. */
function spell(who, whom) {
  const [caster, targets] = cast(who, whom);
  return [caster, targets === caster ? [] : targets];
}

/** An effect comes from one character or one group chosen before its subjects. */
export function sourceOf(who, whom) {
  if (!whom.length) return who.length > 1 && isMine(who[0]) && !who.every(isMine) ? who[0] : "";
  if (!isSingle(who)) return "";
  return side(who[0]) === "foes" ? band(who[0]).id : who[0];
}

function effect(who, whom, sourceChosen) {
  if (whom.length && !sourceChosen) return [[], whom];
  const source = one("#effect-source")?.value;
  const chosen = [...who, ...whom];
  const others = chosen.filter((key) => key !== source && band(key).id !== source);
  return [[], others.length ? others : chosen];
}

/** Only one can force a save. If many were chosen second, it is they who make it. */
const save = (who, whom) => (whom.length && !isSingle(whom) && isSingle(who) ? [whom, who] : [who, whom]);

export const takes = {
  attack,
  cast,
  effect,
  harm,
  save,
  pair: (who, whom) => [who, whom],
  any: (who) => [who, []],
  all: (who, whom) => [[], [...who, ...whom]],
  whoever: (who, whom) => [[], [...who, ...whom]],
  spell,
  trial: (who, whom) => [who.length ? who : acting(), whom],
  doer: (who) => [who.length ? who : acting(), []],
};
