// The row of targets on a player's own page. The first foes who can act are the target until they choose.

import { all, hear, on, one } from "./dom.js";

let chosen = null;

function paint() {
  const targets = all("[data-target]");
  const target = targets.find((radio) => radio.value === chosen) ?? one("[data-able] > [data-target]") ?? targets[0];
  if (target) target.checked = true;
  const name = target?.dataset.target;
  for (const words of all("[data-names-target]")) words.replaceChildren(name ? words.dataset.namesTarget + name : "");
}

on("change", "[data-target]", (radio) => {
  chosen = radio.value;
  paint();
});

// Enter in a text field would press the form's first button, which is somebody's attack.
on("keydown", "#retinue input", (input, event) => event.key === "Enter" && event.preventDefault());

hear("collect", ({ origin, values }) => {
  if ("aims" in origin.dataset) values.set("whom", one("[data-target]:checked")?.value ?? "");
});
hear("painted", paint);
