// Counts what a person does, from the browser's own events and across page loads.
// A click or tap is one, a key or chord is one, and so is a run of typing in one field.

if (!window.tallying) {
  window.tallying = true;
  const FIELD = "textarea, select, input:not([type=checkbox], [type=radio])";
  const MODIFIERS = ["Shift", "Control", "Alt", "Meta"];
  let typing = false;

  const note = (step) => (sessionStorage.steps = JSON.stringify([...JSON.parse(sessionStorage.steps ?? "[]"), step]));
  const listen = (type, handle) => addEventListener(type, handle, true);

  listen("pointerdown", ({ isTrusted, target }) => {
    typing = false;
    if (isTrusted) note(`click ${(target.ariaLabel ?? target.textContent).trim().slice(0, 30) || target.id}`);
  });

  listen("keydown", ({ isTrusted, key, target, ctrlKey, metaKey }) => {
    const chord = ctrlKey || metaKey;
    if (!isTrusted || MODIFIERS.includes(key) || (key.length === 1 && !chord && target.matches(FIELD))) return;
    typing = chord && key === "v";
    note(`key ${key}`);
  });

  // Trusted or not, so that a test cannot fill a field for nothing.
  listen("input", ({ target }) => {
    if (!target.matches(FIELD) || typing === true || typing === target) return;
    typing = target;
    note(`type in ${target.id}`);
  });
}
