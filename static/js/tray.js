// How the next roll is made: with real dice, in secret, with more or less, and whatever the game adds.

import { all, hear, on, one, recall, remember, write } from "./dom.js";

const SWITCHES = { "real-dice": "real", "secret-rolls": "secret" };
let extra = 0;

const isOn = (id) => document.getElementById(id).checked;
const forNextRoll = () => all("[data-next]").filter((control) => control.value);

function paint() {
  const count = one("#extra-dice");
  write(count, extra > 0 ? `+${extra}` : `${extra}`.replace("-", "−"));
  one("#tray-state").textContent = [
    ...Object.keys(SWITCHES).filter(isOn).map((id) => SWITCHES[id]),
    ...(extra ? [count.textContent + count.dataset.unit] : []),
    ...forNextRoll().map((control) => control.selectedOptions?.[0].text ?? control.name.replace("charge_dc", `DC ${control.value}`)),
  ].join(" · ");
}

for (const id in SWITCHES) {
  document.getElementById(id).checked = Boolean(recall(id));
  on("change", `#${id}`, (box) => remember(id, box.checked));
}
on("change", "#tray", paint);
on("click", "[data-extra]", (button) => {
  extra += Number(button.dataset.extra);
  paint();
});

hear("collect", ({ origin, values }) => {
  if (!("rolls" in origin.dataset)) return;
  for (const id in SWITCHES) if (isOn(id)) values.set(SWITCHES[id], "1");
  for (const control of forNextRoll()) values.set(control.name, control.value);
  if (extra) values.set("extra", extra);
});

hear("done", ({ origin }) => {
  if (!("rolls" in origin.dataset)) return;
  extra = 0;
  for (const control of forNextRoll()) control.value = "";
  paint();
});

paint();
