// How the next roll is made: with real dice, in secret, with more or fewer dice.

import { hear, on, one, recall, remember } from "./dom.js";

const SWITCHES = { "real-dice": "real", "secret-rolls": "secret" };
let extra = 0;

const isOn = (id) => document.getElementById(id).checked;

function paint() {
  const signed = extra > 0 ? `+${extra}` : `${extra}`.replace("-", "−");
  const states = Object.keys(SWITCHES).filter(isOn).map((id) => SWITCHES[id]);
  one("#extra-dice").textContent = signed;
  one("#tray-state").textContent = [...states, ...(extra ? [`${signed}d`] : [])].join(" · ");
}

for (const id in SWITCHES) {
  document.getElementById(id).checked = Boolean(recall(id));
  on("change", `#${id}`, (box) => {
    remember(id, box.checked);
    paint();
  });
}

on("click", "[data-extra]", (button) => {
  extra += Number(button.dataset.extra);
  paint();
});

hear("collect", ({ origin, values }) => {
  if (!("rolls" in origin.dataset)) return;
  for (const id in SWITCHES) if (isOn(id)) values.set(SWITCHES[id], "1");
  if (extra) values.set("extra", extra);
});

hear("done", ({ origin }) => {
  if ("rolls" in origin.dataset) extra = 0;
  paint();
});

paint();
