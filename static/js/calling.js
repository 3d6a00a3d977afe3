// A newcomer's form shows what its untouched fields will come to, for the class and gear chosen.

import { all, hear, on, one, write } from "./dom.js";

function paint() {
  if (!one("#class [data-level]")) return;
  const typed = one("#custom-class").value.trim().toLowerCase();
  const called = (name) => all("#class option").find(({ value }) => value.toLowerCase() === name.toLowerCase());
  const { level, rank, gear } = (called(typed || one("#class").value) ?? called(one("#column").value)).dataset;
  one("#level").placeholder = level;
  write(one("#kit [value=class]"), `Usual: ${gear}`);
  write(one("#rank [value=usual]"), `${one("#kit :checked").dataset.rank ?? rank} (usual)`);
}

on("input", "#class, #custom-class, #column, #kit", paint);
hear("painted", paint);
